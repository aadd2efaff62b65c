//! The reference event loop: it runs a program in virtual time and lists the outputs that a real
//! runtime may print. It does no I/O.

mod answer;
mod language;
mod profile;
mod rules;

pub use answer::{Possibility, Predicted, Prediction, Schedule, Unsupported};
pub use language::{MAX_NESTING, SyntaxError, check_syntax};
pub use profile::{Libuv, NODE_MAJORS, Profile, Target};
pub use rules::{Rule, Since, Value};

use crate::output::{Output, Program, Trace};

/// The ordinary set: the outputs that need no more than an idle machine's jitter.
pub fn ordinary(_: &Program, _: &Profile) -> Result<Prediction, Unsupported> {
    Err(Unsupported("the event loop".into()))
}

/// The possible set: the outputs under any stall, ordinary ones first, then by smallest stall.
pub fn possible(program: &Program, profile: &Profile) -> Result<Prediction, Unsupported> {
    ordinary(program, profile)
}

/// Decides whether the runtime can print `output` at all, and with which smallest stall.
pub fn judge(program: &Program, profile: &Profile, _: &Output) -> Result<Possibility, Unsupported> {
    ordinary(program, profile).map(|_| Possibility::Unknown)
}

/// Replays a schedule, step by step.
pub fn replay(_: &Program, _: &Profile, _: &Schedule) -> Result<Trace, Unsupported> {
    Err(Unsupported("the event loop".into()))
}
