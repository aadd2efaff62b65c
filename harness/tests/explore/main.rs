//! A real Node under the controller: programs, and commands with their test runners.

#[allow(dead_code, reason = "each test target uses a part of it")]
#[path = "../commands/sandbox.rs"]
mod sandbox;

mod commands;
mod judging;
mod programs;
mod runners;
mod sets;
mod support;
