//! A differential conformance harness for the JavaScript event loop.
//!
//! Data flows one way: case → runtimes → outputs → verdicts → reports.

pub mod bisect;
pub mod case;
pub mod cli;
pub mod corpus;
pub mod expected;
pub mod explain;
pub mod file;
pub mod force;
pub mod fuzz;
pub mod output;
pub mod reference;
pub mod report;
pub mod results;
pub mod runtime;
pub mod schema;
pub mod settings;
pub mod suite;
pub mod text;
pub mod trials;
pub mod verdict;
