//! The reference loop, and `explain` and `force`, which build on it.

mod agreement;
mod clocks;
mod explain;
mod files;
mod force;
mod generator;
mod io;
mod limits;
mod properties;
mod refusals;
mod rules;
mod sensitivity;
mod strays;
mod support;
mod traces;
