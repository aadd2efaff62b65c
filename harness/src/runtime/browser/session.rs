//! One running browser: its pool of tabs, and the course of a run in one of them.

use super::connection::{Connection, Event, died};
use super::engine::{Engine, Tab};
use super::page::{Page, Report};
use super::server::Server;
use crate::output::{Output, Stop};
use crate::program::Program;
use crate::runtime::process::{
    Core, Group, LONGEST_BOOT, Scratch, hosts_pages, members, uses_too_much_memory,
};
use crate::runtime::scripts::Scripts;
use crate::runtime::transcript::{Transcript, normalise};
use crate::runtime::{Fault, Isolation, Run, RunOptions};
use rustix::process::{Signal, kill_process};
use std::{
    path::Path,
    sync::{
        Mutex,
        atomic::{AtomicU64, Ordering},
        mpsc::RecvTimeoutError,
    },
    time::{Duration, Instant},
};

/// A page that says nothing for this long is taken to be asleep.
const DOZE: Duration = Duration::from_millis(10);
/// How often the browser's processes are weighed during a long run.
const WEIGHING: Duration = Duration::from_millis(200);
/// Old documents linger until a full collection, so a tab is retired after this many.
const PAGES_PER_TAB: usize = 250;

/// A browser process and the server that its pages come from.
pub struct Session {
    engine: &'static dyn Engine,
    connection: Connection,
    process: Group,
    server: Server,
    idle: Mutex<Vec<Tab>>,
    runs: AtomicU64,
    /// How many processes were killed for their size.
    evictions: AtomicU64,
    _scratch: Scratch,
}

impl Session {
    /// Starts the browser.
    pub fn start(engine: &'static dyn Engine, executable: &Path) -> Result<Self, Fault> {
        let (server, scratch, _core) = (Server::start()?, Scratch::new()?, Core::acquire());
        let started = engine.start(executable, server.address(), &scratch);
        let (process, connection) = started.map_err(|fault| {
            Fault(format!(
                "{} did not start: {fault}{}",
                executable.display(),
                scratch.last_words()
            ))
        })?;
        let (idle, runs, evictions) = Default::default();
        Ok(Self { engine, connection, process, server, idle, runs, evictions, _scratch: scratch })
    }

    /// Whether the browser still works.
    pub fn is_alive(&self) -> bool {
        self.connection.is_open()
    }

    /// Runs the program in a page of its own. A fault ends the session.
    pub fn run(&self, program: &Program, around: &Scripts, how: RunOptions) -> Result<Run, Fault> {
        self.try_run(program, around, how).inspect_err(|_| self.connection.abandon())
    }

    fn try_run(&self, program: &Program, around: &Scripts, how: RunOptions) -> Result<Run, Fault> {
        let run = self.runs.fetch_add(1, Ordering::Relaxed);
        let Page { html, mut files, can_be_swapped_in, spoils_the_tab } =
            Page::new(run, program, around);
        let core = Core::acquire();
        let mut tab = self.take_tab()?;

        // A swap keeps the tab's origin, which it has only once it has been to the server.
        let may_swap = how.isolation == Isolation::Fork && can_be_swapped_in && tab.pages > 0;
        let swapped = may_swap && self.engine.swap(&self.connection, &tab, &html)?;
        let origin = format!("http://{}", self.server.address());
        let path = format!("/{run}/");
        files.push((path.clone(), html));
        let _published = self.server.publish(files);
        if !swapped {
            // Unlike a browser's own command to navigate, this adds nothing to the tab's history.
            let navigate = format!("location.replace('{origin}{path}')");
            self.engine.evaluate(&self.connection, &tab, &navigate)?;
        }
        let (output, clean) = self.follow(run, &tab, core, how.timeout)?;

        tab.pages += 1;
        if clean && !spoils_the_tab && tab.pages < PAGES_PER_TAB {
            self.idle.lock().unwrap().push(tab);
        } else {
            self.close(&tab)?;
        }
        let output = normalise(output, &format!("{origin}/{run}"), &program.mask);
        Ok(Run { output, isolation: if swapped { Isolation::Fork } else { Isolation::Spawn } })
    }

    fn take_tab(&self) -> Result<Tab, Fault> {
        loop {
            let idle = self.idle.lock().unwrap().pop();
            match idle {
                // A tab that spoke or crashed after its page was done cannot be trusted.
                Some(tab) if tab.events.try_recv().is_ok() => self.close(&tab)?,
                Some(tab) => return Ok(tab),
                None => return self.engine.open_tab(&self.connection),
            }
        }
    }

    fn close(&self, tab: &Tab) -> Result<(), Fault> {
        self.connection.unsubscribe(&tab.id);
        self.engine.close_tab(&self.connection, tab)
    }

    /// Collects a page's lines until it ends, and says whether it left its tab clean.
    fn follow(
        &self,
        run: u64,
        tab: &Tab,
        core: Core,
        timeout: Duration,
    ) -> Result<(Output, bool), Fault> {
        let evictions = self.evictions.load(Ordering::Relaxed);
        self.await_start(run, tab)?;
        let started = Instant::now();
        let (mut core, mut weighed) = (Some(core), started);
        let mut transcript = Transcript::default();
        let stop = loop {
            let patience = if core.is_some() { DOZE } else { WEIGHING };
            match tab.events.recv_timeout(patience.min(timeout.saturating_sub(started.elapsed()))) {
                Ok(Event::Message(message)) => match Report::parse(run, &message) {
                    Some(Report::Lines(text)) => transcript.push_line(&text),
                    Some(Report::Click(x, y)) => self.engine.click(&self.connection, tab, x, y)?,
                    Some(Report::Stopped(why)) => break why,
                    Some(Report::Done { clean }) => return Ok((transcript.finish(Ok(0)), clean)),
                    Some(Report::Started) | None => {}
                },
                Ok(Event::Crashed) if self.evictions.load(Ordering::Relaxed) > evictions => {
                    break Stop::MemoryLimit;
                }
                Ok(Event::Crashed) => break Stop::Crash,
                Err(RecvTimeoutError::Timeout) => core = None,
                Err(RecvTimeoutError::Disconnected) => return Err(died()),
            }
            if transcript.is_full() {
                break Stop::OutputLimit;
            }
            if started.elapsed() >= timeout {
                break Stop::Timeout;
            }
            if weighed.elapsed() >= WEIGHING {
                self.evict_memory_hogs();
                (core, weighed) = (None, Instant::now());
            }
        };
        Ok((transcript.finish(Err(stop)), false))
    }

    /// Loading the page is the harness's work, so it does not count against the program's time.
    fn await_start(&self, run: u64, tab: &Tab) -> Result<(), Fault> {
        loop {
            match tab.events.recv_timeout(LONGEST_BOOT) {
                Ok(Event::Message(text)) if Report::parse(run, &text).is_some() => return Ok(()),
                Ok(Event::Message(_)) => {}
                Err(RecvTimeoutError::Disconnected) => return Err(died()),
                _ => return Err(Fault("the browser did not load the page".into())),
            }
        }
    }

    /// A heap limit would miss typed arrays. The tab of a killed process reports a crash.
    fn evict_memory_hogs(&self) {
        let hosts = members(self.process.leader()).filter(|&process| hosts_pages(process));
        for hog in hosts.filter(|&process| uses_too_much_memory(process)) {
            self.evictions.fetch_add(1, Ordering::Relaxed);
            // It may have ended by itself meanwhile.
            let _ = kill_process(hog, Signal::KILL);
        }
    }
}
