//! The drivers, on real runtimes. Tests that need more than Node 10, Node 20 and Chrome are
//! ignored here and run by `ci/runtimes`.

#[macro_use]
mod subject;
#[allow(dead_code, reason = "the tests of the commands use the rest")]
#[path = "../commands/sandbox.rs"]
mod sandbox;

mod containment;
mod custom;
mod faults;
mod finding;
mod forks;
mod installing;
mod lines;
mod pages;
mod runaways;
mod workflow;
