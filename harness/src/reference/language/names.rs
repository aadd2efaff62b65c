//! Which names the real runtimes' objects have.
//!
//! `names.txt` is written by `harness/js/names/record.js`. Its first line lists the runtimes that were
//! asked. Each other line holds an object's path, some of them, and the names that the object has on
//! exactly those.

use crate::output::Version;
use crate::reference::Target;
use rustc_hash::FxHashMap;
use std::sync::{LazyLock, OnceLock};

const TABLE: &str = include_str!("names.txt");

/// A set of runtimes, with a bit for each in the table's first line.
type Runtimes = u128;

/// Those runtimes, oldest first. Chrome comes last, and has no version.
static RECORDED: LazyLock<Vec<Option<Version>>> = LazyLock::new(|| {
    TABLE.lines().next().unwrap_or_default().split(' ').map(Version::parse).collect()
});

#[derive(Default)]
struct Object {
    lines: Vec<&'static str>,
    /// Built on first use, because a program touches few objects.
    names: OnceLock<FxHashMap<&'static str, Runtimes>>,
}

static OBJECTS: LazyLock<FxHashMap<&str, Object>> = LazyLock::new(|| {
    let mut objects = FxHashMap::<_, Object>::default();
    for (path, line) in TABLE.lines().skip(1).filter_map(|line| line.split_once(' ')) {
        objects.entry(path).or_default().lines.push(line);
    }
    objects
});

impl Object {
    fn names(&self) -> &FxHashMap<&'static str, Runtimes> {
        self.names.get_or_init(|| {
            let groups = self.lines.iter().filter_map(|line| line.split_once(' '));
            let pairs = groups.flat_map(|(runtimes, names)| {
                let runtimes = parse_runtimes(runtimes);
                names.split(' ').map(move |name| (name, runtimes))
            });
            pairs.collect()
        })
    }
}

/// Reads a list such as `10.13.0-12.22.12,14.15.0,chrome`.
fn parse_runtimes(list: &str) -> Runtimes {
    let bit = |runtime| {
        let version = Version::parse(runtime);
        RECORDED.iter().position(|&recorded| recorded == version).unwrap_or_default()
    };
    let ranges = list.split(',').map(|range| range.split_once('-').unwrap_or((range, range)));
    ranges.flat_map(|(first, last)| bit(first)..=bit(last)).map(|bit| 1 << bit).sum()
}

/// The runtime's own record, or else those of the releases on either side of it.
fn witnesses(target: Target) -> Runtimes {
    let nodes = &RECORDED[..RECORDED.len() - 1];
    match target.release().map(|release| nodes.binary_search(&Some(release))) {
        None => 1 << nodes.len(),
        Some(Ok(own)) => 1 << own,
        Some(Err(next)) => 0b11 << next.saturating_sub(1),
    }
}

fn includes(runtimes: Runtimes, target: Target) -> bool {
    runtimes & witnesses(target) != 0
}

fn runtimes_with(path: &str, name: &str) -> Runtimes {
    OBJECTS.get(path).and_then(|object| object.names().get(name)).copied().unwrap_or_default()
}

/// Whether the real object at `path` may have `name`, as its own or inherited short of the language's
/// prototypes. The names of `require` are the built-in modules, and `node:` if that prefix works.
pub(in crate::reference) fn has(target: Target, path: &str, name: &str) -> bool {
    includes(runtimes_with(path, name), target)
}

/// Whether the name came or went between the two recorded releases around this one.
pub(in crate::reference) fn is_in_doubt(target: Target, path: &str, name: &str) -> bool {
    let witnesses = witnesses(target);
    ![0, witnesses].contains(&(runtimes_with(path, name) & witnesses))
}

/// Whether two runtimes are sure to have the same names.
pub(in crate::reference) fn are_alike(first: Target, second: Target) -> bool {
    let both = witnesses(first) | witnesses(second);
    let mut lists =
        OBJECTS.values().flat_map(|object| &object.lines).filter_map(|line| line.split(' ').next());
    first == second || lists.all(|list| [0, both].contains(&(parse_runtimes(list) & both)))
}

/// Every name that [`has`] affirms for `path`, in no particular order.
pub(in crate::reference) fn all(target: Target, path: &str) -> impl Iterator<Item = &'static str> {
    let names = OBJECTS.get(path).into_iter().flat_map(Object::names);
    names.filter(move |&(_, &runtimes)| includes(runtimes, target)).map(|(&name, _)| name)
}

/// Whether the object at `path` was recorded on any runtime.
pub(in crate::reference) fn knows(path: &str) -> bool {
    OBJECTS.contains_key(path)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::output::Libuv;
    use crate::reference::{NODE_MAJORS, NODE_RELEASES};

    fn node(release: Version) -> Target {
        Target::Node { release, libuv: Libuv(44) }
    }

    fn majors_with(path: &str, name: &str) -> Vec<u32> {
        let newest = NODE_MAJORS.zip(NODE_RELEASES.map(|(_, newest)| node(newest)));
        newest.filter(|&(_, node)| has(node, path, name)).map(|(major, _)| major).collect()
    }

    #[test]
    fn the_ends_of_each_major_are_recorded() {
        let mut ends = NODE_RELEASES.iter().flat_map(|&(oldest, newest)| [oldest, newest]);
        assert!(ends.all(|release| RECORDED.contains(&Some(release))));
    }

    #[test]
    fn a_name_that_came_between_two_records_is_in_doubt() {
        let (path, name) = ("require:events", "once");
        assert!(!has(node(Version(10, 15, 3)), path, name));
        assert!(is_in_doubt(node(Version(10, 15, 9)), path, name));
        assert!(
            has(node(Version(10, 16, 0)), path, name)
                && !is_in_doubt(node(Version(10, 16, 0)), path, name)
        );
    }

    #[test]
    fn names_arrive_with_their_versions() {
        assert_eq!(majors_with("global", "setImmediate"), Vec::from_iter(10..=26));
        assert_eq!(majors_with("global", "queueMicrotask"), Vec::from_iter(11..=26));
        assert_eq!(majors_with("require", "timers/promises"), Vec::from_iter(15..=26));
        assert!(majors_with("global", "scheduler").is_empty());
    }

    #[test]
    fn chrome_has_its_own_names() {
        assert!(has(Target::Chrome, "global", "addEventListener"));
        assert!(has(Target::Chrome, "HTMLElement", "click"));
        assert!(!has(Target::Chrome, "global", "setImmediate"));
        assert!(knows("net.Socket") && !knows("net.Sock"));
    }
}
