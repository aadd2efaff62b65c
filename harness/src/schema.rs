//! JSON Schemas, generated from the types that read and write each format.

use crate::{case::CaseFile, results::Results, settings::SettingsFile};
use schemars::{Schema, schema_for};

/// A format that has a schema.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Kind {
    /// A file in cases/
    Case,
    /// loopdiff.yaml
    Settings,
    /// What --format json prints
    Results,
}

/// The schema of a format.
pub fn of(kind: Kind) -> Schema {
    match kind {
        Kind::Case => schema_for!(CaseFile),
        Kind::Settings => schema_for!(SettingsFile),
        Kind::Results => schema_for!(Results),
    }
}
