//! Whether a runtime prints what the one that it stands in for may print.

use crate::expected::Failing;
use crate::output::{Output, RuntimeName};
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

/// The global of Node's own that a page crashed for want of. No polyfill of the loop supplies those.
pub fn needs_node(output: &Output) -> Option<&'static str> {
    const GLOBALS: [&str; 7] =
        ["require", "process", "Buffer", "global", "module", "__filename", "__dirname"];
    let errors = || output.lines.iter().filter(|line| line.starts_with("Uncaught "));
    let is_missed = |name: &&str| {
        errors().any(|line| line.ends_with(&format!("ReferenceError: {name} is not defined")))
    };
    let imports = errors().any(|line| line.contains("Cannot find module '"));
    GLOBALS.into_iter().find(is_missed).or(imports.then_some("modules"))
}
