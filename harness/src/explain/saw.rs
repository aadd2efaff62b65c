//! Whether a runtime can print what someone saw, and if not, which rule stands in the way.

use crate::output::{Host, Output};
use crate::program::Program;
use crate::reference::{self, Possibility, Profile, Rule, Schedule, Unsupported, Variants};
use crate::results::{Alternative, Objection};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// What the reference says about an output that was seen.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Sighting {
    /// This schedule prints it. If that needs a stall, [`rules_that_allow`] may know a likelier cause.
    Possible(Schedule),
    /// No schedule prints it.
    Impossible(Objection),
    /// The search was cut short.
    Unknown,
}

/// Says whether a runtime can print `output`.
pub fn saw(program: &Program, profile: &Profile, output: &Output) -> Result<Sighting, Unsupported> {
    Ok(match reference::judge(program, profile, output)? {
        Possibility::Possible(schedule) => Sighting::Possible(schedule),
        Possibility::Unknown => Sighting::Unknown,
        Possibility::Impossible => {
            let mut variants = Variants::new(program);
            let progress = variants.progress(profile, output, true)?;
            // The rules that explain all of it come first, and those that only get past that line last.
            let whole = output.lines.len();
            let attempts =
                [(whole, false), (whole, true), (progress.lines, false), (progress.lines, true)];
            let mut found =
                attempts.into_iter().map(|goal| allowing(&mut variants, profile, output, goal));
            let rules = found.find(|rules| !rules.is_empty()).unwrap_or_default();
            let instead = progress.instead.into_iter().collect();
            Sighting::Impossible(Objection { line: progress.lines, instead, rules })
        }
    })
}

/// The rules of which each, with another value, would make ordinary an output that needs a stall.
pub fn rules_that_allow(program: &Program, profile: &Profile, output: &Output) -> Vec<Alternative> {
    let mut variants = Variants::new(program);
    match variants.progress(profile, output, false) {
        Ok(own) if own.lines <= output.lines.len() => {
            allowing(&mut variants, profile, output, (output.lines.len(), false))
        }
        _ => Vec::new(),
    }
}

/// The rules with a value under which the output gets past a line, with or without a stall.
fn allowing(
    variants: &mut Variants,
    profile: &Profile,
    output: &Output,
    (line, may_stall): (usize, bool),
) -> Vec<Alternative> {
    let rules = Rule::all().filter(|rule| rule.in_pages || profile.target.host() == Host::Node);
    let alternative = |rule: &'static Rule| {
        let allows = |flipped: &Profile| {
            !variants.is_like_first(flipped)
                && variants
                    .progress(flipped, output, may_stall)
                    .is_ok_and(|progress| progress.lines > line)
        };
        let flipped = rule.flipped(*profile).find(allows)?;
        let [actual, needed] =
            [profile, &flipped].map(|profile| rule.value(profile).sentence.into());
        Some(Alternative { rule: rule.name.into(), actual, needed })
    };
    rules.filter_map(alternative).collect()
}
