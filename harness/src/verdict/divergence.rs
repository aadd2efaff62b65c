//! Which runtimes agree, and in what way the others differ.

use crate::output::{Output, RuntimeName, Trace, same_set};
use crate::program::is_built_in;
use crate::results::{Difference, DifferenceKind, Group, Parting, PrintedLine};
use std::collections::BTreeSet;

/// Groups runtimes by equal sets, keeping their order.
pub fn group(sets: impl IntoIterator<Item = (RuntimeName, Vec<Output>)>) -> Vec<Group> {
    let mut groups: Vec<Group> = Vec::new();
    for (runtime, outputs) in sets {
        match groups.iter_mut().find(|group| same_set(&group.outputs, &outputs)) {
            Some(group) => group.runtimes.push(runtime),
            None => groups.push(Group { runtimes: vec![runtime], outputs, races: Vec::new() }),
        }
    }
    groups
}

/// How two unequal sets differ, without the causes.
pub fn difference(
    first: (&RuntimeName, &[Output]),
    second: (&RuntimeName, &[Output]),
) -> Difference {
    let members = BTreeSet::from_iter(first.1);
    Difference {
        first: first.0.clone(),
        second: second.0.clone(),
        overlap: second.1.iter().any(|output| members.contains(output)),
        kind: kind(first.1, second.1),
        rules_tried: false,
        causes: Vec::new(),
        parting: None,
    }
}

/// The first line at which two traces print differently, if there is one.
pub fn parting(traces: [&Trace; 2]) -> Option<Parting> {
    let [first, second] = traces.map(|trace| &trace.output.lines);
    let index =
        (0..first.len().max(second.len())).find(|&index| first.get(index) != second.get(index))?;
    let side = |trace: &Trace| {
        let mut printers =
            trace.steps.iter().flat_map(|step| step.printed.iter().map(|_| &step.ran));
        let text = trace.output.lines.get(index)?.clone();
        Some(PrintedLine { text, printed_by: printers.nth(index).cloned() })
    };
    Some(Parting { line: index + 1, sides: traces.map(side) })
}

fn kind(first: &[Output], second: &[Output]) -> DifferenceKind {
    if lacks(first) != lacks(second) {
        DifferenceKind::MissingApi
    } else if endings(first) != endings(second) {
        DifferenceKind::Ending
    } else if contents(first) == contents(second) {
        DifferenceKind::Order
    } else {
        DifferenceKind::Text
    }
}

/// The errors in a set that speak of something absent.
pub fn lacks(set: &[Output]) -> BTreeSet<&String> {
    const SIGNS: [&str; 4] =
        [" is not defined", " is not a function", " is not a constructor", "Cannot find module"];
    let shows_lack = |line: &&String| {
        *line == "Uncaught SyntaxError"
            || (line.starts_with("Uncaught ") && SIGNS.iter().any(|sign| line.contains(sign)))
    };
    set.iter().flat_map(|output| &output.lines).filter(shows_lack).collect()
}

/// The module that every one of the outputs crashes for want of. One of Node's own is an API that
/// a runtime may lack, and does not count.
pub fn missing_module<'a>(mut outputs: impl Iterator<Item = &'a Output>) -> Option<&'a str> {
    let missed_by = |output: &'a Output| {
        let mut crashes = output.lines.iter().filter(|line| line.starts_with("Uncaught "));
        let complaint = crashes.find_map(|line| {
            line.split_once("Cannot find module '").or(line.split_once("Cannot find package '"))
        });
        Some(complaint?.1.split('\'').next()?).filter(|name| !is_built_in(name))
    };
    let name = missed_by(outputs.next()?)?;
    outputs.all(|output| missed_by(output).is_some()).then_some(name)
}

fn endings(set: &[Output]) -> BTreeSet<String> {
    set.iter().map(super::ending).collect()
}

/// What each output prints, whatever the order.
fn contents(set: &[Output]) -> BTreeSet<Vec<&String>> {
    let sorted = set.iter().map(|output| {
        let mut lines = Vec::from_iter(&output.lines);
        lines.sort();
        lines
    });
    sorted.collect()
}
