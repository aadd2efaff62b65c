//! Short ways to explore a script.

use loopdiff::internals::explore::{self, Explorable, Exploration, Possibility, Unexplorable};
use loopdiff::internals::output::{Output, Product};
use loopdiff::internals::program::Program;
use loopdiff::internals::runtime::{self, Isolation, RunOptions, Runtime};
use std::time::Duration;

/// The timeout is far more than anything takes, even on a loaded machine.
pub const OPTIONS: RunOptions =
    RunOptions { timeout: Duration::from_secs(120), isolation: Isolation::Fork };

pub struct Node(pub Box<dyn Runtime>);

impl Node {
    pub fn new(major: u32) -> Self {
        Self(runtime::open(Product::node(major)).unwrap())
    }

    pub fn explore(&self, code: &str) -> Result<Exploration, Unexplorable> {
        explore::ordinary(&Program::script(code), &*self.0, OPTIONS)
    }

    /// Each output's lines with spaces between them, and whether the search ended.
    pub fn orders(&self, code: &str) -> (Vec<String>, bool) {
        let found = self.explore(code).unwrap();
        (found.set().iter().map(|output| output.lines.join(" ")).collect(), found.complete)
    }

    #[track_caller]
    pub fn prints_exactly(&self, code: &str, orders: &[&str]) {
        let (found, complete) = self.orders(code);
        assert_eq!((found.iter().map(String::as_str).collect(), complete), (orders.to_vec(), true));
    }

    pub fn judge(&self, code: &str, words: &str) -> Possibility {
        let output = Output::exited(words.split(' ').map(String::from).collect(), 0);
        let program = Program::script(code);
        Explorable::confined(&program, &*self.0, OPTIONS).unwrap().judge(&output).unwrap()
    }
}
