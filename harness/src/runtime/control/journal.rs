//! What the controller saw in one run, in the order in which it happened.

use super::{Delay, Schedule};
use serde::{Deserialize, Serialize};

/// The place in the user's code that something comes from.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize, Serialize)]
pub struct Site {
    /// The API that was called, such as `fs.stat`.
    pub what: String,
    /// The user's file and line, or a package's if none of the user's was on the stack.
    pub at: String,
    /// The file and line that made the call, if that is in a package that the user's line called.
    pub via: Option<String>,
}

/// What a reading of the clock is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Role {
    /// libuv's, right after a poll.
    Wake,
    /// Any other of libuv's or Node's, which starts a timer or finds those that are due.
    Loop,
    /// The submission of a job.
    Job,
    /// The program's own.
    Program,
}

/// A point at which the clock may have moved. Times are in milliseconds.
#[derive(Clone, Debug, Deserialize)]
pub struct Reading {
    /// The point.
    pub key: String,
    /// What it is for.
    pub role: Role,
    /// The time since the program began.
    pub at: i64,
    /// How long the program has busy-waited since the reading before.
    pub spent: i64,
    /// The least that its computing since then takes.
    pub least: i64,
    /// The most that its computing and its first uses since then take.
    pub slow: i64,
    /// Whether it has computed for long since then.
    pub is_heavy: bool,
}

/// One test's result.
#[derive(Clone, Debug, Deserialize)]
pub struct TestResult {
    /// Its title, after those of its suites.
    pub name: String,
    /// Its file, from the command's folder.
    pub file: Option<String>,
    /// Whether it passed.
    pub passed: bool,
    /// Why it failed.
    pub message: Option<String>,
}

/// What the tracer saw happen to a callback.
#[derive(Clone, Debug, Deserialize)]
pub struct Step {
    /// What happened.
    pub event: StepEvent,
    /// The callback's resource.
    pub id: u64,
    /// Milliseconds since the program began.
    pub at: i64,
    /// The kind of resource, as `async_hooks` names it.
    #[serde(rename = "type", default)]
    pub kind: String,
    /// The innermost of the user's lines that was on the stack.
    pub line: Option<u32>,
    /// Its file, unless that is the entry.
    pub file: Option<String>,
    /// The package, or Node's own function, that queued it.
    pub by: Option<String>,
    /// Node's function that the program called.
    pub api: Option<String>,
    /// A timer's delay.
    pub ms: Option<f64>,
    /// Whether it is an interval.
    #[serde(default)]
    pub repeats: bool,
}

/// The events in the life of a callback.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[allow(missing_docs, reason = "the names say it")]
pub enum StepEvent {
    Queued,
    Enter,
    Leave,
    /// A promise was resolved or rejected.
    Settled,
    /// The loop had nothing left to do.
    Drained,
}

/// One thing that happened. A `key` is that of a point, and times are in milliseconds.
#[derive(Clone, Debug, Deserialize)]
#[serde(tag = "is", rename_all = "kebab-case")]
#[allow(missing_docs, reason = "each variant's comment covers its fields")]
pub enum Entry {
    /// A Node process or worker began its program.
    Party,
    /// A Node of this version is about to.
    Node {
        version: String,
    },
    /// One of them started a process.
    Child,
    /// An occasion for a departure, `at` a time on the clock that all parties share.
    Point {
        key: String,
        at: i64,
    },
    /// A departure from the calm schedule.
    Delay {
        key: String,
        ms: u32,
        turns: u32,
        site: Option<Site>,
    },
    /// A delayed job came back, `after` the job from that site.
    Late {
        key: String,
        after: Option<Site>,
    },
    /// Something took part that no schedule decides.
    Outsider {
        what: String,
    },
    /// The program drew numbers that follow from the schedule's seed.
    Seeded,
    /// The program did what a fork cannot.
    Unforkable,
    /// A confined program was kept from doing this.
    Refused {
        what: String,
    },
    /// The run can never finish.
    Hang,
    /// A handle of that kind kept such a run alive.
    Stuck {
        on: String,
        site: Option<Site>,
    },
    Test(TestResult),
    Step(Step),

    Reading(Reading),
    /// The program's own clock showed `at`.
    Shown {
        key: String,
        at: i64,
    },
    /// A timer was started, at the reading that Node knows as `start`.
    Timer {
        id: u32,
        ms: i64,
        start: i64,
        repeats: bool,
        reads_per_list: bool,
    },
    /// Node looked at a timer to see if it is due, or else ran an immediate.
    Callback {
        timer: Option<u32>,
    },
    /// A job was submitted that takes at `most` so long on an idle machine.
    Job {
        key: String,
        most: i64,
    },
    /// A job computed for long, so it takes at `least` so long, and at `most` so much longer.
    HeavyJob {
        key: String,
        least: i64,
        most: i64,
    },
    /// The loop's thread used the file system, before a conflicting job if `is_taken`.
    Touch {
        key: String,
        is_taken: bool,
    },
    /// The loop polled, without waiting if `is_busy`, after it had busy-waited for `spent`.
    Poll {
        is_busy: bool,
        spent: i64,
    },
    /// A finished job could be handed back. It `is_asked` unless it could wait no longer, and the
    /// loop `is_busy` if it has something else to do.
    Offer {
        key: String,
        is_asked: bool,
        is_taken: bool,
        is_busy: bool,
    },
    /// The same for a ready descriptor, in a poll that may also hand back a batch of jobs.
    Ready {
        key: String,
        is_asked: bool,
        is_taken: bool,
        has_batch: bool,
    },
    /// The poll slept for its whole timeout, which `is_fresh` unless libuv counted it from its cached time.
    Slept {
        ms: i64,
        is_fresh: bool,
    },
    /// The rest of the readings, timers and polls is left out.
    Overflow,
}

/// The entries, each with how many bytes had been printed by then, where that is known.
#[derive(Clone, Debug, Default)]
pub struct Journal(pub Vec<(Entry, usize)>);

impl Journal {
    /// Reads lines of JSON. A process that was killed may have left part of one.
    pub(super) fn parse(text: &[u8]) -> Self {
        #[derive(Deserialize)]
        struct Line {
            #[serde(flatten)]
            entry: Entry,
            #[serde(default)]
            printed: usize,
        }
        let lines = text.split(|&byte| byte == b'\n').flat_map(serde_json::from_slice::<Line>);
        Self(lines.map(|line| (line.entry, line.printed)).collect())
    }

    /// The entries alone.
    pub fn entries(&self) -> impl DoubleEndedIterator<Item = &Entry> {
        self.0.iter().map(|(entry, _)| entry)
    }

    /// Whether any Node came under control.
    pub fn has_party(&self) -> bool {
        self.entries().any(|entry| matches!(entry, Entry::Party))
    }

    /// The version of the last Node to start, which is the one that a launcher such as npm leads to.
    pub fn node_version(&self) -> Option<&str> {
        self.entries().rev().find_map(|entry| match entry {
            Entry::Node { version } => Some(version.as_str()),
            _ => None,
        })
    }

    /// Whether the run was ended because it could never finish.
    pub fn hangs(&self) -> bool {
        self.entries().any(|entry| matches!(entry, Entry::Hang))
    }

    /// What took part that no schedule decides, each once.
    pub fn outsiders(&self) -> Vec<String> {
        let all = self.entries().filter_map(|entry| match entry {
            Entry::Outsider { what } => Some(what.clone()),
            _ => None,
        });
        std::collections::BTreeSet::from_iter(all).into_iter().collect()
    }

    /// The departures, each once, with how many bytes had been printed before it.
    pub fn delays(&self) -> Vec<(Delay, usize)> {
        let mut places = rustc_hash::FxHashMap::default();
        let mut delays = Vec::new();
        for (entry, printed) in &self.0 {
            if let Entry::Delay { key, ms, turns, .. } = entry {
                let delay = (Delay { key: key.clone(), ms: *ms, turns: *turns }, *printed);
                match *places.entry(key).or_insert(delays.len()) {
                    place if place < delays.len() => delays[place] = delay,
                    _ => delays.push(delay),
                }
            }
        }
        delays
    }

    /// The schedule that repeats the run, given the one that its plan began with.
    pub fn schedule(&self, planned: &Schedule) -> Schedule {
        let delays = self.delays().into_iter().map(|(delay, _)| delay).collect();
        Schedule { delays, ..*planned }
    }
}
