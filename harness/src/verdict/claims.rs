//! How true a claim is.

use crate::case::{Claim, Foretold, Truth};
use crate::output::{Output, Set};
use crate::program::Mask;

/// How true a claim is of these outputs, which the mask was applied to.
pub fn truth(claim: &Claim, mask: &Mask, outputs: &[Output]) -> Truth {
    let spelt = |line: &str| if claim.loose { without_layout(line) } else { line.to_owned() };
    let (Foretold::Whole(lines) | Foretold::Order(lines)) = &claim.foretold();
    let wanted: Vec<_> = lines.iter().map(|line| spelt(&mask.apply(line.clone()))).collect();
    let fits = |output: &&Output| {
        let mut printed = output.lines.iter().map(|line| spelt(line));
        let has_lines = match claim.foretold() {
            Foretold::Order(_) => wanted.iter().all(|line| printed.any(|other| other == *line)),
            // An object may be printed on one line or on many.
            Foretold::Whole(_) if claim.loose => printed.collect::<String>() == wanted.concat(),
            Foretold::Whole(_) => printed.eq(wanted.iter().cloned()),
        };
        has_lines && (claim.exit.is_none() || claim.exit == output.exit)
    };
    match outputs.iter().filter(fits).count() {
        0 => Truth::Never,
        count if count == outputs.len() => Truth::Always,
        _ => Truth::Sometimes,
    }
}

fn without_layout(line: &str) -> String {
    line.trim_start_matches("Uncaught ")
        .replace(|c: char| c.is_whitespace() || "'\"`‘’“”".contains(c), "")
}

/// Whether the truth that was found in a set proves the written one wrong. Part of a set cannot
/// disprove `sometimes`.
pub fn disproves(found: Truth, set: &Set, written: Truth) -> bool {
    found != written && (set.complete || written != Truth::Sometimes)
}
