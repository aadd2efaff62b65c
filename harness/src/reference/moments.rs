//! The places in a run at which time can pass, and when a schedule passes them.

use super::effect::{Action, Callback};
use super::run::Event;
use super::time::{MS, Micros};
use super::trace::Lines;
use rustc_hash::FxHashSet;

/// A place that a run passes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Place {
    /// The program starts a timer, on this line.
    TimerStart(Option<u32>),
    /// The program has printed a line.
    Print,
    /// The main script has returned.
    ScriptEnd,
    /// The callback of a timer or an immediate has returned; it was queued on this line.
    CallbackEnd(Option<u32>),
    /// The clock is read.
    Reading,
    /// The loop wakes from a sleep.
    Waking,
}

/// A place, and the earliest time at which a schedule lets the run pass it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Moment {
    /// Where the run is.
    pub place: Place,
    /// Milliseconds since the program started.
    pub time: f64,
}

pub(super) fn of(journal: &[(Event, Micros)], lines: &Lines) -> Vec<Moment> {
    let mut scheduled = FxHashSet::<Callback>::default();
    let mut running = Action::Main;
    let mut moments = Vec::new();
    for &(event, time) in journal {
        let place = match event {
            Event::Began(Action::Answer(_), _) => continue,
            Event::Began(action, _) => {
                running = action;
                continue;
            }
            Event::QueuedImmediate(callback) => {
                scheduled.insert(callback);
                continue;
            }
            Event::StartingTimer(callback) => {
                scheduled.insert(callback);
                Place::TimerStart(lines.get(&callback).copied())
            }
            Event::Ended => match running {
                Action::Main => Place::ScriptEnd,
                Action::Call(callback) if scheduled.contains(&callback) => {
                    Place::CallbackEnd(lines.get(&callback).copied())
                }
                _ => continue,
            },
            Event::Printed => Place::Print,
            Event::Read => Place::Reading,
            Event::Woke => Place::Waking,
        };
        moments.push(Moment { place, time: time as f64 / MS as f64 });
    }
    moments
}
