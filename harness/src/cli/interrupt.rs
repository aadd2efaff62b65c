//! Ctrl-C, for the commands that then finish early and keep what they have found.

use miette::{Result, miette};
use std::sync::atomic::{AtomicBool, Ordering};

static HAS_COME: AtomicBool = AtomicBool::new(false);

/// From here on the first Ctrl-C only asks the command to finish. The second ends it.
pub fn listen() -> Result<()> {
    let on_interrupt = || {
        if HAS_COME.swap(true, Ordering::Relaxed) {
            std::process::exit(130);
        }
    };
    ctrlc::set_handler(on_interrupt).map_err(|error| miette!("cannot listen for Ctrl-C: {error}"))
}

pub fn has_come() -> bool {
    HAS_COME.load(Ordering::Relaxed)
}
