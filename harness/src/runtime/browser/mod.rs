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

use super::identify::forget_browser;
use super::process::LONGEST_BOOT;
use super::{Fault, Info, Isolation, Run, RunOptions, Runtime, scripts::Scripts};
use crate::output::Product;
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
        let start = || {
            let path = &self.info.path;
            Session::start(self.engine, path).map(Arc::new).map_err(|why| {
                forget_browser(path);
                Fault(format!("{} did not start: {why}", path.display()))
            })
        };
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

    /// A further tab is opened only while the others' pages sleep.
    fn runs_per_core(&self) -> usize {
        self.engine.tabs_per_core()
    }

    fn failure_to_start(&self) -> Option<Fault> {
        self.session.lock().unwrap().as_ref()?.as_ref().err().cloned()
    }
}

/// If the product is a browser, has it show an empty page. One that gives its version may still
/// lack a sandbox or a library.
pub fn try_out(product: Product, info: Info) -> Result<(), String> {
    let engine: &dyn Engine = match product {
        Product::Chrome => &Chrome,
        Product::Firefox => &Firefox,
        _ => return Ok(()),
    };
    let session =
        Session::start(engine, &info.path).map_err(|why| format!("it did not start: {why}"))?;
    let how = RunOptions { timeout: LONGEST_BOOT, isolation: Isolation::Spawn };
    let run = session.run(&Program::default(), &Scripts::default(), how);
    match run.map_err(|why| format!("it cannot show a page: {why}"))?.output.stopped {
        Some(stop) => Err(format!("an empty page {stop} in it")),
        None => Ok(()),
    }
}
