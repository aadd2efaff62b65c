//! The reference loop, and `explain` and `force`, which build on it.

mod clocks;
mod explain;
mod force;
mod hosts;
mod limits;
mod properties;
mod rules;
mod support;
