//! Installs a runtime that the user does not have.

mod archive;

use super::find::{executable_in, find, variable};
use super::{Info, OpenError, cache, identify::identify};
use crate::output::{NodeVersion, Product};
use std::{
    env,
    error::Error,
    fs::{self, File},
    os::unix::fs::symlink,
    path::{Path, PathBuf},
};

const MIRROR_VARIABLE: &str = "LOOPDIFF_NODE_MIRROR";
const OFFICIAL_RELEASES: &str = "https://nodejs.org/dist";

type Outcome<T = ()> = Result<T, Box<dyn Error>>;
type Progress<'a> = &'a dyn Fn(&str);

/// Installs a runtime unless it is already there, telling `progress` what it does.
pub fn install(product: Product, progress: Progress) -> Result<Info, OpenError> {
    let failed = |error| OpenError::Unusable(format!("cannot install {product}: {error}"));
    let is_missing = || matches!(find(product), Err(OpenError::Missing { .. }));
    if is_missing() {
        let _turn = wait_for_turn(progress).map_err(failed)?;
        // Whoever had the turn before may have installed it.
        if is_missing() {
            obtain(product, progress).map_err(failed)?;
        }
    }
    find(product)
}

/// One installation at a time. The lock goes with its process, however that ends.
fn wait_for_turn(progress: Progress) -> Outcome<File> {
    let cache = cache::folder()?;
    let lock = fs::create_dir_all(&cache).and_then(|()| File::create(cache.join("install.lock")));
    let lock = lock.map_err(|error| format!("{}: {error}", cache.display()))?;
    if lock.try_lock().is_err() {
        progress("waiting for another installation to finish");
        lock.lock()?;
    }
    Ok(lock)
}

fn obtain(product: Product, progress: Progress) -> Outcome {
    let conda = ["micromamba", "mamba", "conda"].iter().find_map(|tool| which::which(tool).ok());
    let mirror = env::var(MIRROR_VARIABLE).ok().filter(|mirror| !mirror.is_empty());
    match (product, conda) {
        (Product::Chrome, _) => {
            from_debian(product, "chromium-headless-shell", "Google Chrome or Chromium", progress)
        }
        (Product::Firefox, _) => from_debian(product, "firefox-esr", "Firefox", progress),
        (Product::Node(version), conda) if conda.is_none() || mirror.is_some() => {
            let mirror = mirror.as_deref().unwrap_or(OFFICIAL_RELEASES);
            let unpack = |folder: &Path| {
                archive::unpack_node(mirror, version, &executable_in(folder, product), progress)
            };
            into_cache(product, unpack)
        }
        (_, Some(conda)) => into_cache(product, |to| from_conda(&conda, product, to, progress)),
        (_, None) => Err(format!("run `npm install --global {product}`, or install micromamba"))?,
    }
}

/// Fills a new folder, checks the binary in it, and only then links it into place. A link rather
/// than a rename, because a conda environment must stay where it was made.
fn into_cache(product: Product, fill: impl FnOnce(&Path) -> Outcome) -> Outcome {
    let attempts = cache::folder()?.join("store").join(product.to_string());
    // Whatever is here was left by an installation that was killed, or has since broken.
    let _ = fs::remove_dir_all(&attempts);
    fs::create_dir_all(&attempts)?;
    let attempt = tempfile::Builder::new().prefix("").tempdir_in(&attempts)?;
    let folder = attempt.path().join("files");
    fill(&folder)?;
    identify(product, &executable_in(&folder, product))?;

    let link = attempt.path().join("link");
    symlink(&folder, &link)?;
    fs::create_dir_all(cache::installations()?)?;
    fs::rename(link, cache::installation(product)?)?;
    let _installed: PathBuf = attempt.keep();
    Ok(())
}

fn from_conda(conda: &Path, product: Product, folder: &Path, progress: Progress) -> Outcome {
    let (package, advice) = match product {
        Product::Node(NodeVersion { major, release }) => (
            match release {
                Some((minor, patch)) => format!("nodejs=={major}.{minor}.{patch}"),
                None => format!("nodejs={major}"),
            },
            format!("\nfor the official build, set {MIRROR_VARIABLE}={OFFICIAL_RELEASES}"),
        ),
        other => (other.to_string(), String::new()),
    };
    progress(&format!("installing {package} from conda-forge"));
    let options = ["create", "--yes", "--quiet", "--override-channels", "--channel", "conda-forge"];
    let arguments = options.map(Path::new).into_iter().chain(["--prefix".as_ref(), folder]);
    let command = duct::cmd(conda, arguments.chain([package.as_ref()]));
    Ok(run(&command).map_err(|why| format!("conda-forge gave no {package}: {why}{advice}"))?)
}

fn from_debian(product: Product, package: &str, elsewhere: &str, progress: Progress) -> Outcome {
    let advice = format!(
        "on Debian, run `sudo apt-get install {package}`; elsewhere, install {elsewhere}, and \
         set {} to its path if it is not on PATH",
        variable(product)
    );
    let (Ok(apt), true) = (which::which("apt-get"), rustix::process::geteuid().is_root()) else {
        return Err(advice.into());
    };
    progress(&format!("installing Debian's {package}"));
    let apt = |arguments: &[&str]| {
        let patient = ["-o", "DPkg::Lock::Timeout=300"].iter().chain(arguments);
        run(&duct::cmd(&apt, patient).env("DEBIAN_FRONTEND", "noninteractive"))
    };
    // One unreachable source fails the update, yet the package may come from another.
    let _ = apt(&["update"]);
    let installed = apt(&["install", "--yes", "--no-install-recommends", package]);
    Ok(installed.map_err(|why| format!("apt-get failed: {why}\n{advice}"))?)
}

/// Runs a package manager quietly. Its last lines explain a failure.
fn run(command: &duct::Expression) -> Outcome {
    let output = command.stdin_null().stderr_to_stdout().stdout_capture().unchecked().run()?;
    if output.status.success() {
        return Ok(());
    }
    let printed = String::from_utf8_lossy(&output.stdout);
    Err(format!("{}{}", output.status, super::process::last_lines(&printed)).into())
}
