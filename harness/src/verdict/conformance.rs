//! Whether a runtime prints what the one that it stands in for may print.

use crate::expected::Failing;
use crate::output::RuntimeName;
use crate::results::{Conformance, Problem};

/// What a stand-in's problem means, given whether the case is known to fail.
pub fn conformance(
    problem: Option<Problem>,
    known: Option<Failing>,
    target: &RuntimeName,
) -> (Option<Conformance>, Option<Problem>) {
    match (problem, known) {
        (fault @ Some(Problem::Fault { .. }), _) => (None, fault),
        (fixed @ Some(Problem::Fixed { .. }), _) => (Some(Conformance::Fixed), fixed),
        (_, Some(_)) => (Some(Conformance::KnownFailure), None),
        (None, None) => (Some(Conformance::Pass), None),
        (Some(problem), None) => {
            let failure = problem.comparison().map(|(expected, actual)| Problem::Nonconforming {
                target: target.clone(),
                expected: expected.clone(),
                actual: actual.clone(),
            });
            (Some(Conformance::Fail), failure)
        }
    }
}
