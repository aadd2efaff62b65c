//! Which releases have a profile, and what sets one release apart from the next besides the rules.

use crate::output::{Libuv, Version};
use std::ops::Range;

/// The oldest and the newest verified release of each Node major. Older ones have no profile, and
/// newer ones get that of the newest.
pub const NODE_RELEASES: [(Version, Version); 17] = [
    (Version(10, 13, 0), Version(10, 24, 1)),
    (Version(11, 14, 0), Version(11, 15, 0)),
    (Version(12, 13, 0), Version(12, 22, 12)),
    (Version(13, 13, 0), Version(13, 14, 0)),
    (Version(14, 15, 0), Version(14, 21, 3)),
    (Version(15, 14, 0), Version(15, 14, 0)),
    (Version(16, 13, 0), Version(16, 20, 2)),
    (Version(17, 7, 2), Version(17, 9, 1)),
    (Version(18, 0, 0), Version(18, 20, 8)),
    (Version(19, 0, 0), Version(19, 8, 1)),
    (Version(20, 0, 0), Version(20, 20, 2)),
    (Version(21, 0, 0), Version(21, 7, 3)),
    (Version(22, 0, 0), Version(22, 24, 0)),
    (Version(23, 0, 0), Version(23, 11, 1)),
    (Version(24, 0, 0), Version(24, 24, 1)),
    (Version(25, 0, 0), Version(25, 9, 0)),
    (Version(26, 0, 0), Version(26, 15, 1)),
];

/// The oldest Chrome that was verified. Older ones floor and clamp their timers otherwise.
pub const OLDEST_CHROME: u32 = 156;

/// The libuv of the official builds, from each release at which that changes a rule.
const BUNDLED: &[(Version, u32)] = &[
    (Version(10, 0, 0), 34),
    (Version(14, 18, 0), 42),
    (Version(15, 0, 0), 41),
    (Version(16, 7, 0), 43),
    (Version(18, 13, 0), 44),
    (Version(18, 18, 0), 46),
    (Version(18, 18, 1), 44),
    (Version(19, 0, 0), 43),
    (Version(19, 1, 0), 44),
    (Version(20, 3, 0), 45),
    (Version(20, 4, 0), 46),
    (Version(21, 7, 0), 48),
    (Version(22, 12, 0), 51),
    (Version(23, 0, 0), 48),
    (Version(23, 1, 0), 51),
    (Version(24, 16, 0), 52),
    (Version(25, 0, 0), 51),
    (Version(26, 0, 0), 52),
];

pub(super) fn bundled_libuv(release: Version) -> Libuv {
    Libuv(BUNDLED.iter().rfind(|&&(first, _)| first <= release).map_or(0, |&(_, minor)| minor))
}

/// Whether file calls may go through io_uring in place of the thread pool: libuv 1.45 to 1.48 send
/// them there, and Node turned that off in 20.11.1 and 21.6.2.
pub(super) fn may_use_io_uring(release: Version, libuv: Libuv) -> bool {
    let turned_off = if release.0 == 21 { Version(21, 6, 2) } else { Version(20, 11, 1) };
    (45..=48).contains(&libuv.0) && release < turned_off
}

/// Something that holds for some ranges of releases.
pub(super) struct Trait {
    pub name: &'static str,
    ranges: &'static [Range<Version>],
}

impl Trait {
    pub fn holds_for(&self, release: Version) -> bool {
        self.ranges.iter().any(|range| range.contains(&release))
    }
}

/// The first release of a minor version.
pub(super) const fn v(major: u32, minor: u32) -> Version {
    Version(major, minor, 0)
}

const LATER: Version = v(u32::MAX, 0);

const fn during(name: &'static str, ranges: &'static [Range<Version>]) -> Trait {
    Trait { name, ranges }
}

/// What some releases do in a way that is not modelled. There the reference declines it, by this name.
pub(super) const GAPS: &[Trait] = &[
    during("an ES module as the entry", &[v(12, 0)..v(12, 22), v(13, 0)..v(14, 0)]),
    during(
        "a failing module beside pending jobs",
        &[v(16, 0)..v(16, 18), v(18, 0)..v(18, 20), v(19, 0)..v(20, 3), v(22, 0)..v(22, 6)],
    ),
    during(
        "an unsettled top-level await beside an exit listener",
        &[v(22, 0)..v(22, 17), v(23, 0)..v(23, 11)],
    ),
    during(
        "require of an ES module",
        &[v(10, 0)..v(20, 19), v(21, 0)..v(22, 14), v(23, 0)..v(23, 6)],
    ),
    during("import()", &[v(10, 0)..v(12, 22), v(13, 0)..v(14, 0)]),
    during("a missing export in a cycle of require", &[v(14, 0)..LATER]),
    during("fs.promises", &[v(10, 0)..v(10, 17)]),
    during("a handled throw in a tick", &[v(10, 0)..v(10, 17)]),
    during("an error event that is no Error", &[v(10, 0)..v(10, 17)]),
    during("printing a class", &[v(12, 0)..v(12, 19), v(13, 0)..v(14, 0)]),
    during("printing a list that is no plain array", &[v(12, 0)..v(12, 16)]),
    during("printing a typed array of BigInts", &[v(10, 0)..v(11, 0)]),
    during("the message for a bad argument", &[v(12, 0)..v(12, 16)]),
    during("a throw() that ends a yield*", &[v(12, 0)..v(14, 0)]),
    during("a signal for an event or a timer", &[v(15, 0)..v(16, 0)]),
    during("an aborted HTTP message", &[v(15, 0)..v(16, 0)]),
    during("an error in a listener of a port or an EventTarget", &[v(14, 0)..v(16, 0)]),
    during("an unhandled rejection's warning", &[v(10, 0)..v(10, 16)]),
    during("resolving a path that ends in a slash", &[v(23, 0)..v(23, 1)]),
    during("printing an object without a prototype", &[v(10, 0)..v(10, 15)]),
    during("writeHead twice", &[v(10, 0)..v(20, 0)]),
    during("a value that cannot be cloned", &[v(10, 0)..v(17, 0)]),
    during("cloning an error", &[v(10, 0)..v(14, 0)]),
    during("loose equality of NaN", &[v(10, 0)..v(14, 0)]),
    during("ties in an unstable sort", &[v(10, 0)..v(11, 0)]),
    during("an invalid regular expression", &[v(10, 0)..v(17, 0)]),
    during("a line end in a RegExp", &[v(10, 0)..v(12, 0)]),
    during("the d flag in a RegExp", &[v(10, 0)..v(16, 0)]),
    during("the v flag in a RegExp", &[v(10, 0)..v(20, 0)]),
    during("modifiers or a repeated name in a RegExp", &[v(10, 0)..v(23, 0)]),
    during(
        "the net module",
        &[v(10, 0)..v(10, 16), v(12, 0)..v(12, 17), v(19, 0)..v(19, 8), v(20, 0)..v(20, 12)],
    ),
    during(
        "the http module",
        &[
            v(14, 0)..v(14, 18),
            v(22, 20)..v(22, 24),
            v(24, 17)..v(24, 24),
            v(26, 1)..v(26, 6),
            v(26, 7)..v(26, 11),
            v(26, 12)..v(26, 15),
        ],
    ),
];

/// How a release finds a package's files, and what changes a text or a value and no order.
pub(super) const WORDINGS: &[Trait] = &[
    during("it ignores exports", &[v(10, 0)..v(12, 17)]),
    during("it ignores module-sync", &[v(10, 0)..v(20, 19), v(21, 0)..v(22, 12)]),
    during("an assertion has a diff property", &[v(22, 19)..v(23, 0), v(24, 6)..LATER]),
    during(
        "an assertion adds its diff to a given message",
        &[v(20, 19)..v(21, 0), v(22, 10)..LATER],
    ),
    during("an aggregate error prints its errors", &[v(16, 17)..v(17, 0), v(18, 6)..LATER]),
    during("a failed Sync call has its code first", &[v(20, 9)..LATER]),
    during("a failed fs promise has frames", &[v(20, 14)..v(21, 0), v(21, 7)..LATER]),
    during("a failed fs promise of one trip has frames", &[Version(26, 15, 1)..LATER]),
    during("a write calls back with null", &[v(19, 8)..LATER]),
];
