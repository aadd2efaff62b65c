//! Comparing outputs, sets and claims. Everything here is pure.

mod baseline;
mod diff;
mod divergence;
mod record;

pub use baseline::changes;
pub use diff::{Row, diff, ending, nearest};
pub use divergence::{difference, group, lacks};
pub use record::{against_entry, set_change};

use crate::case::{Claim, Truth};
use crate::output::{Output, Stop};

/// Whether a run had to be stopped at a limit.
pub fn ran_away(output: &Output) -> bool {
    matches!(output.stopped, Some(Stop::Timeout | Stop::OutputLimit | Stop::MemoryLimit))
}

/// Whether a set allows an output. A program that never ends gets further in one run than in the
/// next, so two runs that hit a limit need only agree as far as both got.
pub fn allows(set: &[Output], output: &Output) -> bool {
    let agree = |member: &Output| member.lines.iter().zip(&output.lines).all(|(a, b)| a == b);
    set.iter()
        .any(|member| member == output || (ran_away(member) && ran_away(output) && agree(member)))
}

/// How true a claim is of a runtime with this set.
pub fn truth(claim: &Claim, set: &[Output]) -> Truth {
    let lines = claim.prints();
    let fits = |output: &&Output| {
        output.lines == lines && (claim.exit.is_none() || claim.exit == output.exit)
    };
    match set.iter().filter(fits).count() {
        0 => Truth::Never,
        count if count == set.len() => Truth::Always,
        _ => Truth::Sometimes,
    }
}

#[cfg(test)]
mod tests;
