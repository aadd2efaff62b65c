//! The command that each finding suggests: one that repeats it, or that mends it.

use super::{CaseResult, Conformance, Finding, Results};
use crate::output::RuntimeName;
use crate::text::{joined, own_command};

/// What a command must carry to do as the failed one did.
#[derive(Default)]
pub struct Invocation {
    /// The filters that chose the cases.
    pub filters: Vec<String>,
    /// The runtimes that `--on` named.
    pub on: Vec<RuntimeName>,
    /// Whether the cases were those inside the binary, which have no paths and cannot be blessed.
    pub builtin: bool,
    /// Whether a rule was flipped, under which nothing can be blessed.
    pub flipped: bool,
    /// The options that `check` and `bless` both take.
    pub shared: Vec<String>,
    /// The options that only a rerun needs.
    pub rerun: Vec<String>,
}

impl Invocation {
    /// Gives each finding of a check its command.
    pub fn suggest(&self, results: &mut Results) {
        let is_stand_in = |name: &RuntimeName| {
            results.runtimes.get(name).is_some_and(|it| it.conforms_to.is_some())
        };
        for case in &mut results.cases {
            let id = format!("{}/{}", case.topic, case.name);
            let filter = if self.builtin { id.trim_start_matches('/') } else { &case.path };
            let is_refused = case.findings.iter().any(|Finding { problem, .. }| {
                !problem.is_blessable() && !problem.is_warning_to_bless()
            });
            for finding in &mut case.findings {
                let blesses = finding.problem.is_blessable() && !is_refused && !self.flipped;
                finding.command = Some(match finding.runtime.clone() {
                    Some(name) if blesses && is_stand_in(&name) => {
                        self.command("bless", &[filter.into()], &[name])
                    }
                    _ if blesses && !self.builtin => {
                        self.command("bless", &[filter.into()], &self.on)
                    }
                    _ => self.command("check", &[filter.into()], &self.on),
                });
            }
        }
        for score in &mut results.scores {
            let fails = |case: &CaseResult| {
                case.runtimes
                    .get(&score.runtime)
                    .is_some_and(|it| it.conformance == Some(Conformance::Fail))
            };
            let bless =
                || self.command("bless", &self.filters, std::slice::from_ref(&score.runtime));
            score.command = (results.cases.iter().any(fails) && !self.flipped).then(bless);
        }
        for finding in results.findings.iter_mut().filter(|it| it.problem.is_blessable()) {
            finding.command = Some(self.command("bless", &[], &self.on));
        }
    }

    fn command(&self, verb: &str, filters: &[String], on: &[RuntimeName]) -> String {
        let on = joined(on, ",");
        let mut words: Vec<_> =
            [verb].into_iter().chain(filters.iter().map(String::as_str)).collect();
        if !on.is_empty() {
            words.extend(["--on", &on]);
        }
        words.extend(self.builtin.then_some("--builtin"));
        words.extend(
            self.rerun.iter().filter(|_| verb == "check").chain(&self.shared).map(String::as_str),
        );
        own_command(words)
    }
}
