//! Why another runtime printed what a modelled one does not.

use super::{Sighting, rules_that_allow, saw};
use crate::output::Output;
use crate::program::Program;
use crate::reference::Profile;
use crate::results::Cause;

/// The rules of which each, with another value, accounts for the output.
pub fn causes_of_output(program: &Program, profile: &Profile, output: &Output) -> Vec<Cause> {
    let rules = match saw(program, profile, output) {
        Ok(Sighting::Impossible(objection)) => objection.rules,
        Ok(Sighting::Possible(_)) => rules_that_allow(program, profile, output),
        Ok(Sighting::Unknown) | Err(_) => Vec::new(),
    };
    rules
        .into_iter()
        .map(|it| Cause { rule: it.rule, first: it.actual, second: it.needed, changed_in: None })
        .collect()
}
