//! Real browsers: one process, shared between runs, with a pool of tabs.

mod chrome;
mod connection;
mod engine;
mod firefox;
mod page;
mod server;
mod session;

pub use chrome::Chrome;
pub use firefox::Firefox;

use super::{Fault, Info, Run, RunOptions, Runtime, scripts::Scripts};
use crate::program::Program;
use engine::Engine;
use session::Session;
use std::sync::{Arc, Mutex};

/// One browser binary.
pub struct Browser {
    engine: &'static dyn Engine,
    info: Info,
    scripts: Scripts,
    /// A browser that failed to start is not tried again for every run.
    session: Mutex<Option<Result<Arc<Session>, Fault>>>,
}

impl Browser {
    /// Starts nothing yet.
    pub fn new(engine: &'static dyn Engine, info: Info, scripts: Scripts) -> Self {
        Self { engine, info, scripts, session: Mutex::default() }
    }

    /// The running browser, started on first use and after one has died.
    fn session(&self) -> Result<Arc<Session>, Fault> {
        let mut session = self.session.lock().unwrap();
        session.take_if(|started| started.as_ref().is_ok_and(|session| !session.is_alive()));
        let start = || Session::start(self.engine, &self.info.path).map(Arc::new);
        session.get_or_insert_with(start).clone()
    }
}

impl Runtime for Browser {
    fn info(&self) -> &Info {
        &self.info
    }

    fn run(&self, program: &Program, options: RunOptions) -> Result<Run, Fault> {
        self.session()?.run(program, &self.scripts, options)
    }

    fn runs_per_core(&self) -> usize {
        2
    }

    fn failure_to_start(&self) -> Option<Fault> {
        self.session.lock().unwrap().as_ref()?.as_ref().err().cloned()
    }
}
