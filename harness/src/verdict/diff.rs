//! Line diffs.

use crate::output::Output;
use similar::{Algorithm, DiffOp, capture_diff_slices_deadline, diff_ratio};
use std::time::{Duration, Instant};

/// After this long a diff of two floods settles for a coarser answer.
const PATIENCE: Duration = Duration::from_millis(200);

/// One row of a side-by-side diff. A side is absent where only the other has a line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Row<'a> {
    /// The line of the first output.
    pub left: Option<&'a str>,
    /// The line of the second output.
    pub right: Option<&'a str>,
}

fn operations(left: &Output, right: &Output) -> Vec<DiffOp> {
    let deadline = Some(Instant::now() + PATIENCE);
    capture_diff_slices_deadline(Algorithm::Myers, &left.lines, &right.lines, deadline)
}

/// The lines of two outputs, with equal ones on one row.
pub fn diff<'a>(left: &'a Output, right: &'a Output) -> Vec<Row<'a>> {
    let mut rows = Vec::new();
    for (_, old, new) in operations(left, right).iter().map(DiffOp::as_tag_tuple) {
        let (old, new) = (&left.lines[old], &right.lines[new]);
        rows.extend((0..old.len().max(new.len())).map(|index| Row {
            left: old.get(index).map(String::as_str),
            right: new.get(index).map(String::as_str),
        }));
    }
    rows
}

/// The member of a set that is most like `output`; the earliest of equals.
///
/// # Panics
/// If the set is empty.
pub fn nearest<'a>(set: &'a [Output], output: &Output) -> &'a Output {
    let likeness = |member: &Output| {
        diff_ratio(&operations(member, output), member.lines.len(), output.lines.len())
    };
    let scored = set.iter().rev().map(|member: &Output| (likeness(member), member));
    scored.max_by(|a, b| a.0.total_cmp(&b.0)).expect("a set has at least one output").1
}

/// How a run ended, such as `exit 1` or `timed out`.
pub fn ending(output: &Output) -> String {
    match (output.stopped, output.exit) {
        (Some(why), _) => why.to_string(),
        (None, Some(code)) => format!("exit {code}"),
        (None, None) => "stopped".into(),
    }
}
