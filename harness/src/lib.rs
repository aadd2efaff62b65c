//! A differential conformance harness for the JavaScript event loop.
//!
//! [`trials`] runs a suite of cases under `cargo test`. Everything else is the `loopdiff` command.

mod bisect;
mod case;
mod cli;
mod corpus;
mod expected;
mod explain;
mod explore;
mod file;
mod force;
mod fuzz;
mod output;
mod program;
mod reference;
mod report;
mod results;
mod runtime;
mod schema;
mod settings;
mod suite;
mod survey;
mod text;
mod verdict;

pub mod trials;

#[doc(hidden)]
pub use cli::main;

/// The private modules, for this repository's tests and benchmarks.
#[cfg(feature = "internals")]
#[allow(missing_docs, reason = "each only stands for the module of its name")]
pub mod internals {
    macro_rules! open {
        ($($name:ident)+) => {
            $(pub mod $name { pub use crate::$name::*; })+
        };
    }
    open!(case cli corpus expected explain explore file fuzz output program reference);
    open!(report results runtime settings suite verdict);
}
