//! Findings and campaigns, for a terminal.

use super::Printer;
use super::layout::{BOLD, DIM, GREEN, RED, YELLOW, columns, flow, paint};
use crate::results::fuzzing::{Finding, Proof, Summary};
use crate::results::sets::SetComparison;
use crate::text::{counted, joined, visible};
use std::{cmp::Reverse, collections::BTreeMap, fmt::Display, io, path::Path};

impl Printer<'_> {
    /// One finding, with how many programs showed it and where it is saved.
    pub fn finding(
        &mut self,
        finding: &Finding,
        programs: Option<u64>,
        path: Option<&Path>,
    ) -> io::Result<()> {
        let programs = programs.map(|count| counted(count, "program"));
        let notes = programs
            .into_iter()
            .chain(path.map(|path| visible(&path.to_string_lossy()).into_owned()));
        let heading =
            format!("{}  {}", paint(BOLD, &finding.cause), paint(DIM, joined(notes, ", ")));
        writeln!(self.out, "{heading}")?;
        for line in finding.program.code.lines() {
            writeln!(self.out, "    {}", visible(line))?;
        }
        let [(first, printed), (second, instead)] = &finding.outputs;
        writeln!(self.out)?;
        self.diff([&first.to_string(), &second.to_string()], (printed, instead))?;
        let caveat = match finding.proof {
            _ if !finding.confirmed => {
                "No plain run printed this again: the model misses a rare order, or the fork is at fault."
            }
            Proof::NeverOrdinary => {
                "The reference allows this only after a stall, yet every run printed such an order."
            }
            Proof::Steady => {
                "No reference applies, so this rests on samples: neither side ever varied."
            }
            Proof::Impossible | Proof::Explored => return writeln!(self.out),
        };
        writeln!(self.out, "  {}\n", paint(YELLOW, caveat))
    }

    /// The figures of a campaign.
    pub fn campaign(&mut self, summary: &Summary) -> io::Result<()> {
        let Summary { programs, seconds, seed, .. } = *summary;
        let share =
            |count: u64| format!("{count} ({:.1}%)", 100.0 * count as f64 / programs.max(1) as f64);
        self.tally("Programs that use each API:", &summary.apis)?;
        self.tally("Unsupported:", &summary.unsupported)?;
        writeln!(
            self.out,
            "{} on {}, seed {seed}: {seconds:.1} s, {:.1} a second",
            counted(programs, "program"),
            joined(&summary.on, " and "),
            programs as f64 / seconds,
        )?;
        let unsupported = share(summary.unsupported.values().sum());
        writeln!(
            self.out,
            "{unsupported} unsupported, {} cut short, {} differed only once",
            share(summary.cut_short),
            share(summary.not_repeated)
        )?;
        let differed =
            summary.mixed + summary.findings.iter().map(|group| group.programs).sum::<u64>();
        let verdict = match summary.findings.len() {
            0 => paint(GREEN, "No difference."),
            causes => paint(
                RED,
                format!(
                    "{} differed, for {}.",
                    counted(differed, "program"),
                    counted(causes, "cause")
                ),
            ),
        };
        writeln!(self.out, "{verdict}")
    }

    /// How explored sets compare with predicted ones.
    pub fn set_comparison(&mut self, found: &SetComparison) -> io::Result<()> {
        for difference in found.contradictions() {
            let title = match difference.is_explored {
                true => format!("{} prints what its reference rules out", found.on),
                false => format!("{} cannot print what its reference predicts", found.on),
            };
            self.heading(&title, difference.saved.as_deref().unwrap_or_default())?;
            difference
                .code
                .lines()
                .try_for_each(|line| writeln!(self.out, "    {}", visible(line)))?;
            writeln!(self.out)?;
            columns(&[self.lines(&difference.output, None)], 4, self.view.width, self.out)?;
            writeln!(self.out)?;
        }
        let SetComparison { on, seed, seconds, compared, ended, both_ended, equal, .. } = found;
        writeln!(
            self.out,
            "{} on {on}, seed {seed}: {seconds:.1} s",
            counted(found.programs, "program")
        )?;
        writeln!(
            self.out,
            "{compared} have both sets, and the search of the real Node ended for {ended}"
        )?;
        writeln!(
            self.out,
            "the sets are equal for {equal} of the {both_ended} whose searches both ended"
        )?;
        let verdict = match found.contradictions().count() {
            0 => paint(GREEN, "Neither side rules out an output of the other."),
            count => paint(
                RED,
                format!("The sets contradict each other for {}.", counted(count, "program")),
            ),
        };
        writeln!(self.out, "{verdict}")
    }

    fn tally(&mut self, heading: &str, counts: &BTreeMap<impl Display, u64>) -> io::Result<()> {
        if counts.is_empty() {
            return Ok(());
        }
        let mut counts = Vec::from_iter(counts);
        counts.sort_by_key(|&(_, count)| Reverse(count));
        let items: Vec<_> = counts.iter().map(|(name, count)| format!("{name} {count}")).collect();
        writeln!(self.out, "{heading}")?;
        flow(&items, DIM, 2, self.view.width, self.out)?;
        writeln!(self.out)
    }
}
