//! A first pass over YAML, for what `serde_yaml` does not offer: limits on nesting and on aliases,
//! and the line of each key.

use super::{BadFile, MAX_FILE_BYTES, Text};
use saphyr_parser::{Event, Parser};
use std::collections::HashMap;

/// How deeply YAML may nest.
const MAX_DEPTH: usize = 32;
/// How deep the keys whose lines are kept can be: `claims.0.holds.node10`.
const KEPT_DEPTH: usize = 4;
/// The longest key that can have a meaning.
const MAX_KEY_BYTES: usize = 100;

/// Where things are in a YAML text.
#[derive(Debug, Default)]
pub struct Outline {
    /// The line of each key and of each item that has keys, by its path, such as `claims.0.holds`.
    pub lines: HashMap<String, usize>,
    /// The line, column and length in characters of each key that has a capital letter.
    pub capitalised: Vec<(usize, usize, usize)>,
}

/// A list or a map that has begun and not ended.
struct Open {
    is_map: bool,
    /// How many nodes it has had; in a map, keys and values take turns.
    nodes: usize,
    key: String,
    anchor: usize,
    size_before: usize,
}

fn path_of(open: &[Open]) -> String {
    let name = |o: &Open| if o.is_map { o.key.clone() } else { (o.nodes - 1).to_string() };
    open.iter().map(name).collect::<Vec<_>>().join(".")
}

impl Outline {
    /// Scans up to the first syntax error, which is for `serde_yaml` to report.
    pub fn of(text: &Text) -> Result<Self, BadFile> {
        let too_deep = |line| {
            text.error_at(line, format!("nested deeper than the limit of {MAX_DEPTH} levels"))
        };
        let mut outline = Self::default();
        let mut open: Vec<Open> = Vec::new();
        let mut anchored_sizes = HashMap::new();
        let mut size = 0;
        for event in Parser::new_from_str(&text.content) {
            let (event, span) = match event {
                Ok(found) => found,
                Err(error) if error.info().contains("recursion limit") => {
                    return Err(too_deep(error.marker().line()));
                }
                Err(_) => break,
            };
            let line = span.start.line();
            let is_node = !matches!(event, Event::SequenceEnd | Event::MappingEnd);
            let is_key = open.last().is_some_and(|parent| parent.is_map && parent.nodes % 2 == 0);
            if let Some(parent) = open.last_mut().filter(|_| is_node) {
                parent.nodes += 1;
            }
            match event {
                Event::Scalar(value, _, anchor, _) => {
                    size += value.len() + 1;
                    anchored_sizes.insert(anchor, value.len() + 1);
                    if is_key && value.len() <= MAX_KEY_BYTES {
                        if value.contains(|c: char| c.is_ascii_uppercase()) {
                            let length = span.end.col().saturating_sub(span.start.col());
                            outline.capitalised.push((line, span.start.col(), length));
                        }
                        let depth = open.len();
                        open[depth - 1].key = value.to_ascii_lowercase();
                        if let Some(first) = outline.note(&open, line) {
                            let message = format!("duplicate key `{value}`, first on line {first}");
                            return Err(text.error_at(line, message).help("keep one of the two"));
                        }
                    }
                }
                Event::Alias(anchor) => size += anchored_sizes.get(&anchor).unwrap_or(&1),
                Event::SequenceStart(anchor, _) | Event::MappingStart(anchor, _) => {
                    let is_map = matches!(event, Event::MappingStart(..));
                    if is_map && open.last().is_some_and(|parent| !parent.is_map) {
                        outline.note(&open, line);
                    }
                    open.push(Open {
                        is_map,
                        nodes: 0,
                        key: String::new(),
                        anchor,
                        size_before: size,
                    });
                    size += 1;
                }
                Event::SequenceEnd | Event::MappingEnd => {
                    anchored_sizes.extend(open.pop().map(|o| (o.anchor, size - o.size_before)));
                }
                Event::DocumentStart(_) if size > 0 => {
                    return Err(text
                        .error_at(line, "a second YAML document starts here")
                        .help("give each its own file"));
                }
                _ => {}
            }
            if open.len() > MAX_DEPTH {
                return Err(too_deep(line));
            }
            if size > MAX_FILE_BYTES {
                let message =
                    format!("aliases expand to more than the limit of {} MB", MAX_FILE_BYTES >> 20);
                return Err(text.error_at(line, message));
            }
        }
        Ok(outline)
    }

    /// Keeps the line of the current node, and returns that of an earlier one with the same path.
    fn note(&mut self, open: &[Open], line: usize) -> Option<usize> {
        (open.len() <= KEPT_DEPTH).then(|| self.lines.insert(path_of(open), line)).flatten()
    }
}
