//! Renders [`Results`]. A report only renders: it judges nothing and runs nothing.

mod json;

use crate::results::Results;
use std::io::{self, Write};

/// How to render results.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    /// The whole result model
    Json,
}

/// Writes the report.
pub fn write(results: &Results, format: Format, out: &mut dyn Write) -> io::Result<()> {
    match format {
        Format::Json => json::write(results, out),
    }
}
