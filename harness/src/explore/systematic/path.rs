//! What one run's order depends on, and the ways in which it could have gone otherwise.

use super::zone::{Bound, earliest};
use rustc_hash::FxHashMap;

/// One of a run's readings.
pub struct Variable {
    /// Its point.
    pub key: String,
    /// What it was in this run.
    pub value: i64,
    /// For what the program's own clock showed, the reading of the loop's clock that it may lag.
    pub lags: Option<usize>,
}

/// The readings of a run, and the bounds within which they give its order.
#[derive(Default)]
pub struct Path {
    pub variables: Vec<Variable>,
    pub bounds: Vec<Bound>,
}

/// Another way to go on from some point of a path.
pub struct Branch {
    /// The entry of the journal, and the number of the decision within it.
    pub position: (usize, usize),
    /// How many of the path's variables and bounds come before it.
    pub prefix: (usize, usize),
    /// What must hold in place of the rest.
    pub bounds: Vec<Bound>,
    /// The job or descriptor that yields one more turn.
    pub yields: Option<String>,
    /// A digest of the callbacks so far, by which a run is known to have got here.
    pub history: u64,
    /// How many bytes had been printed.
    pub printed: usize,
}

impl Path {
    /// The readings that lead into the branch, and the points at which the program's clock lags.
    pub fn solve(&self, branch: &Branch) -> (Vec<(String, i64)>, Vec<String>) {
        let (variables, bounds) =
            (&self.variables[..branch.prefix.0], &self.bounds[..branch.prefix.1]);
        let values = earliest(variables.len(), &[bounds, &branch.bounds].concat());
        let (mut readings, mut lags) = (Vec::new(), Vec::new());
        for (Variable { key, lags: other, .. }, &value) in variables.iter().zip(&values).skip(1) {
            match other {
                None => readings.push((key.clone(), value)),
                Some(other) if value < values[*other] => lags.push(key.clone()),
                Some(_) => {}
            }
        }
        (readings, lags)
    }
}

/// The states from which the search has already gone on: for each history, how far apart its
/// instants could be.
#[derive(Default)]
pub struct Visited(FxHashMap<u64, Vec<Vec<i64>>>);

impl Visited {
    /// Adds a state, unless one that allows all that it does is there. True if it is new.
    pub fn insert(&mut self, history: u64, leads: Vec<i64>) -> bool {
        let known = self.0.entry(history).or_default();
        let covers = |wider: &Vec<i64>| {
            wider.len() == leads.len() && wider.iter().zip(&leads).all(|(wide, lead)| wide >= lead)
        };
        let is_new = !known.iter().any(covers);
        if is_new {
            known.push(leads);
        }
        is_new
    }
}
