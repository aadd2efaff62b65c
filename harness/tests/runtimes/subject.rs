//! A real runtime with one kind of isolation, and the macro that repeats a test on several.

use loopdiff::internals::output::Output;
use loopdiff::internals::program::Program;
use loopdiff::internals::runtime::{self, Fault, Isolation, Run, RunOptions, Runtime};
use procfs_core::{FromRead, process::Stat};
use std::thread;
use std::time::{Duration, Instant};

/// Far more than anything takes, even on a loaded machine.
pub const AMPLE: Duration = Duration::from_secs(120);

/// Makes a test of each function for each of the subjects.
macro_rules! on {
    ($subjects:tt: $($test:ident),+ $(,)?) => { $(on!(@module $test $subjects);)+ };
    (@module $test:ident [$($subject:ident),+]) => { mod $test { $(on!(@test $test $subject);)+ } };
    (@test $test:ident firefox) => { on!(@function $test firefox #[ignore = "needs Firefox"]); };
    (@test $test:ident deno) => { on!(@function $test deno #[ignore = "needs Deno"]); };
    (@test $test:ident bun) => { on!(@function $test bun #[ignore = "needs Bun"]); };
    (@test $test:ident node16_fork) => { on!(@function $test node16_fork #[ignore = "needs Node 16"]); };
    (@test $test:ident node26_fork) => { on!(@function $test node26_fork #[ignore = "needs Node 26"]); };
    (@test $test:ident $subject:ident) => { on!(@function $test $subject); };
    (@function $test:ident $subject:ident $(#[$attribute:meta])?) => {
        #[test]
        $(#[$attribute])?
        fn $subject() {
            super::$test(&crate::subject::Subject::named(stringify!($subject)));
        }
    };
}

pub struct Subject {
    pub runtime: Box<dyn Runtime>,
    pub isolation: Isolation,
}

impl Subject {
    /// `node20` takes plain processes and `node20_fork` forks, where it can.
    pub fn named(name: &str) -> Self {
        let (product, isolation) = match name.strip_suffix("_fork") {
            Some(product) => (product, Isolation::Fork),
            None => (name, Isolation::Spawn),
        };
        let subject = Self { runtime: runtime::open(product.parse().unwrap()).unwrap(), isolation };
        if isolation == Isolation::Fork {
            // A tab's first page is always navigated to.
            subject.run("");
        }
        subject
    }

    pub fn attempt(&self, program: &Program, timeout: Duration) -> Result<Run, Fault> {
        self.runtime.run(program, RunOptions { timeout, isolation: self.isolation })
    }

    pub fn run_program(&self, program: &Program) -> Output {
        self.attempt(program, AMPLE).unwrap().output
    }

    pub fn run(&self, code: &str) -> Output {
        self.run_program(&Program::script(code))
    }

    /// Asserts that the script prints the lines and exits with 0.
    #[track_caller]
    pub fn prints(&self, code: &str, expected: &[&str]) {
        assert_eq!(self.run(code), Output::exited(lines(expected), 0), "{code}");
    }
}

pub fn lines(lines: &[&str]) -> Vec<String> {
    lines.iter().map(|&line| line.into()).collect()
}

/// Waits until `look` finds something.
#[track_caller]
pub fn eventually<T>(what: &str, mut look: impl FnMut() -> Option<T>) -> T {
    let started = Instant::now();
    loop {
        if let Some(found) = look() {
            return found;
        }
        assert!(started.elapsed() < AMPLE, "gave up waiting until {what}");
        thread::sleep(Duration::from_millis(10));
    }
}

pub fn stat_of(process: u32) -> Option<Stat> {
    Stat::from_file(format!("/proc/{process}/stat")).ok()
}

/// The parent of a process, unless the process has ended.
pub fn parent_of(process: u32) -> Option<u32> {
    stat_of(process).filter(|stat| stat.state != 'Z').map(|stat| stat.ppid.cast_unsigned())
}
