//! Renders [`Results`]. A report only renders: it judges nothing and runs nothing.

mod html;
mod json;
mod junit;
mod markdown;
mod wording;

use crate::results::Results;
use std::io::{self, Write};

/// How to render results.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    /// The whole result model
    Json,
    /// For a bug report or a CI summary
    Markdown,
    /// XML for a CI server
    Junit,
    /// One page that works offline
    Html,
}

/// Writes the report.
pub fn write(results: &Results, format: Format, out: &mut dyn Write) -> io::Result<()> {
    match format {
        Format::Json => json::write(results, out),
        Format::Markdown => markdown::write(results, out),
        Format::Junit => junit::write(results, out),
        Format::Html => html::write(results, out),
    }
}
