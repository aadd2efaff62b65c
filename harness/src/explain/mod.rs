//! Why a program prints what it does: the schedule behind each line, and the rules that separate runtimes.

mod causes;
mod schedules;

pub use causes::{Cause, causes, usual_causes};
pub use schedules::{Explained, Explanation, schedules};
