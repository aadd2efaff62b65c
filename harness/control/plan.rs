//! What the harness asks of one run. `src/runtime/control/plan.rs` writes the file: one setting on
//! each line, with tabs between its name and its values.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

/// How much later than under the calm schedule something happens.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Delay {
    pub ms: i64,
    /// How often it lets something else go first.
    pub turns: i64,
}

#[derive(Default)]
pub struct Plan {
    /// Seeds `Math.random`.
    pub seed: u64,
    /// Seeds random delays, if there are to be any.
    pub dice: Option<u64>,
    /// Which of every so many jobs and events of a test gets the whole stall, and how many that is.
    pub sweep: Option<(u64, u64)>,
    /// How many milliseconds longer than on an idle machine anything may take.
    pub stall: i64,
    /// How far the date is from the real one, in milliseconds. It also changes the time since the
    /// start and the fractions of readings, so that a program that prints any of them is found out.
    pub shift: i64,
    /// The delays, by the keys of their points.
    pub delays: BTreeMap<String, Delay>,
    /// What some readings of the clock are to be, in milliseconds since the program began.
    pub readings: BTreeMap<String, i64>,
    /// The only paths that may be written to, if there are any. Other hosts are then out of reach.
    pub confinement: Vec<PathBuf>,
    /// For how many virtual milliseconds a run may go on with nothing but timers.
    pub endless_after: i64,
    /// Whether points are known by the source lines that lead to them, and not by counting.
    pub keys_by_site: bool,
    /// Whether the journal tells of every reading and poll.
    pub is_verbose: bool,
    /// Whether the journal tells of every point.
    pub lists_points: bool,
    /// Whether long computations take virtual time.
    pub weighs_work: bool,
    /// Whether a debugger may hold a process still.
    pub is_debugged: bool,
}

impl Plan {
    pub fn read(path: &Path) -> Option<Self> {
        let mut plan = Self::default();
        for line in std::fs::read_to_string(path).ok()?.lines() {
            match *line.split('\t').collect::<Vec<_>>() {
                ["seed", seed] => plan.seed = seed.parse().ok()?,
                ["dice", dice] => plan.dice = dice.parse().ok(),
                ["sweep", which, of] => plan.sweep = which.parse().ok().zip(of.parse().ok()),
                ["stall", ms] => plan.stall = ms.parse().ok()?,
                ["shift", ms] => plan.shift = ms.parse().ok()?,
                ["delay", key, ms, turns] => {
                    let delay = Delay { ms: ms.parse().ok()?, turns: turns.parse().ok()? };
                    plan.delays.insert(key.into(), delay);
                }
                ["reading", key, ms] => _ = plan.readings.insert(key.into(), ms.parse().ok()?),
                ["confinement", folder] => plan.confinement.push(folder.into()),
                ["endless-after", ms] => plan.endless_after = ms.parse().ok()?,
                ["keys-by-site"] => plan.keys_by_site = true,
                ["verbose"] => plan.is_verbose = true,
                ["lists-points"] => plan.lists_points = true,
                ["weighs-work"] => plan.weighs_work = true,
                ["debugged", _] => plan.is_debugged = true,
                // The rest is for `control.js`.
                _ => {}
            }
        }
        Some(plan)
    }
}
