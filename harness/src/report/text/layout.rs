//! Styled text and columns for a terminal. Users' text gets there only through [`paint`] and [`Cell`].

use crate::text::visible;
use anstyle::{AnsiColor, Style};
use std::io::{self, Write};
use unicode_width::UnicodeWidthStr;

/// No style.
pub const PLAIN: Style = Style::new();
/// Headings and names.
pub const BOLD: Style = Style::new().bold();
/// Remarks.
pub const DIM: Style = Style::new().dimmed();
/// Failures.
pub const RED: Style = AnsiColor::Red.on_default();
/// Passes.
pub const GREEN: Style = AnsiColor::Green.on_default();
/// Differences and warnings.
pub const YELLOW: Style = AnsiColor::Yellow.on_default();
/// Rules and commands.
pub const CYAN: Style = AnsiColor::Cyan.on_default();

const GAP: usize = 3;

/// The text in a style, with its control characters made visible.
pub fn paint(style: Style, text: impl ToString) -> String {
    format!("{style}{}{style:#}", visible(&text.to_string()))
}

/// One line of one column.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Cell {
    text: String,
    style: Style,
}

impl Cell {
    /// The text in a style, with its control characters made visible.
    pub fn new(style: Style, text: impl ToString) -> Self {
        Self { text: visible(&text.to_string()).into_owned(), style }
    }
}

fn width_of(column: &[Cell]) -> usize {
    column.iter().map(|cell| cell.text.width()).max().unwrap_or(0)
}

/// How many of the columns fit side by side into `width`.
pub fn fitting(columns: &[Vec<Cell>], indent: usize, width: usize) -> usize {
    let ends = columns.iter().scan(indent, |used, column| {
        *used += width_of(column) + GAP;
        Some(*used - GAP)
    });
    ends.take_while(|&end| end <= width).count()
}

/// Writes columns side by side. Those that do not fit into `width` go below, so no text is cut.
pub fn columns(
    mut rest: &[Vec<Cell>],
    indent: usize,
    width: usize,
    out: &mut dyn Write,
) -> io::Result<()> {
    while !rest.is_empty() {
        let (band, later) = rest.split_at(fitting(rest, indent, width).max(1));
        side_by_side(band, indent, out)?;
        rest = later;
        if !rest.is_empty() {
            writeln!(out)?;
        }
    }
    Ok(())
}

/// Writes rows with their cells lined up.
pub fn table(rows: &[Vec<Cell>], indent: usize, out: &mut dyn Write) -> io::Result<()> {
    let count = rows.iter().map(Vec::len).max().unwrap_or(0);
    let column =
        |index| rows.iter().map(|row| row.get(index).cloned().unwrap_or_default()).collect();
    side_by_side(&(0..count).map(column).collect::<Vec<Vec<Cell>>>(), indent, out)
}

fn side_by_side(columns: &[Vec<Cell>], indent: usize, out: &mut dyn Write) -> io::Result<()> {
    let widths: Vec<_> = columns.iter().map(|column| width_of(column)).collect();
    for row in 0..columns.iter().map(Vec::len).max().unwrap_or(0) {
        let mut padding = indent;
        for (column, width) in columns.iter().zip(&widths) {
            let Some(Cell { text, style }) = column.get(row).filter(|cell| !cell.text.is_empty())
            else {
                padding += width + GAP;
                continue;
            };
            write!(out, "{}{style}{text}{style:#}", " ".repeat(padding))?;
            padding = width - text.width() + GAP;
        }
        writeln!(out)?;
    }
    Ok(())
}

/// Writes the items after one another with commas, starting a new line where `width` is reached.
pub fn flow(
    items: &[String],
    style: Style,
    indent: usize,
    width: usize,
    out: &mut dyn Write,
) -> io::Result<()> {
    let mut line = String::new();
    for (index, item) in items.iter().enumerate() {
        if !line.is_empty() && indent + line.width() + item.width() + 1 > width {
            writeln!(out, "{:indent$}{}", "", paint(style, line.trim_end()))?;
            line.clear();
        }
        line += item;
        line += if index + 1 < items.len() { ", " } else { "" };
    }
    writeln!(out, "{:indent$}{}", "", paint(style, line))
}
