//! The summary of a whole corpus: divergences by cause, myths, scores, changes and stalls.

use super::Printer;
use super::case::truths;
use super::layout::{self, BOLD, CYAN, Cell, DIM, PLAIN, RED, YELLOW, paint};
use crate::case::Truth;
use crate::report::wording;
use crate::results::Cause;
use crate::results::{CaseResult, Change, Difference, DifferenceKind, Results};
use crate::text::{counted, joined};
use crate::verdict;
use std::{cmp::Reverse, collections::BTreeMap, io};

/// How many of the commonest causes are described; each other one gets a line.
const DESCRIBED: usize = 6;
/// How many of them also get an example.
const EXAMPLES: usize = 3;
/// How many names a list shows.
const NAMES: usize = 5;

/// One case in which a cause plays a part.
type Instance<'a> = (&'a CaseResult, &'a Difference, Option<&'a Cause>);

/// The divergent cases by rule, or by kind where no rule explains them. The commonest cause comes
/// first, and within a cause the best example.
fn by_cause(results: &Results) -> Vec<Vec<Instance<'_>>> {
    let mut found: BTreeMap<Result<&str, (DifferenceKind, bool)>, Vec<Instance>> = BTreeMap::new();
    for case in &results.cases {
        for difference in &case.divergences {
            let causes = difference
                .causes
                .iter()
                .map(Some)
                .chain(difference.causes.is_empty().then_some(None));
            for cause in causes {
                let instances = found
                    .entry(cause.map(|cause| cause.rule.as_str()).ok_or((
                        difference.kind,
                        difference.rules_tried && difference.kind != DifferenceKind::MissingApi,
                    )))
                    .or_default();
                if instances.last().is_none_or(|last| last.0.path != case.path) {
                    instances.push((case, difference, cause));
                }
            }
        }
    }
    let mut found: Vec<_> = found.into_values().collect();
    found.iter_mut().for_each(|instances| instances.sort_by_cached_key(clutter));
    found.sort_by_key(|instances| Reverse(instances.len()));
    found
}

/// Lower for a better example: one rule, one difference, nothing but order, and few lines.
fn clutter((case, difference, _): &Instance) -> impl Ord + use<> {
    let lines: usize = case
        .groups
        .iter()
        .flat_map(|group| &group.outputs)
        .map(|output| output.lines.len() + 1)
        .sum();
    (
        difference.causes.len(),
        case.groups.len(),
        Reverse(case.runtimes.values().filter(|r| r.skipped.is_none()).count()),
        difference.kind,
        lines,
    )
}

/// A rule, the runtimes that it separates, and its cases, as one row.
fn brief(instances: &[Instance]) -> Vec<Cell> {
    let (example, difference, cause) = instances[0];
    let more = if instances.len() > 1 {
        format!(" and {} more", instances.len() - 1)
    } else {
        String::new()
    };
    vec![
        Cell::new(CYAN.bold(), cause.map_or("", |cause| &cause.rule)),
        Cell::new(PLAIN, format!("{} ≠ {}", difference.first, difference.second)),
        Cell::new(DIM, format!("{}{more}", example.name)),
    ]
}

impl Printer<'_> {
    pub(super) fn divergences(&mut self, results: &Results) -> io::Result<()> {
        let total = &results.summary;
        if total.divergent > 0 {
            self.heading(
                "Divergences",
                &format!("{} of {}, by cause", total.divergent, counted(total.cases, "case")),
            )?;
        }
        let (explained, others): (Vec<_>, Vec<_>) =
            by_cause(results).into_iter().partition(|found| found[0].2.is_some());
        let (common, rare) = explained.split_at(explained.len().min(DESCRIBED));
        for (rank, instances) in common.iter().enumerate() {
            self.cause(instances)?;
            if rank < EXAMPLES {
                self.groups(instances[0].0, 6, false)?;
            }
        }
        if !rare.is_empty() {
            layout::table(
                &rare.iter().map(|instances| brief(instances)).collect::<Vec<_>>(),
                2,
                self.out,
            )?;
            writeln!(self.out)?;
        }
        others.iter().try_for_each(|instances| self.cause(instances))
    }

    fn cause(&mut self, instances: &[Instance]) -> io::Result<()> {
        let (_, difference, cause) = instances[0];
        let title = match cause {
            Some(cause) => paint(CYAN.bold(), &cause.rule),
            None if difference.kind == DifferenceKind::MissingApi => {
                paint(BOLD, "an API that one runtime lacks")
            }
            None if !difference.rules_tried => {
                paint(BOLD, format!("{}, beyond what the reference models", difference.kind))
            }
            None => paint(BOLD, format!("{}, by no modelled rule", difference.kind)),
        };
        let since = cause
            .and_then(|cause| cause.changed_in.as_ref())
            .map(|version| format!(", changed in {version}"));
        writeln!(
            self.out,
            "  {title}  {}",
            paint(DIM, counted(instances.len(), "case") + &since.unwrap_or_default())
        )?;
        if let Some(cause) = cause {
            writeln!(self.out, "    {} {}", difference.first, paint(PLAIN, &cause.first))?;
            writeln!(self.out, "    {} {}", difference.second, paint(PLAIN, &cause.second))?;
        }
        self.names(instances.iter().map(|instance| instance.0.name.clone()), 4)?;
        writeln!(self.out)
    }

    pub(super) fn names(
        &mut self,
        names: impl Iterator<Item = String>,
        indent: usize,
    ) -> io::Result<()> {
        let mut names: Vec<_> = names.collect();
        let shown = self.at_most(NAMES);
        if names.len() - 1 > shown {
            let more = names.drain(shown..).count();
            names.push(format!("and {more} more"));
        }
        layout::flow(&names, DIM, indent, self.view.width, self.out)
    }

    pub(super) fn myths(&mut self, results: &Results) -> io::Result<()> {
        if results.summary.myths == 0 {
            return Ok(());
        }
        self.heading(
            "Myths",
            &format!("{}, false or only sometimes true", counted(results.summary.myths, "claim")),
        )?;
        for case in &results.cases {
            for claim in case.myths() {
                let wrong = truths(claim, |name, truth| {
                    truth != Truth::Always && claim.about.contains(name)
                });
                writeln!(self.out, "  {}", paint(PLAIN, format!("\"{}\"", claim.says.trim())))?;
                writeln!(self.out, "    {}  {}", paint(YELLOW, wrong), paint(DIM, &case.name))?;
            }
        }
        writeln!(self.out)
    }

    pub(super) fn changes(&mut self, results: &Results) -> io::Result<()> {
        let Some(changes) = &results.changes else { return Ok(()) };
        self.heading("Since the baseline", &counted(changes.len(), "change"))?;
        for change in changes {
            let Change { case, before_on, after_on, before, after, failed_after, .. } = change;
            let what = paint(if *failed_after { RED } else { PLAIN }, wording::change(change));
            let rules = change.causes.iter().map(|cause| format!("  {}", paint(CYAN, &cause.rule)));
            writeln!(self.out, "  {} {what}{}", paint(BOLD, case), String::from_iter(rules))?;
            if !before.is_empty()
                && !after.is_empty()
                && let Some(pair) = verdict::set_change(before, after)
            {
                self.diff([&format!("before, {before_on}"), &format!("after, {after_on}")], pair)?;
            }
        }
        if changes.is_empty() { Ok(()) } else { writeln!(self.out) }
    }

    pub(super) fn stalls(&mut self, results: &Results) -> io::Result<()> {
        if results.summary.stalls == 0 || !results.checked {
            return Ok(());
        }
        self.heading(
            "Stalls",
            "outputs that need a pause of the machine; they fail only if they persist",
        )?;
        let stalled = results.cases.iter().filter_map(|case| {
            let on = case
                .runtimes
                .iter()
                .filter(|(_, result)| result.outputs.iter().any(|seen| seen.stalled));
            let on = joined(on.map(|(name, _)| name), " and ");
            (!on.is_empty()).then(|| format!("{} on {on}", case.name))
        });
        self.names(stalled, 2)?;
        writeln!(self.out)
    }
}
