//! The commands, as a user runs them: on suites in temporary folders, with real runtimes.

mod add;
mod articles;
mod bisect;
mod bless;
mod check;
mod conformance;
mod explored;
mod files;
mod fuzz;
mod isolation;
mod limits;
mod loading;
mod manual;
mod report;
mod round_trip;
mod run;
mod sandbox;
mod sightings;
mod stalls;
mod stored;
mod trials;
mod verdicts;
