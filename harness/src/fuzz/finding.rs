//! From a suspicion to a finding: confirmed, shrunk and named by its cause.

use super::comparison::{Charge, Comparison, Evidence, Rigour};
use super::{generator::apis_in, shrink::shrink};
use crate::case::Case;
use crate::explain;
use crate::output::Output;
use crate::program::Program;
use crate::reference::{self, Possibility, Profile, Rule};
use crate::results::fuzzing::{Finding, Proof};
use crate::runtime::{Fault, RunOptions};
use crate::text::joined;
use rustc_hash::FxHashSet;
use std::path::Path;
use std::time::{Duration, Instant};

/// A rare order may need several runs to show again.
const ATTEMPTS: u32 = 8;
/// The least time that a smaller program gets. Many of them never end.
const PATIENCE: Duration = Duration::from_millis(150);

impl Finding {
    /// The finding as a case that is kept at `path`.
    pub fn to_case(&self, comparison: &Comparison, path: &Path, source: String) -> Case {
        let mut case = Case::new(path, self.program.clone());
        let [(first, printed), (second, instead)] = &self.outputs;
        let told = |output: &Output| {
            format!("\"{}\" (exit {})", output.lines.join(", "), output.exit.unwrap_or_default())
        };
        case.title = format!("{first} and {second} differ: {}", self.cause);
        case.source = Some(source);
        case.about = Some(format!(
            "{first} printed {}. The nearest on {second} is {}.",
            told(printed),
            told(instead)
        ));
        case.hosts.retain(|host| comparison.hosts().contains(host));
        case
    }
}

impl Comparison<'_> {
    /// Shrinks a program on which the sides differ; none if plain runs show no difference. It
    /// returns the smallest so far once `goes_on` says no.
    pub fn shrink(
        &self,
        program: &Program,
        goes_on: &dyn Fn() -> bool,
    ) -> Result<Option<Finding>, Fault> {
        for _ in 0..ATTEMPTS {
            if let Some((charge, evidence)) = self.look(program)?.suspicion
                && let Some(finding) =
                    self.investigate(program, (charge, evidence), &[], goes_on)?
            {
                return Ok(Some(finding));
            }
        }
        Ok(None)
    }

    /// The profile that judges a charge, changed so that it agrees about what `known` found.
    fn judge_knowing(&self, charge: Charge, known: &[&Finding]) -> Option<Profile> {
        let mut profile = self.sides[1 - charge.from].profile?;
        for finding in known {
            let Some(donor) = finding.repaired.or(self.sides[charge.from].profile) else {
                continue;
            };
            let rules = finding.rules.iter().filter_map(|name| Rule::named(name));
            profile = rules.fold(profile, |profile, rule| rule.copied(profile, &donor));
        }
        Some(profile)
    }

    /// Whether the rules of the `known` findings account for a suspicion.
    pub(super) fn accounts_for(
        &self,
        program: &Program,
        (charge, evidence): &(Charge, Evidence),
        known: &[&Finding],
    ) -> bool {
        let names_rules = known.iter().any(|finding| !finding.rules.is_empty());
        let profile = self.judge_knowing(*charge, known).filter(|_| names_rules);
        profile.is_some_and(|profile| allows(program, &profile, &evidence.printed, charge.proof))
    }

    /// Shrinks towards a difference that the `known` findings do not account for, and confirms it.
    pub(super) fn investigate(
        &self,
        program: &Program,
        (charge, first_seen): (Charge, Evidence),
        known: &[&Finding],
        goes_on: &dyn Fn() -> bool,
    ) -> Result<Option<Finding>, Fault> {
        // An output that the model rules out is reported whatever happens.
        let is_alarming = self.tests_model && charge.proof == Proof::Impossible;
        if !goes_on() && !is_alarming {
            return Ok(None);
        }
        let profile = self.judge_knowing(charge, known);
        let accusation = (charge, profile.as_ref());
        let is_stall = charge.proof == Proof::NeverOrdinary;
        // On a loaded machine, shrinking would home in on the program that stalls most readily.
        if is_stall && self.persistent_stall(program, accusation)?.is_none() {
            return Ok(None);
        }
        let started = Instant::now();
        self.observe(charge.from, program, self.options)?;
        let timeout = (started.elapsed() * 3).max(PATIENCE).min(self.options.timeout);
        // Asking for two runs keeps the program from shrinking into one that rarely shows it.
        let quick = Rigour { options: RunOptions { timeout, ..self.options }, runs: 3, needed: 2 };
        // A new line on either side would be a new subject, such as each version's words for a missing argument.
        let lines: FxHashSet<_> =
            first_seen.printed.lines.iter().chain(&first_seen.instead.lines).collect();
        let is_familiar = |output: &Output| output.lines.iter().all(|line| lines.contains(line));
        let shows = |program: &Program| {
            matches!(self.test(program, accusation, quick, &is_familiar), Ok(Some(_)))
                && self
                    .observe(1 - charge.from, program, quick.options)
                    .is_ok_and(|other| other.as_ref().is_some_and(is_familiar))
        };
        let smallest = shows(program).then(|| shrink(program, goes_on, shows));

        if smallest.is_some() || is_alarming {
            let plain = Rigour { options: self.plain(), runs: ATTEMPTS, needed: 1 };
            for candidate in smallest.iter().chain([program]) {
                let printed = if is_stall {
                    self.persistent_stall(candidate, accusation)?
                } else {
                    self.test(candidate, accusation, plain, &|_| true)?
                };
                if let Some(printed) = printed
                    && let Some(evidence) = self.contrast(candidate, charge, printed)?
                {
                    return Ok(Some(self.finding(candidate, charge, evidence, true)));
                }
            }
        }
        Ok(is_alarming.then(|| self.finding(program, charge, first_seen, false)))
    }

    fn finding(
        &self,
        program: &Program,
        charge: Charge,
        evidence: Evidence,
        confirmed: bool,
    ) -> Finding {
        let (mut rules, mut repaired) = (Vec::new(), None);
        match self.sides.each_ref().map(|side| side.profile) {
            [Some(first), Some(second)] => {
                let causes = explain::causes(program, &first, &second);
                rules.extend(
                    causes
                        .iter()
                        .filter_map(|cause| Rule::named(&cause.rule))
                        .map(|rule| rule.name),
                );
            }
            [None, Some(profile)] | [Some(profile), None] => {
                if let Some((rule, flipped)) = repair(program, profile, &evidence.printed) {
                    (rules, repaired) = (vec![rule.name], Some(flipped));
                }
            }
            [None, None] => {}
        }
        let cause = match rules[..] {
            [] => joined(["unexplained"].into_iter().chain(apis_in(&program.code)), "-"),
            _ => rules.join("+"),
        };
        let name = |side: usize| self.sides[side].name.clone();
        let outputs =
            [(name(charge.from), evidence.printed), (name(1 - charge.from), evidence.instead)];
        Finding {
            cause,
            rules,
            proof: charge.proof,
            confirmed,
            program: program.clone(),
            outputs,
            repaired,
        }
    }
}

fn allows(program: &Program, profile: &Profile, output: &Output, proof: Proof) -> bool {
    match reference::judge(program, profile, output) {
        Ok(Possibility::Possible(schedule)) => proof == Proof::Impossible || schedule.stall_ms == 0,
        _ => false,
    }
}

/// A rule whose other value makes `output` ordinary. One that restores the target's own value, and
/// so undoes a flip, comes first.
fn repair(
    program: &Program,
    profile: Profile,
    output: &Output,
) -> Option<(&'static Rule, Profile)> {
    let usual = Profile::new(profile.target);
    let mut flips: Vec<_> = Rule::all()
        .flat_map(|rule| rule.flipped(profile).map(move |flipped| (rule, flipped)))
        .collect();
    flips.sort_by_key(|(rule, flipped)| rule.value(flipped) != rule.value(&usual));
    flips.into_iter().find(|(_, flipped)| allows(program, flipped, output, Proof::NeverOrdinary))
}
