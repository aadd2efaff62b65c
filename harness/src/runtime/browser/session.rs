//! One running browser: its pool of tabs, and the course of a run in one of them.

use super::connection::{Connection, Event, died};
use super::engine::{Engine, Tab};
use super::page::{Coverage, Page, Report};
use super::server::{Published, Server};
use crate::output::{Output, Stop};
use crate::program::Program;
use crate::runtime::process::{
    Core, Group, LONGEST_BOOT, Scratch, hosts_pages, members, uses_too_much_memory,
};
use crate::runtime::scripts::Scripts;
use crate::runtime::transcript::{Location, Transcript, normalise};
use crate::runtime::{Fault, Isolation, Run, RunOptions};
use rustix::process::{Signal, kill_process};
use std::{
    collections::HashSet,
    fs,
    hash::{BuildHasher, RandomState},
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
/// A trapped program may have caught its error and be spinning, so its tab is given up after this.
const LONGEST_HANDOVER: Duration = Duration::from_secs(1);

/// How a page ended.
enum Ending {
    Ran(Output),
    Trapped,
}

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
    /// When the processes were last weighed, which serves every tab.
    weighed: Mutex<Instant>,
    /// The hashes of programs that have sprung a trap, so that their repeats start in a full page.
    trapped: Mutex<HashSet<u64>>,
    hasher: RandomState,
    _scratch: Scratch,
}

impl Session {
    /// Starts the browser.
    pub fn start(engine: &'static dyn Engine, executable: &Path) -> Result<Self, Fault> {
        let (server, scratch, _core) = (Server::start()?, Scratch::new()?, Core::acquire());
        let started = engine.start(executable, server.address(), &scratch);
        let (process, connection) = started.map_err(|fault| {
            let printed = fs::read_to_string(scratch.output_path()).unwrap_or_default();
            Fault(engine.diagnose(&printed).unwrap_or(format!("{fault}{}", scratch.last_words())))
        })?;
        Ok(Self {
            engine,
            connection,
            process,
            server,
            idle: Mutex::default(),
            runs: AtomicU64::default(),
            evictions: AtomicU64::default(),
            weighed: Mutex::new(Instant::now()),
            trapped: Mutex::default(),
            hasher: RandomState::new(),
            _scratch: scratch,
        })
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
        let hash = self.hasher.hash_one(&program.code);
        let is_known = self.trapped.lock().unwrap().contains(&hash);
        let mut coverage = if is_known { Coverage::Full } else { Coverage::Light };
        // The tab of a page that was trapped, which may still be running.
        let mut restless = None;
        loop {
            let run = self.next_run();
            let page = Page::new(run, program, around, coverage);
            let core = Core::acquire();
            let patience = if restless.is_some() { LONGEST_HANDOVER } else { LONGEST_BOOT };
            let mut tab = restless.take().map_or_else(|| self.take_tab(), Ok)?;
            let (isolation, _published) = self.show(run, page, &mut tab, how.isolation)?;
            if !self.starts_within(patience, run, &tab)? {
                if patience == LONGEST_BOOT {
                    return Err(Fault("the browser did not load the page".into()));
                }
                self.close(&tab)?;
                continue;
            }
            let (ending, clean) = self.follow(run, &tab, core, how.timeout)?;
            let location = self.location(tab.address.unwrap_or(run));
            // A click leaves the pointer over the page, and counts as the user's consent.
            let reusable = clean && !program.click && tab.pages < PAGES_PER_TAB;
            let kept = if reusable { Some(tab) } else { self.close(&tab).map(|()| None)? };
            match ending {
                Ending::Ran(output) => {
                    self.idle.lock().unwrap().extend(kept);
                    let output = normalise(output, &Location::of(&location), &program.mask);
                    return Ok(Run { output, isolation });
                }
                Ending::Trapped => {
                    self.trapped.lock().unwrap().insert(hash);
                    (coverage, restless) = (Coverage::Full, kept);
                }
            }
        }
    }

    /// A run's number is its page's address, which no other page should be able to guess. It has
    /// few enough bits for JavaScript.
    fn next_run(&self) -> u64 {
        self.hasher.hash_one(self.runs.fetch_add(1, Ordering::Relaxed)) >> 12
    }

    fn location(&self, run: u64) -> String {
        format!("http://{}/{run}", self.server.address())
    }

    /// Puts the page into the tab, and says how.
    fn show(
        &self,
        run: u64,
        page: Page,
        tab: &mut Tab,
        wanted: Isolation,
    ) -> Result<(Isolation, Option<Published<'_>>), Fault> {
        let Page { html, mut files, coverage } = page;
        tab.pages += 1;
        // A swap keeps the tab's origin, which it has only once it has been to the server. All that
        // tells a swapped document from a loaded one is behind a light page's traps.
        let may_swap =
            wanted == Isolation::Fork && coverage == Coverage::Light && tab.address.is_some();
        if may_swap && self.engine.swap(&self.connection, tab, &html)? {
            return Ok((Isolation::Fork, None));
        }
        files.push((format!("/{run}/"), html));
        let published = self.server.publish(files);
        tab.address = Some(run);
        // Unlike a browser's own command to navigate, this adds nothing to the tab's history.
        let navigate = format!("location.replace('{}/')", self.location(run));
        self.engine.evaluate(&self.connection, tab, &navigate)?;
        Ok((Isolation::Spawn, Some(published)))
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
    ) -> Result<(Ending, bool), Fault> {
        let evictions = self.evictions.load(Ordering::Relaxed);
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
                    Some(Report::Done { clean }) => {
                        return Ok((Ending::Ran(transcript.finish(Ok(0))), clean));
                    }
                    Some(Report::Trapped { clean }) => return Ok((Ending::Trapped, clean)),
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
        Ok((Ending::Ran(transcript.finish(Err(stop))), false))
    }

    /// Loading the page is the harness's work, so it does not count against the program's time.
    fn starts_within(&self, patience: Duration, run: u64, tab: &Tab) -> Result<bool, Fault> {
        let deadline = Instant::now() + patience;
        while let Some(left) = deadline.checked_duration_since(Instant::now()) {
            match tab.events.recv_timeout(left) {
                Ok(Event::Message(text)) if Report::parse(run, &text).is_some() => return Ok(true),
                Ok(Event::Message(_)) => {}
                Err(RecvTimeoutError::Disconnected) => return Err(died()),
                Ok(Event::Crashed) | Err(RecvTimeoutError::Timeout) => break,
            }
        }
        Ok(false)
    }

    /// A heap limit would miss typed arrays. The tab of a killed process reports a crash.
    fn evict_memory_hogs(&self) {
        let Some(mut weighed) = self.weighed.try_lock().ok().filter(|at| at.elapsed() >= WEIGHING)
        else {
            return;
        };
        *weighed = Instant::now();
        let hosts = members(self.process.leader()).filter(|&process| hosts_pages(process));
        for hog in hosts.filter(|&process| uses_too_much_memory(process)) {
            self.evictions.fetch_add(1, Ordering::Relaxed);
            // It may have ended by itself meanwhile.
            let _ = kill_process(hog, Signal::KILL);
        }
    }
}
