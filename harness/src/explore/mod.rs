//! Finds the orders that a real Node can take, by running it under one schedule after another.

mod greedy;
mod judge;
mod program;
mod random;
mod search;
mod shrink;
mod systematic;
mod trace;

pub use crate::runtime::control::{Delay, Schedule};
pub use judge::Possibility;
pub use program::{Explorable, Unexplorable};
pub use random::command_plan;
#[cfg(feature = "internals")]
pub use search::Exploration;
pub use search::{Explored, Limits, ordinary};
pub use shrink::{shrink, shrink_stall};

use crate::runtime::control::{Observation, Plan};

/// Chooses the schedules of a search.
trait Strategy {
    /// The plan for the next run, or none if there is nothing to try until more has been learnt.
    fn next_plan(&mut self) -> Option<Plan>;

    /// Learns from the run of the oldest plan that it has not heard of yet. False if that run took
    /// longer somewhere than the search allows, so that its output does not count.
    fn learn(&mut self, plan: &Plan, observation: &Observation) -> bool;
}
