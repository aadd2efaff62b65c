//! Which lines can swap, and why.

use super::layout::{BOLD, DIM, PLAIN, YELLOW, paint};
use super::{Printer, left_out};
use crate::results::{PrintedLine, Race};
use crate::text::joined;
use std::io;

const MAX_ROWS: usize = 8;

pub(super) fn shown(PrintedLine { text, printed_by }: &PrintedLine) -> String {
    let origin = printed_by.as_ref().map(|callback| format!(" ({callback})"));
    paint(BOLD, text) + &paint(DIM, origin.unwrap_or_default())
}

impl Printer<'_> {
    /// The races of a set, under a heading.
    pub(super) fn races(&mut self, heading: &str, races: &[Race]) -> io::Result<()> {
        for Race { why, lines, pairs } in races {
            let why = why.as_ref().map(|why| format!(", because {why}")).unwrap_or_default();
            writeln!(self.out, "  {}", paint(YELLOW, format!("{heading} can swap{why}:")))?;
            let is_any_order =
                lines.len() > 2 && pairs.len() * 2 == lines.len() * (lines.len() - 1);
            let with_partners = |(index, line)| {
                let partners =
                    pairs.iter().filter(|pair| pair[0] == index).map(|pair| shown(&lines[pair[1]]));
                Some(joined(partners, ", "))
                    .filter(|it| !it.is_empty())
                    .map(|it| format!("{} with {it}", shown(line)))
            };
            let rows: Vec<_> = match is_any_order {
                true => vec![format!(
                    "{} {}",
                    paint(PLAIN, "any two of"),
                    joined(lines.iter().map(shown), ", ")
                )],
                false => lines.iter().enumerate().filter_map(with_partners).collect(),
            };
            let hidden = rows.len().saturating_sub(self.at_most(MAX_ROWS));
            rows[..rows.len() - hidden]
                .iter()
                .try_for_each(|row| writeln!(self.out, "    {row}"))?;
            if hidden > 0 {
                writeln!(self.out, "    {}", paint(DIM, left_out(hidden, "line")))?;
            }
        }
        if races.is_empty() { Ok(()) } else { writeln!(self.out) }
    }
}
