//! Node's official release archives.

use super::{Outcome, download::Client};
use crate::output::NodeVersion;
use flate2::read::GzDecoder;
use sha2::{Digest, Sha256};
use std::{
    env::consts::{ARCH, OS},
    fs::{self, File},
    io,
    os::unix::fs::OpenOptionsExt,
    path::Path,
};

/// Downloads a release, checks it against the mirror's checksums, and writes its `node` to `to`.
pub fn unpack(client: &Client, mirror: &str, version: NodeVersion, to: &Path) -> Outcome {
    let NodeVersion { major, release } = version;
    let folder = match release {
        Some((minor, patch)) => format!("{mirror}/v{major}.{minor}.{patch}"),
        None => format!("{mirror}/latest-v{major}.x"),
    };
    let checksums = String::from_utf8(client.get(&format!("{folder}/SHASUMS256.txt"))?)?;
    let (checksum, name) = choose(&checksums, OS, ARCH)
        .ok_or_else(|| format!("{folder} has no archive for {OS} on {ARCH}"))?;

    let archive = client.get(&format!("{folder}/{name}"))?;
    if hex::encode(Sha256::digest(&archive)) != checksum {
        return Err(format!("{name} does not match its checksum in SHASUMS256.txt").into());
    }
    for entry in tar::Archive::new(GzDecoder::new(&archive[..])).entries()? {
        let mut entry = entry?;
        if entry.path()?.iter().skip(1).eq(["bin", "node"]) {
            fs::create_dir_all(to.parent().expect("an executable is in a folder"))?;
            let mut file = File::options().write(true).create_new(true).mode(0o755).open(to)?;
            io::copy(&mut entry, &mut file)?;
            return Ok(file.sync_all()?);
        }
    }
    Err(format!("{name} holds no bin/node").into())
}

/// The checksum and name of the archive for a platform.
fn choose<'a>(checksums: &'a str, os: &str, arch: &str) -> Option<(&'a str, &'a str)> {
    let platforms: &[&str] = match (os, arch) {
        ("linux", "x86_64") => &["linux-x64"],
        ("linux", "aarch64") => &["linux-arm64"],
        ("macos", "x86_64") => &["darwin-x64"],
        // Releases before 16 have no Arm build, and run under Rosetta.
        ("macos", "aarch64") => &["darwin-arm64", "darwin-x64"],
        _ => &[],
    };
    platforms.iter().find_map(|platform| {
        let mut entries = checksums.lines().filter_map(|line| line.trim().split_once("  "));
        entries.find(|(_, name)| name.ends_with(&format!("-{platform}.tar.gz")))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_arm_mac_takes_the_intel_build_only_when_there_is_no_other() {
        let old = "aa  node-v10.24.1-darwin-x64.tar.gz\nbb  node-v10.24.1-linux-x64.tar.xz\n";
        let new = format!("{old}cc  node-v10.24.1-darwin-arm64.tar.gz\n");
        assert_eq!(choose(old, "macos", "aarch64").unwrap().0, "aa");
        assert_eq!(choose(&new, "macos", "aarch64").unwrap().0, "cc");
        assert_eq!(choose(&new, "linux", "x86_64"), None);
    }
}
