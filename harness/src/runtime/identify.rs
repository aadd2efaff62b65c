//! Asks a binary what it is, and remembers the answer for as long as its files stay the same.

use super::{Info, cache, process::LONGEST_BOOT};
use crate::file::write_whole;
use crate::output::{Libuv, Product, RuntimeName};
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};
use std::{
    fs, io,
    os::unix::{ffi::OsStrExt, fs::MetadataExt},
    path::{Path, PathBuf},
    time::Duration,
};

/// A launcher can stay the same while the browser behind it is upgraded.
const MEMORY: Duration = Duration::from_secs(24 * 60 * 60);

/// What a binary says about itself.
#[derive(Serialize, Deserialize)]
struct Answer {
    /// Such as `20.20.2` or `Chromium 156.0.8078.159`.
    version: String,
    libuv: Option<u32>,
    /// The executable, which for a version manager's shim is another file, then shared libraries.
    files: Vec<PathBuf>,
}

type Stamp = Option<(u64, u64, i64, i64)>;

impl Answer {
    fn stamps(&self) -> Vec<Stamp> {
        let stamp = |file: fs::Metadata| (file.ino(), file.size(), file.mtime(), file.mtime_nsec());
        self.files.iter().map(|path| fs::metadata(path).ok().map(stamp)).collect()
    }
}

/// Describes the binary if it is the product, or says what is wrong with it.
pub fn identify(product: Product, path: &Path) -> Result<Info, String> {
    let answer = recall_or_ask(product, path)?;
    let said = &answer.version;
    let mentions = |words: &[&str]| words.iter().any(|word| said.to_lowercase().contains(word));
    let matches = match product {
        Product::Node(wanted) => match format!("node{said}").parse() {
            Ok(Product::Node(found)) if wanted.release.is_some() => found == wanted,
            Ok(Product::Node(found)) => found.major == wanted.major,
            _ => said.starts_with(&format!("{}.", wanted.major)) && wanted.release.is_none(),
        },
        Product::Chrome => mentions(&["chrom", "edge"]),
        Product::Firefox => mentions(&["firefox"]),
        Product::Deno => mentions(&["deno"]),
        Product::Bun => said.starts_with(|c: char| c.is_ascii_digit()),
    };
    let version = said.split_whitespace().find(|word| word.starts_with(char::is_numeric));
    match (version, answer.files.first()) {
        (Some(version), Some(path)) if matches => Ok(Info {
            name: RuntimeName::Real(product),
            host: product.host(),
            version: version.into(),
            libuv: answer.libuv.map(Libuv),
            path: path.clone(),
        }),
        _ if answer.libuv.is_some() => Err(format!("this is Node {said}, not {product}")),
        _ => Err(format!("this is not {product}: it gives its version as {said:?}")),
    }
}

fn recall_or_ask(product: Product, path: &Path) -> Result<Answer, String> {
    let is_node = matches!(product, Product::Node(_));
    let key =
        Sha256::new().chain_update([is_node.into()]).chain_update(path.as_os_str().as_bytes());
    let entry =
        cache::folder().map(|cache| cache.join("versions").join(hex::encode(key.finalize())));
    if let Some(answer) = entry.as_deref().ok().and_then(recall) {
        return Ok(answer);
    }
    let answer = if is_node { ask_node(path) } else { ask_version(path) }?;
    // A shim may choose another binary tomorrow, so only a binary's own answer is kept.
    let own = answer.files.first().and_then(|file| file.canonicalize().ok());
    if own == path.canonicalize().ok() {
        // Without a writable cache the question is simply asked again.
        let _ = entry.and_then(|entry| remember(&entry, &answer, path));
    }
    Ok(answer)
}

fn recall(entry: &Path) -> Option<Answer> {
    let age = fs::metadata(entry).ok()?.modified().ok()?.elapsed().ok()?;
    let (answer, stamps): (Answer, Vec<Stamp>) =
        serde_json::from_slice(&fs::read(entry).ok()?).ok()?;
    (age < MEMORY && answer.stamps() == stamps).then_some(answer)
}

fn remember(entry: &Path, answer: &Answer, asked: &Path) -> io::Result<()> {
    // The path that was asked may be a link, and be pointed elsewhere.
    let files = answer.files.iter().cloned().chain([asked.into()]).collect();
    let answer = Answer { version: answer.version.clone(), files, ..*answer };
    write_whole(entry, serde_json::to_vec(&(&answer, answer.stamps()))?).map_err(io::Error::other)
}

fn ask_node(path: &Path) -> Result<Answer, String> {
    let printed = ask(path, &["-e", include_str!("../../js/drivers/identify.js")])?;
    let last_line = printed.lines().last().unwrap_or_default();
    serde_json::from_str(last_line).map_err(|_| "this is not Node".into())
}

fn ask_version(path: &Path) -> Result<Answer, String> {
    let version = ask(path, &["--version"])?.lines().next().unwrap_or_default().trim().into();
    Ok(Answer { version, libuv: None, files: vec![path.into()] })
}

/// Runs the binary in the user's environment, which shims need, less what would slow Node down.
fn ask(path: &Path, arguments: &[&str]) -> Result<String, String> {
    let command = duct::cmd(path, arguments).stdin_null().stdout_capture().stderr_capture();
    let command = command.env_remove("NODE_OPTIONS").env_remove("NODE_EXTRA_CA_CERTS");
    let cannot_start = |error| format!("it does not start: {error}");
    let handle = command.unchecked().start().map_err(cannot_start)?;
    match handle.wait_timeout(LONGEST_BOOT).map_err(cannot_start)? {
        Some(output) if output.status.success() => {
            Ok(String::from_utf8_lossy(&output.stdout).into_owned())
        }
        Some(output) => {
            let complaint = String::from_utf8_lossy(&output.stderr);
            let first_line = complaint.lines().next().unwrap_or_default();
            Err(format!("it does not give its version ({}) {first_line}", output.status))
        }
        None => {
            handle.kill().map_err(cannot_start)?;
            Err("it does not give its version within a minute".into())
        }
    }
}
