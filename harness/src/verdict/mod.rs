//! Every judgement: of a real output, of two runtimes, of a claim and of an expected file.
//! Everything here is pure.

mod agreement;
mod baseline;
mod claims;
mod conformance;
mod diff;
mod divergence;
mod races;
mod record;
mod runs;

pub use agreement::{STEADY_TO_DIVERGE, Side, compare};
pub use baseline::changes;
pub use claims::{disproves, truth};
pub use conformance::{conformance, needs_node};
pub use diff::{Row, diff, ending, nearest};
pub use divergence::{difference, group, lacks, missing_module, parting};
pub use races::{MANY_OUTPUTS, races};
pub use record::{against_entry, set_change};
pub use runs::{Outcome, Runs, Search, Seen, Standing};

use crate::output::{Output, Stop};

/// Whether a run had to be stopped at a limit.
pub fn ran_away(output: &Output) -> bool {
    matches!(output.stopped, Some(Stop::Timeout | Stop::OutputLimit | Stop::MemoryLimit))
}

/// The sign that a run crashed, if it did. A page goes on after an uncaught error, so there the
/// line is the only one.
pub fn crash(output: &Output) -> Option<String> {
    let uncaught = output.lines.iter().find(|line| line.starts_with("Uncaught "));
    uncaught.cloned().or_else(|| (output.exit != Some(0)).then(|| ending(output)))
}

/// Whether a set allows an output. A program that never ends gets further in one run than in the
/// next, so two runs that hit a limit need only agree as far as both got.
pub fn allows(set: &[Output], output: &Output) -> bool {
    let agree = |member: &Output| member.lines.iter().zip(&output.lines).all(|(a, b)| a == b);
    set.iter()
        .any(|member| member == output || (ran_away(member) && ran_away(output) && agree(member)))
}

#[cfg(test)]
mod tests;
