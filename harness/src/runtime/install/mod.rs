//! Installs a runtime that the user does not have.

mod chrome;
mod download;
mod node;

use super::find::{chosen, executable_in, find, search, variable};
use super::{Info, OpenError, cache, identify::identify};
use crate::output::{NodeVersion, Product};
use download::Client;
use std::{
    env,
    error::Error,
    fs::{self, File},
    os::unix::fs::symlink,
    path::{Path, PathBuf},
};

const NODE_MIRROR: &str = "LOOPDIFF_NODE_MIRROR";
const CHROME_MIRROR: &str = "LOOPDIFF_CHROME_MIRROR";
const OFFICIAL_NODES: &str = "https://nodejs.org/dist";

type Outcome<T = ()> = Result<T, Box<dyn Error>>;
type Progress<'a> = &'a dyn Fn(&str);

/// Installs a runtime unless one that works is already there, telling `progress` what it does.
pub fn install(product: Product, progress: Progress) -> Result<Info, OpenError> {
    if chosen(product).is_some() {
        return find(product);
    }
    let install_unless_found = || -> Outcome<Info> {
        match search(product) {
            Ok(info) => return Ok(info),
            Err(broken) => broken.iter().for_each(|why| progress(why)),
        }
        let _turn = wait_for_turn(progress)?;
        // Whoever had the turn before may have installed it.
        if search(product).is_err() {
            obtain(product, progress)?;
        }
        working(product)
    };
    install_unless_found()
        .map_err(|error| OpenError::Unusable(format!("cannot install {product}: {error}")))
}

fn working(product: Product) -> Outcome<Info> {
    Ok(search(product).map_err(|broken| match &broken[..] {
        [] => "its binary is not on PATH".into(),
        all => all.join(". "),
    })?)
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

fn mirror(variable: &str) -> Option<String> {
    let address = env::var(variable).ok().filter(|address| !address.is_empty())?;
    Some(address.trim_end_matches('/').into())
}

fn obtain(product: Product, progress: Progress) -> Outcome {
    let conda = ["micromamba", "mamba", "conda"].iter().find_map(|tool| which::which(tool).ok());
    match (product, conda) {
        (Product::Chrome, _) => obtain_chrome(progress),
        (Product::Firefox, _) => from_debian("firefox-esr", progress).map_err(|why| {
            format!(
                "{why}\non Debian, run `sudo apt-get install firefox-esr`; elsewhere, run `npx \
                 @puppeteer/browsers install firefox@stable --path ~/.cache/puppeteer`, or set {} \
                 to a Firefox that is not a snap",
                variable(product)
            )
            .into()
        }),
        (Product::Node(version), conda) if conda.is_none() || mirror(NODE_MIRROR).is_some() => {
            let mirror = mirror(NODE_MIRROR).unwrap_or(OFFICIAL_NODES.into());
            let client = Client::new(progress)?;
            into_cache(product, |to| {
                node::unpack(&client, &mirror, version, &executable_in(to, product))
            })
        }
        (_, Some(conda)) => into_cache(product, |to| from_conda(&conda, product, to, progress)),
        (_, None) => Err(format!("run `npm install --global {product}`, or install micromamba"))?,
    }
}

/// Debian's package brings the libraries that it needs, so it comes first where it can be had.
fn obtain_chrome(progress: Progress) -> Outcome {
    let (product, mirror) = (Product::Chrome, mirror(CHROME_MIRROR));
    if mirror.is_none() {
        match from_debian("chromium-headless-shell", progress).and_then(|()| working(product)) {
            Ok(_) => return Ok(()),
            Err(why) => progress(&format!("taking Chrome for Testing, because {why}")),
        }
    }
    let client = Client::new(progress)?;
    let unpack =
        |to: &Path| chrome::unpack(&client, mirror.as_deref(), to, &executable_in(to, product));
    into_cache(product, unpack).map_err(|why| {
        format!(
            "{why}\non Debian, run `sudo apt-get install chromium-headless-shell`; elsewhere, install \
             Google Chrome or Chromium, and set {} to its path if it is not on PATH",
            variable(product)
        )
        .into()
    })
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
    identify(product, &executable_in(&folder, product))
        .map_err(|why| format!("the new binary is of no use: {why}"))?;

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
            format!("\nfor the official build, set {NODE_MIRROR}={OFFICIAL_NODES}"),
        ),
        other => (other.to_string(), String::new()),
    };
    progress(&format!("installing {package} from conda-forge"));
    let options = ["create", "--yes", "--quiet", "--override-channels", "--channel", "conda-forge"];
    let arguments = options.map(Path::new).into_iter().chain(["--prefix".as_ref(), folder]);
    let command = duct::cmd(conda, arguments.chain([package.as_ref()]));
    Ok(run(&command).map_err(|why| format!("conda-forge gave no {package}: {why}{advice}"))?)
}

fn from_debian(package: &str, progress: Progress) -> Outcome {
    let (Ok(apt), true) = (which::which("apt-get"), rustix::process::geteuid().is_root()) else {
        return Err(format!("Debian's {package} needs root and apt-get").into());
    };
    progress(&format!("installing Debian's {package}"));
    let apt = |arguments: &[&str]| {
        let patient = ["-o", "DPkg::Lock::Timeout=300"].iter().chain(arguments);
        run(&duct::cmd(&apt, patient).env("DEBIAN_FRONTEND", "noninteractive"))
    };
    // One unreachable source fails the update, yet the package may come from another.
    let _ = apt(&["update"]);
    let installed = apt(&["install", "--yes", "--no-install-recommends", package]);
    Ok(installed.map_err(|why| format!("apt-get failed: {why}"))?)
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
