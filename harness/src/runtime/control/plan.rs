//! What is asked of one run under control. `harness/control/plan.rs` and `control.js` read it.

use crate::text::joined;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use std::fmt;

/// How one run of a real Node departs from the calm schedule, in which nothing is late.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Schedule {
    /// How many milliseconds the process may stall beyond an idle machine's jitter; 0 if ordinary.
    pub stall_ms: u32,
    /// The seed of `Math.random`.
    #[serde(default)]
    pub seed: u32,
    /// The departures.
    #[serde(default)]
    pub delays: Vec<Delay>,
}

/// One departure from the calm schedule.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Delay {
    /// The point at which it happens: its kind, where it is counted, and its number there.
    pub key: String,
    /// How many milliseconds pass there.
    #[serde(default)]
    pub ms: u32,
    /// How often it lets something else go first.
    #[serde(default)]
    pub turns: u32,
}

/// What a point delays: `clock`, `lag`, `spin`, `timer`, `ready`, `boot`, `pause`, `overtake`, or a job's call.
pub fn kind_of(key: &str) -> &str {
    key.split(' ').next().unwrap_or_default()
}

impl Delay {
    /// The test file or main script, in the schedule of a command.
    pub fn scope(&self) -> Option<&str> {
        Some(self.key.split_once(' ')?.1.split_once(" > ")?.0)
    }

    /// Whether it delays something that the test of that name started, in the schedule of a command.
    pub fn is_of_test(&self, name: &str) -> bool {
        self.key.contains(&format!(" > {name} > "))
    }
}

/// Where a debugger can attach.
#[derive(Clone, Copy, Debug)]
pub struct Debugging {
    /// The port on loopback.
    pub port: u16,
    /// Whether the process waits for the debugger before it goes on.
    pub waits: bool,
}

/// A schedule, and what else the controller is to do.
#[derive(Clone, Debug, Default)]
pub struct Plan {
    /// What to delay.
    pub schedule: Schedule,
    /// Seeds random delays at the points that the schedule leaves alone.
    pub dice: Option<u64>,
    /// Which of every so many jobs and events of a test gets the whole stall, and how many that is.
    pub sweep: Option<(u32, u32)>,
    /// What some readings of the clock are to be, in milliseconds since the program began.
    pub readings: Vec<(String, i64)>,
    /// How many milliseconds the date is off.
    pub shift_ms: u64,
    /// Whether the program is kept from other hosts, and from writing outside its folder.
    pub is_confined: bool,
    /// Whether the journal tells of every reading, timer and poll.
    pub is_verbose: bool,
    /// Whether the journal tells of every point.
    pub lists_points: bool,
    /// Whether long computations take virtual time.
    pub weighs_work: bool,
    /// Whether the journal gives the source line of each delay, through any source maps.
    pub names_sites: bool,
    /// Whether the journal tells of every callback that is queued and run.
    pub traces: bool,
    /// Whether the journal tells of every test's result.
    pub reports_tests: bool,
    /// The one test file that a known runner is to run, from the command's folder.
    pub only_file: Option<String>,
    /// Where a debugger can attach.
    pub debugging: Option<Debugging>,
}

impl Plan {
    /// Just follows the schedule.
    pub fn replaying(schedule: &Schedule) -> Self {
        Self { schedule: schedule.clone(), ..Self::default() }
    }
}

impl fmt::Display for Plan {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Schedule { stall_ms, seed, delays } = &self.schedule;
        writeln!(f, "stall\t{stall_ms}\nseed\t{seed}\nshift\t{}", self.shift_ms)?;
        // A saved schedule is the user's to edit, and must not add settings of its own.
        let delays: Vec<_> =
            delays.iter().filter(|it| !it.key.contains(['\t', '\n', '\r'])).collect();
        for Delay { key, ms, turns } in &delays {
            writeln!(f, "delay\t{key}\t{ms}\t{turns}")?;
        }
        self.readings.iter().try_for_each(|(key, ms)| writeln!(f, "reading\t{key}\t{ms}"))?;
        self.dice.iter().try_for_each(|dice| writeln!(f, "dice\t{dice}"))?;
        self.sweep.iter().try_for_each(|(which, of)| writeln!(f, "sweep\t{which}\t{of}"))?;
        if let Some(file) = self.only_file.as_ref().filter(|file| !file.contains('\n')) {
            writeln!(f, "only-file\t{file}")?;
        }
        if let Some(Debugging { port, .. }) = self.debugging {
            let scopes = joined(delays.iter().filter_map(|delay| delay.scope()), "\t");
            writeln!(f, "debugged\t{port}\nscopes\t{scopes}")?;
        }
        let switches = [
            ("verbose", self.is_verbose),
            ("lists-points", self.lists_points),
            ("weighs-work", self.weighs_work),
            ("names-sites", self.names_sites),
            ("reports-tests", self.reports_tests),
            ("awaits-debugger", self.debugging.is_some_and(|debugging| debugging.waits)),
        ];
        switches.iter().filter(|(_, is_on)| *is_on).try_for_each(|(name, _)| writeln!(f, "{name}"))
    }
}
