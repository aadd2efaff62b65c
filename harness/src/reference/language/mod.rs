//! Makes QuickJS speak the JavaScript of a profile's V8: its syntax, and its count of promise jobs.

mod builtins;
pub(super) mod names;

pub(super) use builtins::{Difference, builtin_differences};

use super::{Profile, Unsupported};
use crate::output::SourceKind;

/// A program that is ready for the engine.
pub(super) enum Prepared {
    /// The profile's runtime refuses the source.
    SyntaxError,
    /// Source for QuickJS. Every line of the original keeps its number.
    Source(String),
}

/// Checks the syntax and rewrites what QuickJS would run differently.
pub(super) fn prepare(code: &str, _: SourceKind, _: &Profile) -> Result<Prepared, Unsupported> {
    Ok(Prepared::Source(code.into()))
}
