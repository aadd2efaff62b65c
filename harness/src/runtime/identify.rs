//! Asks a binary what it is, in the environment that programs get, and remembers the answer for as
//! long as its files stay the same.

use super::process::{LONGEST_BOOT, Launch, Scratch, Wiring};
use super::{Info, browser, cache};
use crate::file::write_whole;
use crate::output::{Build, Libuv, NodeVersion, Product, RuntimeName, Version};
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};
use std::{
    env, fs, io,
    os::unix::{ffi::OsStrExt, fs::MetadataExt},
    path::{Path, PathBuf},
    time::Duration,
};

/// A launcher can stay the same while the browser behind it is upgraded.
const MEMORY: Duration = Duration::from_secs(24 * 60 * 60);
const QUESTION_FOR_NODE: [&str; 2] = ["-e", include_str!("../../js/drivers/identify.js")];

/// What a binary says about itself.
#[derive(Clone, Serialize, Deserialize)]
struct Answer {
    /// Such as `20.20.2` or `Chromium 156.0.8078.159`.
    version: String,
    libuv: Option<u32>,
    /// The executable, which for a version manager's shim is another file, then shared libraries.
    files: Vec<PathBuf>,
}

/// Each is remembered apart: a Node that answers its user may not start where programs do.
#[derive(Clone, Copy)]
enum Question {
    Other,
    Node,
    NodeAsUser,
}

type Stamp = Option<(u64, u64, i64, i64)>;

impl Answer {
    fn stamps(&self) -> Vec<Stamp> {
        let stamp = |file: fs::Metadata| (file.ino(), file.size(), file.mtime(), file.mtime_nsec());
        self.files.iter().map(|path| fs::metadata(path).ok().map(stamp)).collect()
    }

    fn is_from(&self, product: Product) -> bool {
        let said = &self.version;
        let mentions = |words: &[&str]| words.iter().any(|word| said.to_lowercase().contains(word));
        match product {
            // The official 26.8.0 calls itself 26.8.0-alpha.0.0.0.
            Product::Node(wanted) => Version::parse(said).is_some_and(|found| {
                found.0 == wanted.major && Build::from(product).version.is_none_or(|it| it == found)
            }),
            Product::Chrome => mentions(&["chrom", "edge"]),
            Product::Firefox => mentions(&["firefox"]),
            Product::Deno => mentions(&["deno"]),
            Product::Bun => said.starts_with(|c: char| c.is_ascii_digit()),
        }
    }

    /// The executable, if `asked` is that file and not a script that starts it.
    fn own_file(&self, asked: &Path) -> Option<&PathBuf> {
        self.files.first().filter(|file| file.canonicalize().ok() == asked.canonicalize().ok())
    }

    fn describe(&self, product: Product, asked: &Path) -> Result<Info, String> {
        let said = &self.version;
        match said.split_whitespace().find(|word| word.starts_with(char::is_numeric)) {
            Some(version) if self.is_from(product) => Ok(Info {
                name: RuntimeName::Real(product),
                host: product.host(),
                version: version.into(),
                libuv: self.libuv.map(Libuv),
                path: self.own_file(asked).map_or(asked, PathBuf::as_path).into(),
            }),
            _ if self.libuv.is_some() => Err(format!("this is Node {said}, not {product}")),
            _ => Err(format!("this is not {product}: it gives its version as {said:?}")),
        }
    }
}

/// Describes the binary if it is the product and works, or says what is wrong with it.
pub fn identify(product: Product, path: &Path) -> Result<Info, String> {
    let is_node = matches!(product, Product::Node(_));
    let question = if is_node { Question::Node } else { Question::Other };
    if let Some(answer) = recall(question, path) {
        return answer.describe(product, path);
    }
    if is_snap(path) {
        return Err(
            "it is a snap, which cannot see the temporary folder that it would work in".into()
        );
    }
    let answer =
        if is_node { from_node(&ask(path, &QUESTION_FOR_NODE)?) } else { ask_version(path) }?;
    let described = answer.describe(product, path);
    if !is_node {
        browser::try_out(product, described.clone()?)?;
    }
    remember(question, path, &answer);
    described
}

/// The binary that a `node` on PATH starts, if it is of this version. A version manager's shim
/// chooses by the user's own folder and variables, so those are left as they are.
pub fn node_behind(path: &Path, wanted: NodeVersion) -> Option<PathBuf> {
    let ask_as_user = || {
        let command =
            duct::cmd(path, QUESTION_FOR_NODE).stdin_null().stdout_capture().stderr_null();
        // These would only slow it down.
        let command = command.env_remove("NODE_OPTIONS").env_remove("NODE_EXTRA_CA_CERTS");
        let handle = command.start().ok()?;
        let Some(output) = handle.wait_timeout(LONGEST_BOOT).ok()? else {
            return handle.kill().ok().and(None);
        };
        let answer = from_node(&String::from_utf8_lossy(&output.stdout)).ok()?;
        remember(Question::NodeAsUser, path, &answer);
        Some(answer)
    };
    let answer = recall(Question::NodeAsUser, path).or_else(ask_as_user)?;
    answer.files.first().filter(|_| answer.is_from(Product::Node(wanted))).cloned()
}

/// Forgets that a browser worked, so that the next search tries it out again.
pub fn forget_browser(path: &Path) {
    // There may be nothing to forget.
    let _ = entry(Question::Other, path).and_then(fs::remove_file);
}

fn entry(question: Question, path: &Path) -> io::Result<PathBuf> {
    let key =
        Sha256::new().chain_update([question as u8]).chain_update(path.as_os_str().as_bytes());
    Ok(cache::folder()?.join("binaries").join(hex::encode(key.finalize())))
}

fn recall(question: Question, path: &Path) -> Option<Answer> {
    let entry = entry(question, path).ok()?;
    let age = fs::metadata(&entry).ok()?.modified().ok()?.elapsed().ok()?;
    let (answer, stamps): (Answer, Vec<Stamp>) =
        serde_json::from_slice(&fs::read(entry).ok()?).ok()?;
    (age < MEMORY && answer.stamps() == stamps).then_some(answer)
}

fn remember(question: Question, asked: &Path, answer: &Answer) {
    // A script may start another binary tomorrow, so only a binary's own answer is kept.
    if answer.own_file(asked).is_none() {
        return;
    }
    // The path that was asked may be a link, and be pointed elsewhere.
    let mut answer = answer.clone();
    answer.files.push(asked.into());
    let content = serde_json::to_vec(&(&answer, answer.stamps())).expect("JSON gave its paths");
    // Without a writable cache the question is simply asked again.
    let _ = entry(question, asked).map(|entry| write_whole(&entry, content));
}

/// Whether it is a link to `snap`, or one of the small scripts by which Ubuntu starts a snap.
fn is_snap(path: &Path) -> bool {
    let is_small = fs::metadata(path).is_ok_and(|file| file.len() < 16 << 10);
    path.canonicalize().is_ok_and(|target| target.ends_with("bin/snap"))
        || is_small
            && fs::read_to_string(path).is_ok_and(|script| script.contains("exec /snap/bin/"))
}

fn from_node(printed: &str) -> Result<Answer, String> {
    let answer = printed.lines().find_map(|line| serde_json::from_str(line).ok());
    answer.ok_or_else(|| "this is not Node".into())
}

fn ask_version(path: &Path) -> Result<Answer, String> {
    let printed = ask(path, &["--version"])?;
    // A launcher's warnings come among the lines, and each has a colon.
    let is_version = |line: &&str| line.contains(char::is_numeric) && !line.contains(':');
    let version = printed.lines().find(is_version).unwrap_or_default().trim().into();
    Ok(Answer { version, libuv: None, files: vec![path.into()] })
}

fn ask(path: &Path, arguments: &[&str]) -> Result<String, String> {
    let scratch = Scratch::new().map_err(|error| error.to_string())?;
    let process = Launch::new(path).with(arguments).start(&scratch, Wiring::None);
    let status = process.and_then(|process| process.wait(LONGEST_BOOT));
    match status.map_err(|error| format!("it does not start: {error}"))? {
        Some(status) if status.success() => {
            let printed = fs::read(scratch.output_path()).map_err(|error| error.to_string())?;
            Ok(String::from_utf8_lossy(&printed).into_owned())
        }
        Some(status) => {
            let advice = env::var_os("LD_LIBRARY_PATH").map_or("", |_| {
                ". Programs run without your LD_LIBRARY_PATH; if it needs that, name a script that \
                 sets it and starts the binary"
            });
            Err(format!("it does not start ({status}){}{advice}", scratch.last_words()))
        }
        None => Err("it does not give its version within a minute".into()),
    }
}
