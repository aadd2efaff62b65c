//! Which names the real runtimes' objects have.
//!
//! `names.txt` is written by `harness/js/names/record.js`. Each line holds an object's path, some
//! runtimes, and the names that the object has on exactly those.

use crate::reference::Target;
use rustc_hash::FxHashMap;
use std::sync::{LazyLock, OnceLock};

/// A set of runtimes: bit 0 is Chrome, and bit N is Node N.
type Runtimes = u64;

#[derive(Default)]
struct Object {
    lines: Vec<&'static str>,
    /// Built on first use, because a program touches few objects.
    names: OnceLock<FxHashMap<&'static str, Runtimes>>,
}

static OBJECTS: LazyLock<FxHashMap<&str, Object>> = LazyLock::new(|| {
    let mut objects = FxHashMap::<_, Object>::default();
    for (path, line) in include_str!("names.txt").lines().filter_map(|line| line.split_once(' ')) {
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

/// Reads a list such as `10-12,14,chrome`.
fn parse_runtimes(list: &str) -> Runtimes {
    let bit = |runtime: &str| runtime.parse::<u32>().unwrap_or(0);
    let ranges = list.split(',').map(|range| range.split_once('-').unwrap_or((range, range)));
    ranges.flat_map(|(first, last)| bit(first)..=bit(last)).map(|bit| 1 << bit).sum()
}

fn includes(runtimes: Runtimes, target: Target) -> bool {
    runtimes >> target.node_major().unwrap_or(0) & 1 == 1
}

/// Whether the real object at `path` has `name`, as its own or inherited short of the language's
/// prototypes. The names of `require` are the built-in modules, and `node:` if that prefix works.
pub(in crate::reference) fn has(target: Target, path: &str, name: &str) -> bool {
    let runtimes = OBJECTS.get(path).and_then(|object| object.names().get(name));
    runtimes.is_some_and(|&runtimes| includes(runtimes, target))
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
    use crate::reference::NODE_MAJORS;

    fn majors_with(path: &str, name: &str) -> Vec<u32> {
        let node = |major| Target::Node { major, libuv: Libuv::bundled_with(major) };
        NODE_MAJORS.filter(|&major| has(node(major), path, name)).collect()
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
