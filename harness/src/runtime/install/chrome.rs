//! The headless shell of Chrome for Testing.

use super::{Outcome, download::Client};
use std::{
    env::consts::{ARCH, OS},
    fs,
    io::Cursor,
    os::unix::fs::symlink,
    path::Path,
};

const VERSIONS: &str = "https://googlechromelabs.github.io/chrome-for-testing";
const ARCHIVES: &str = "https://storage.googleapis.com/chrome-for-testing-public";

/// Unpacks the latest stable release into `folder`, and links `executable` to its binary. Google
/// publishes no checksums, so the archive's own are all that is checked.
pub fn unpack(client: &Client, mirror: Option<&str>, folder: &Path, executable: &Path) -> Outcome {
    let platform = match (OS, ARCH) {
        ("linux", "x86_64") => "linux64",
        ("linux", "aarch64") => "linux-arm64",
        ("macos", "x86_64") => "mac-x64",
        ("macos", "aarch64") => "mac-arm64",
        _ => return Err(format!("there is no Chrome for Testing for {OS} on {ARCH}").into()),
    };
    let latest = format!("{}/LATEST_RELEASE_STABLE", mirror.unwrap_or(VERSIONS));
    let version = String::from_utf8_lossy(&client.get(&latest)?).trim().to_owned();
    if version.split('.').any(|part| part.parse::<u32>().is_err()) {
        return Err(format!("{latest} does not hold a version").into());
    }
    let name = format!("chrome-headless-shell-{platform}");
    let url = format!("{}/{version}/{platform}/{name}.zip", mirror.unwrap_or(ARCHIVES));
    zip::ZipArchive::new(Cursor::new(client.get(&url)?))
        .and_then(|mut archive| archive.extract(folder))
        .map_err(|error| format!("{url} cannot be unpacked: {error}"))?;
    fs::create_dir_all(executable.parent().expect("an executable is in a folder"))?;
    Ok(symlink(folder.join(name).join("chrome-headless-shell"), executable)?)
}
