//! Which lines of a set can swap, and why.

use crate::output::{Output, Step, Trace};
use crate::results::{PrintedLine, Race};
use std::collections::{BTreeMap, BTreeSet, HashMap};

/// From this many outputs on, a set is easier to read as the lines that swap.
pub const MANY_OUTPUTS: usize = 4;
/// Beyond this many moving lines, the pairs say no more than the outputs do.
const MAX_MOVING_LINES: usize = 40;

/// A line, and how many like it came before it.
type Occurrence<'a> = (&'a str, usize);

fn occurrences<'a>(
    lines: impl Iterator<Item = &'a String>,
) -> impl Iterator<Item = Occurrence<'a>> {
    let mut earlier = HashMap::new();
    lines.map(move |line| {
        (line.as_str(), *earlier.entry(line).and_modify(|count| *count += 1).or_default())
    })
}

/// The pairs of lines that come in both orders, grouped by cause. `trace` is that of any of the outputs.
pub fn races(outputs: &[Output], trace: Option<&Trace>) -> Vec<Race> {
    let places: Vec<HashMap<_, _>> = outputs
        .iter()
        .map(|output| occurrences(output.lines.iter()).zip(0usize..).collect())
        .collect();
    let Some(first) = outputs.first() else { return Vec::new() };
    let moves = |line: &Occurrence| places.iter().any(|it| it.get(line) != places[0].get(line));
    let moving: Vec<_> =
        occurrences(first.lines.iter()).filter(moves).take(MAX_MOVING_LINES + 1).collect();
    if moving.len() > MAX_MOVING_LINES {
        return Vec::new();
    }
    let steps = trace.iter().flat_map(|trace| &trace.steps);
    let printers = steps.clone().flat_map(|step| step.printed.iter().map(move |_| step));
    let printers: HashMap<_, _> =
        occurrences(steps.flat_map(|step| &step.printed)).zip(printers).collect();
    // A line in the middle stays in its place when its neighbours swap around it.
    let all: Vec<_> = occurrences(first.lines.iter()).collect();
    let mut by_cause: BTreeMap<_, BTreeSet<_>> = BTreeMap::new();
    for (line, (other_place, other)) in
        moving.iter().flat_map(|line| all.iter().enumerate().map(move |it| (line, it)))
    {
        let is_before = |it: &HashMap<Occurrence, usize>| Some(it.get(line)? < it.get(other)?);
        if places.iter().filter_map(is_before).any(|found| Some(found) != is_before(&places[0])) {
            let why = printers.get(line).zip(printers.get(other)).map(|(a, b)| cause(a, b));
            let place = places[0][line];
            by_cause
                .entry(why)
                .or_default()
                .insert([place.min(other_place), place.max(other_place)]);
        }
    }
    let race = |(why, pairs): (Option<&str>, BTreeSet<[usize; 2]>)| {
        let involved = Vec::from_iter(BTreeSet::from_iter(pairs.iter().flatten().copied()));
        let line = |&place: &usize| PrintedLine {
            text: all[place].0.into(),
            printed_by: printers.get(&all[place]).map(|step| step.ran.clone()),
        };
        Race {
            why: why.map(String::from),
            lines: involved.iter().map(line).collect(),
            pairs: pairs
                .iter()
                .map(|pair| pair.map(|place| involved.partition_point(|it| *it < place)))
                .collect(),
        }
    };
    by_cause.into_iter().map(race).collect()
}

fn cause(first: &Step, second: &Step) -> &'static str {
    let is_in = |phases: &[&str]| {
        [first, second].iter().filter(|it| phases.contains(&it.phase.as_str())).count()
    };
    match (
        is_in(&["poll", "close"]),
        is_in(&["timers"]),
        is_in(&["frame", "idle"]),
        is_in(&["task"]),
    ) {
        (2, ..) => "either piece of I/O may finish first",
        (1, ..) => "the I/O may or may not have finished when the loop polls",
        (_, 1.., ..) => "a timer may or may not be due when the loop reads the clock",
        (.., 1.., _) => "the browser chooses when a frame or an idle period comes",
        (.., 1..) => "either task may be ready first",
        _ => "each follows an earlier callback, and those race",
    }
}
