//! A differential conformance harness for the JavaScript event loop.
//!
//! Data flows one way: case → runtimes → outputs → verdicts → reports.

pub mod explain;
pub mod output;
pub mod reference;
pub mod runtime;
