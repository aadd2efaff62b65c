//! The folder that holds installed runtimes and what is known about binaries.

use crate::output::Product;
use std::{env, io, path::PathBuf};

/// `LOOPDIFF_CACHE`, or `loopdiff` in the user's cache folder.
pub fn folder() -> io::Result<PathBuf> {
    match env::var_os("LOOPDIFF_CACHE").filter(|path| !path.is_empty()) {
        Some(path) => std::path::absolute(path),
        None => dirs::cache_dir()
            .map(|cache| cache.join("loopdiff"))
            .ok_or_else(|| io::Error::other("there is no home folder; set LOOPDIFF_CACHE")),
    }
}

/// The folder with one entry for each complete installation.
pub fn installations() -> io::Result<PathBuf> {
    Ok(folder()?.join("runtimes"))
}

/// The entry for one product, whose executable is in `bin/`.
pub fn installation(product: Product) -> io::Result<PathBuf> {
    Ok(installations()?.join(product.to_string()))
}
