//! The claims of an article, block by block.

use super::Printer;
use super::case::truths;
use super::layout::{BOLD, DIM, GREEN, PLAIN, RED, YELLOW, paint};
use crate::case::Truth;
use crate::output::Output;
use crate::results::{CaseResult, ClaimResult, DifferenceKind, Results};
use crate::text::{counted, joined};
use std::io;

fn overall(claim: &ClaimResult) -> Option<Truth> {
    let mut truths = claim.holds.values().copied();
    let first = truths.next()?;
    Some(if truths.all(|truth| truth == first) { first } else { Truth::Sometimes })
}

fn in_words(truth: Option<Truth>) -> (anstyle::Style, &'static str) {
    match truth {
        Some(Truth::Always) => (GREEN, "true"),
        Some(Truth::Sometimes) => (YELLOW, "only sometimes true"),
        Some(Truth::Never) => (RED, "false"),
        None => (DIM, "not judged"),
    }
}

impl Printer<'_> {
    /// One block, which starts on that line.
    pub(super) fn excerpt(&mut self, case: &CaseResult, line: usize) -> io::Result<()> {
        let place = |line| paint(BOLD, format!("{}:{line}", case.path));
        if case.claims.is_empty() {
            let diverges = case.divergences.iter().any(|it| it.kind != DifferenceKind::MissingApi);
            let remark = match (&case.skipped, diverges) {
                (Some(why), _) => format!("skipped: {why}"),
                (None, true) => "no output is claimed; the runtimes diverge".into(),
                (None, false) => "no output is claimed".into(),
            };
            return writeln!(self.out, "{}  {}", place(line), paint(DIM, remark));
        }
        for claim in &case.claims {
            let (style, word) = in_words(overall(claim));
            let truths = truths(claim, |_, _| true);
            let same_everywhere = truths.strip_prefix(word).filter(|_| !truths.contains(';'));
            let detail = same_everywhere.map_or_else(|| format!(": {truths}"), String::from);
            let title = Some(&case.title)
                .filter(|it| **it != case.name)
                .map(|it| format!("  {}", paint(PLAIN, it)));
            let claimed = place(claim.line.unwrap_or(line));
            writeln!(
                self.out,
                "{claimed}  {}{}{}",
                paint(style, word),
                paint(DIM, detail),
                title.unwrap_or_default()
            )?;
            if let Some((runtime, printed)) = &claim.instead {
                let claimed = Output { lines: claim.prints.clone(), ..printed.clone() };
                let heading = if claim.order { "claimed, among its lines" } else { "claimed" };
                self.diff([heading, &format!("{runtime} prints")], (&claimed, printed))?;
                writeln!(self.out)?;
            }
        }
        Ok(())
    }

    /// How many claims of articles are true, if there are any articles.
    pub(super) fn claims_in_all(&mut self, results: &Results) -> io::Result<()> {
        let excerpts: Vec<_> = results.cases.iter().filter(|case| case.line.is_some()).collect();
        if excerpts.is_empty() {
            return Ok(());
        }
        let found: Vec<_> = excerpts.iter().flat_map(|case| &case.claims).map(overall).collect();
        let parts = [Some(Truth::Always), Some(Truth::Sometimes), Some(Truth::Never), None]
            .map(|truth| (found.iter().filter(|it| **it == truth).count(), in_words(truth).1));
        let parts =
            parts.iter().filter(|part| part.0 > 0).map(|(count, word)| format!(", {count} {word}"));
        writeln!(
            self.out,
            "\n{}{}",
            counted(found.len(), "claim"),
            joined(parts, "").replacen(',', ":", 1)
        )
    }
}
