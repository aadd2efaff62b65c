//! A differential conformance harness for the JavaScript event loop.
//!
//! Data flows one way: case → runtimes → outputs → verdicts → reports.

pub mod case;
pub mod explain;
pub mod file;
pub mod output;
pub mod reference;
pub mod report;
pub mod results;
pub mod runtime;
pub mod text;
