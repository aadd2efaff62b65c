//! Renders [`Results`]. A report only renders: it judges nothing and runs nothing.

mod account;
mod digest;
pub mod exploration;
mod html;
pub mod json;
mod junit;
mod markdown;
pub mod text;
mod wording;

use crate::results::Results;
use std::io::{self, Write};

/// How to render results.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    /// For a terminal
    Text,
    /// The whole result model
    Json,
    /// For a bug report or a CI summary
    Markdown,
    /// XML for a CI server
    Junit,
    /// One page that works offline
    Html,
}

impl Format {
    /// Its name in a report's folder, unless it is only for a terminal.
    pub fn file_name(self) -> Option<&'static str> {
        match self {
            Self::Text => None,
            Self::Json => Some("results.json"),
            Self::Markdown => Some("report.md"),
            Self::Junit => Some("junit.xml"),
            Self::Html => Some("index.html"),
        }
    }

    /// Whether it says how often each output occurred, even for a whole corpus.
    pub fn shows_frequencies(self) -> bool {
        matches!(self, Self::Markdown | Self::Html)
    }

    /// Whether it needs the reference's traces in the results.
    pub fn shows_traces(self) -> bool {
        self == Self::Html
    }
}

/// Writes the report.
pub fn write(results: &Results, format: Format, out: &mut dyn Write) -> io::Result<()> {
    match format {
        Format::Text => text::Printer { out, view: text::View::default() }.results(results),
        Format::Json => json::write(results, out),
        Format::Markdown => markdown::write(results, out),
        Format::Junit => junit::write(results, out),
        Format::Html => html::write(results, out),
    }
}
