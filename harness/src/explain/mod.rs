//! Why a program prints what it does: the schedule behind each line, and the rules that separate runtimes.

mod causes;
mod controlled;
mod departure;
mod saw;
mod schedules;

pub use causes::{causes, causes_of_sets, usual_causes};
pub use controlled::traced;
pub use departure::causes_of_output;
pub use saw::{Sighting, rules_that_allow, saw};
pub use schedules::schedules;
