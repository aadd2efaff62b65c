//! One case in full: its outputs side by side, and why they differ.

use super::layout::{self, BOLD, CYAN, Cell, DIM, GREEN, PLAIN, RED, YELLOW, paint};
use super::{Printer, left_out};
use crate::case::Truth;
use crate::output::{Output, RuntimeName};
use crate::report::wording;
use crate::results::{CaseResult, ClaimResult, Difference, Group, Observed, Verdict};
use crate::text::joined;
use std::{collections::BTreeSet, io};

const MAX_OUTPUTS: usize = 6;
/// How many outputs are shown if real runs printed them.
const MAX_SEEN: usize = 30;
const MAX_LINES: usize = 200;

impl Printer<'_> {
    /// One case in full.
    pub fn case(&mut self, case: &CaseResult) -> io::Result<()> {
        let title = if case.title == case.name {
            String::new()
        } else {
            format!("  {}", paint(DIM, &case.title))
        };
        writeln!(self.out, "{}{title}\n", paint(BOLD, &case.path))?;
        for group in &case.groups {
            self.races(&format!("On {} these lines", wording::members(group)), &group.races)?;
        }
        self.groups(case, 2, true)?;
        if case.verdict == Some(Verdict::Agree) && case.usual.is_empty() {
            writeln!(self.out, "  {}", paint(GREEN, "The runtimes agree."))?;
        }
        case.divergences.iter().try_for_each(|difference| self.difference(difference))?;
        for usual in &case.usual {
            writeln!(self.out, "  {}", paint(YELLOW, wording::usual(usual)))?;
            self.causes(&usual.difference)?;
        }
        for pair in &case.undecided {
            writeln!(self.out, "  {}", paint(YELLOW, wording::undecided(case, pair)))?;
        }
        for caveat in wording::sources(case).into_iter().chain(wording::caveats(case)) {
            writeln!(self.out, "  {}", paint(DIM, caveat))?;
        }
        for claim in &case.claims {
            let label = if claim.myth { paint(YELLOW, "Myth:") } else { "Claim:".into() };
            writeln!(
                self.out,
                "  {label} {}  {}",
                paint(PLAIN, &claim.says),
                paint(DIM, truths(claim, |_, _| true))
            )?;
        }
        writeln!(self.out)
    }

    /// A column for each group, with its outputs below one another.
    pub(super) fn groups(
        &mut self,
        case: &CaseResult,
        indent: usize,
        with_counts: bool,
    ) -> io::Result<()> {
        let column = |group| self.column(case, group, with_counts);
        let columns: Vec<_> = case.groups.iter().map(column).collect();
        layout::columns(&columns, indent, self.view.width, self.out)?;
        if columns.is_empty() { Ok(()) } else { writeln!(self.out) }
    }

    fn column(&self, case: &CaseResult, group: &Group, with_counts: bool) -> Vec<Cell> {
        let members: Vec<_> = group
            .runtimes
            .iter()
            .filter_map(|name| Some((name, case.runtimes.get(name)?)))
            .collect();
        let seen =
            || members.iter().flat_map(|(_, result)| &result.outputs).filter(|_| with_counts);
        let mut known = BTreeSet::new();
        let outputs: Vec<_> = group
            .outputs
            .iter()
            .chain(seen().map(|seen| &seen.output))
            .filter(|o| known.insert(*o))
            .collect();
        let other = case
            .groups
            .iter()
            .find(|other| other.runtimes != group.runtimes)
            .and_then(|other| other.outputs.first());

        let mut column = vec![Cell::new(BOLD, joined(&group.runtimes, ", "))];
        // What was really printed is never folded away behind what was only predicted.
        let was_seen = |output: &Output| seen().any(|seen| seen.output == *output);
        let mut room = self
            .at_most(MAX_OUTPUTS)
            .saturating_sub(outputs.iter().filter(|it| was_seen(it)).count());
        let mut is_shown = |output: &&&Output| {
            was_seen(output) || room.checked_sub(1).map(|left| room = left).is_some()
        };
        let shown: Vec<_> =
            outputs.iter().filter(|output| is_shown(output)).take(self.at_most(MAX_SEEN)).collect();
        for (index, &output) in shown.iter().enumerate() {
            if index > 0 {
                column.push(Cell::new(DIM, "── or ──"));
            }
            column.extend(self.lines(output, other.or(outputs.first().copied())));
            let ran = members.iter().filter(|(_, result)| with_counts && result.runs() > 0);
            let counts = ran.filter_map(|(name, result)| match result.count_of(output) {
                count if wording::has_frequencies(result, group) => {
                    Some(format!("{name} {count}/{}", result.runs()))
                }
                0 => None,
                _ => Some(format!("seen on {name}")),
            });
            let counts = joined(counts, ", ");
            column.extend((!counts.is_empty()).then(|| Cell::new(DIM, format!("({counts})"))));
            column.extend(seen().filter(|seen| seen.output == **output).find_map(oddity));
        }
        if outputs.len() > shown.len() {
            column.push(Cell::new(DIM, left_out(outputs.len() - shown.len(), "output")));
        }
        column
    }

    /// An output's lines and its ending. Lines stand out where `other` has another in their place.
    pub(super) fn lines(&self, output: &Output, other: Option<&Output>) -> Vec<Cell> {
        let shown = self.at_most(MAX_LINES);
        let lines = output.lines.iter().take(shown).enumerate().map(|(index, line)| {
            let differs = other.is_some_and(|other| other.lines.get(index) != Some(line));
            Cell::new(if differs { YELLOW } else { PLAIN }, line)
        });
        let mut cells: Vec<_> = lines.collect();
        match output.lines.len() {
            0 => cells.push(Cell::new(DIM, "[no output]")),
            count if count > shown => cells.push(Cell::new(DIM, left_out(count - shown, "line"))),
            _ => {}
        }
        cells.extend(
            wording::unusual_ending(output).map(|ending| Cell::new(RED, format!("[{ending}]"))),
        );
        cells
    }

    pub(super) fn difference(&mut self, difference: &Difference) -> io::Result<()> {
        writeln!(self.out, "  {}", paint(YELLOW, wording::difference(difference)))?;
        if let Some(parting) = &difference.parting {
            writeln!(
                self.out,
                "    {}",
                paint(DIM, format!("They part at line {} of the output:", parting.line))
            )?;
            for (name, side) in
                [&difference.first, &difference.second].into_iter().zip(&parting.sides)
            {
                let printed = side.as_ref().map_or("has ended".into(), |line| {
                    format!("prints {}", super::races::shown(line))
                });
                writeln!(self.out, "      {name} {printed}")?;
            }
        }
        self.causes(difference)
    }

    fn causes(&mut self, Difference { first, second, causes, .. }: &Difference) -> io::Result<()> {
        for cause in causes {
            let since = cause
                .changed_in
                .as_ref()
                .map(|version| paint(DIM, format!("  changed in {version}")));
            writeln!(self.out, "    {}{}", paint(CYAN, &cause.rule), since.unwrap_or_default())?;
            writeln!(self.out, "      {first} {}", paint(PLAIN, &cause.first))?;
            writeln!(self.out, "      {second} {}", paint(PLAIN, &cause.second))?;
        }
        Ok(())
    }
}

fn oddity(seen: &Observed) -> Option<Cell> {
    match seen {
        Observed { unexpected: true, .. } => Some(Cell::new(RED, "(not allowed)")),
        Observed { stall_ms: Some(size), .. } => {
            Some(Cell::new(DIM, format!("(needs a stall of {size} ms)")))
        }
        Observed { undecided: true, .. } | Observed { stalled: true, .. } => {
            Some(Cell::new(YELLOW, "(undecided: the search was cut short)"))
        }
        _ => None,
    }
}

/// Such as `only sometimes true on node10; false on node20, chrome`.
pub(super) fn truths(claim: &ClaimResult, wanted: impl Fn(&RuntimeName, Truth) -> bool) -> String {
    let words = [
        (Truth::Always, "true"),
        (Truth::Sometimes, "only sometimes true"),
        (Truth::Never, "false"),
    ];
    let parts = words.into_iter().filter_map(|(truth, word)| {
        let names =
            claim.holds.iter().filter(|(name, found)| **found == truth && wanted(name, truth));
        let names = names.map(|(name, _)| match claim.sampled.contains(name) {
            true => format!("{name} (as far as seen)"),
            false => name.to_string(),
        });
        let names = joined(names, ", ");
        (!names.is_empty()).then(|| format!("{word} on {names}"))
    });
    joined(parts, "; ")
}
