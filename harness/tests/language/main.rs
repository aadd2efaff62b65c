//! The reference's language and library against real runtimes, and the fuzzer's programs.

mod agreement;
mod generator;
mod refusals;
mod sensitivity;

use loopdiff::reference::Profile;

fn profile(name: &str) -> Profile {
    Profile::of(name.parse().unwrap(), None).unwrap()
}
