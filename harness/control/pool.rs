//! A party's thread-pool jobs: when each runs, and when it is handed back.
//!
//! Under the calm schedule a poll runs all jobs in the order of their submission, and hands them
//! back in that order. A file call that is delayed also runs late, so that two can race.

use crate::choice::{Bounds, Hold, Site, label};
use crate::clock::{Role, most_with, weight};
use crate::jobs::Kind;
use crate::libuv::{self, Callback, Loop, Request, Task};
use crate::neighbours;
use crate::party::{self, Party};
use crate::plan::Delay;
use crate::system::{self, CLOCK_THREAD_CPUTIME, Event, MS, real_time};
use std::ffi::c_int;
use std::rc::Rc;
use std::sync::mpsc::{Receiver, Sender, channel};
use std::{thread, time::Duration};

/// The most that a job other than a file call takes on an idle machine, unless it computes for long.
const LONGEST_WORK_MS: i64 = 10;

struct Job {
    request: Request,
    hold: Hold,
    site: Option<Rc<Site>>,
    stage: Stage,
    /// Whether the running poll may hand it back.
    is_polled: bool,
}

enum Stage {
    Queued,
    /// It waits for something outside our control, on a thread of its own.
    Blocked(Runner),
    Finished,
}

/// A thread that runs jobs which may block, and answers with the processor time that each took.
struct Runner {
    id: i64,
    tasks: Sender<Task>,
    answers: Receiver<i64>,
}

impl Runner {
    fn start() -> Self {
        let ((tasks, inbox), (outbox, answers)) = (channel::<Task>(), channel());
        let serve = move || {
            let _ = outbox.send(system::thread_id().into());
            for task in inbox {
                let before = real_time(CLOCK_THREAD_CPUTIME);
                task.run();
                let _ = outbox.send(real_time(CLOCK_THREAD_CPUTIME) - before);
            }
        };
        system::without_signals(|| thread::Builder::new().stack_size(8 << 20).spawn(serve))
            .expect("a thread starts");
        Self { id: answers.recv().expect("it says its id"), tasks, answers }
    }

    /// The answer, unless the job is found asleep time after time.
    fn await_answer(&self) -> Option<i64> {
        let mut naps = 0;
        while naps < 5 {
            if let Ok(nanos) = self.answers.recv_timeout(Duration::from_millis(1)) {
                return Some(nanos);
            }
            let is_running = neighbours::is_running(std::process::id().into(), self.id);
            naps = if is_running { 0 } else { naps + 1 };
        }
        self.answers.try_recv().ok()
    }
}

#[derive(Default)]
pub struct Pool {
    jobs: Vec<Job>,
    idle: Option<Runner>,
    /// How many threads libuv would have, once it has started them.
    size: Option<usize>,
    /// The callback with which the loop is about to begin a batch.
    announced: Option<(Callback, Option<Rc<Site>>)>,
    /// The site of the latest job to be handed back.
    latest: Option<Rc<Site>>,
}

impl Pool {
    pub fn holds(&mut self) -> impl Iterator<Item = &mut Hold> {
        self.jobs.iter_mut().map(|job| &mut job.hold)
    }

    /// When a sleeping loop must wake for a job that is held back.
    pub fn due(&self, now: i64) -> Option<i64> {
        self.jobs.iter().map(|job| job.hold.due()).filter(|&due| due > now).min()
    }

    pub fn has_batch(&self) -> bool {
        self.announced.is_some()
    }

    pub fn is_blocked(&self) -> bool {
        self.jobs.iter().any(|job| matches!(job.stage, Stage::Blocked(_)))
    }

    /// A job can start only while fewer jobs before it are unfinished than the pool has threads.
    fn within_reach(&self) -> usize {
        self.jobs.len().min(self.size.unwrap_or(0))
    }

    fn drop_cancelled(&mut self) {
        self.jobs.retain(|job| !matches!(job.stage, Stage::Queued) || !job.request.is_cancelled());
    }
}

impl Party {
    /// Takes the job that libuv is submitting. False if it is left to libuv's own threads.
    pub fn submit(&mut self, site: Option<Rc<Site>>) -> bool {
        let is_main = self.turns.seat.thread.get() == self.turns.seat.process.get();
        let own = self.event_loop.or_else(|| is_main.then(Loop::main));
        let is_ours = |event_loop| own.map_or(event_loop != Loop::NONE, |own| own == event_loop);
        let Some(request) = Request::take(is_ours) else { return false };
        self.pool.size.get_or_insert_with(|| {
            let size = std::env::var("UV_THREADPOOL_SIZE").map(|size| size.parse().unwrap_or(0));
            size.unwrap_or(4).clamp(1, 1024)
        });
        if self.has_booted {
            self.tick(Role::Job);
        }
        let site = site.or_else(|| self.running.clone());
        self.clock.mark = site.clone();
        if request.kind == Kind::WORK && !system::can_peek() {
            self.run.note_outsider("a job of unknown kind, as process_vm_readv is denied");
        }
        let is_file_call = request.kind.is_file_call();
        let most = if is_file_call { libuv::longest_file_call() } else { LONGEST_WORK_MS };
        let bounds = Bounds { ms: most, can_stall: true, can_yield: true };
        let point = self.point(request.kind.0, site.clone(), bounds);
        // A replay weighs nothing, and knows a long job by its delay.
        let delay = point.as_ref().and_then(|point| point.delay);
        let is_weighed = !is_file_call && !self.run.plan.weighs_work;
        let more = delay.filter(|_| is_weighed).map_or(0, |delay| most_with(delay.ms));
        let hold = Hold::new(point, self.clock.now, most + more + self.run.plan.stall);
        self.detail("job", format_args!(",\"key\":{},\"most\":{most}", hold.key()));
        self.pool.jobs.push(Job { request, hold, site, stage: Stage::Queued, is_polled: false });
        true
    }

    /// Runs the jobs that are not delayed, as the pool would have by now.
    pub fn run_jobs(&mut self) {
        self.pool.drop_cancelled();
        let mut free_threads = self.pool.size.unwrap_or(0);
        for index in 0..self.pool.jobs.len() {
            let job = &self.pool.jobs[index];
            if free_threads > 0 && (!job.hold.is_delayed() || job.request.kind == Kind::WORK) {
                self.run_job(index);
            }
            let is_finished = matches!(self.pool.jobs[index].stage, Stage::Finished);
            free_threads = free_threads.saturating_sub(usize::from(!is_finished));
        }
    }

    /// True once the job has finished.
    fn run_job(&mut self, index: usize) -> bool {
        let job = &mut self.pool.jobs[index];
        if matches!(job.stage, Stage::Queued) && job.request.kind.writes_content() {
            crate::stamps::note_change(self.run);
        }
        let (runner, answer) = match std::mem::replace(&mut job.stage, Stage::Finished) {
            Stage::Finished => return true,
            Stage::Queued if !job.request.may_block() => {
                let task = job.request.start();
                self.unweighed(|party| party.turns.keeping_turn(|| task.run()));
                return true;
            }
            Stage::Queued => {
                let runner = self.pool.idle.take().unwrap_or_else(Runner::start);
                runner.tasks.send(job.request.start()).expect("the runner lives");
                let answer = self.turns.keeping_turn(|| runner.await_answer());
                if answer.is_none() {
                    self.run.note_outsider(&format!("a {} that blocks", job.request.kind.0));
                }
                (runner, answer)
            }
            Stage::Blocked(runner) => {
                let answer = runner.answers.try_recv().ok();
                (runner, answer)
            }
        };
        let Some(nanos) = answer else {
            job.stage = Stage::Blocked(runner);
            return false;
        };
        self.pool.idle = Some(runner);
        if let Some(weight) = weight(nanos / MS) {
            self.weigh_job(index, weight);
        }
        true
    }

    fn weigh_job(&mut self, index: usize, (least, most): (i64, i64)) {
        let hold = &mut self.pool.jobs[index].hold;
        if let Some(point) = hold.point.as_ref().filter(|_| self.run.plan.weighs_work) {
            let delay = point.delay.unwrap_or_default();
            hold.not_before += (least - delay.ms).max(0);
            hold.limit += most;
            self.chooser.record(point, Delay { ms: least.max(delay.ms), ..delay });
        }
        let key = hold.key().to_string();
        let (least, most) = if self.run.plan.weighs_work { (least, most) } else { (0, 0) };
        self.detail("heavy-job", format_args!(",\"key\":{key},\"least\":{least},\"most\":{most}"));
    }

    /// The loop's own thread is about to use the file system, which a waiting job may do first.
    pub fn touch_files(&mut self, changes: bool) {
        let conflicts = |job: &&Job| {
            let kind = job.request.kind;
            matches!(job.stage, Stage::Queued)
                && kind.is_file_call()
                && (changes || !kind.only_reads())
        };
        let Some(site) = self.pool.jobs.iter().find(conflicts).map(|job| job.site.clone()) else {
            return;
        };
        let bounds = Bounds { ms: 0, can_stall: false, can_yield: true };
        let hold = Hold::new(self.point("overtake", site, bounds), self.clock.now, 0);
        let is_taken = !hold.is_delayed();
        self.detail("touch", format_args!(",\"key\":{},\"is_taken\":{is_taken}", hold.key()));
        if hold.is_delayed() {
            self.run_jobs();
        }
    }

    /// Begins a batch of callbacks if some job is to be handed back now.
    pub fn announce_batch(&mut self, epoll: c_int) {
        if self.pool.announced.is_none() && !self.pool.jobs.is_empty() {
            self.run_jobs();
            for job in &mut self.pool.jobs {
                job.is_polled = job.request.event_loop().epoll() == epoll;
            }
            self.pool.announced = self.next_callback();
            self.pool.announced.iter().for_each(|(callback, _)| callback.announce());
        }
    }

    fn next_callback(&mut self) -> Option<(Callback, Option<Rc<Site>>)> {
        self.pool.drop_cancelled();
        let now = self.clock.now;
        for index in 0..self.pool.within_reach() {
            let job = &mut self.pool.jobs[index];
            if !job.is_polled || job.hold.due() > now {
                continue;
            }
            // One that has yielded and is due again has waited for as long as it may.
            let is_asked = !job.hold.has_yielded && !matches!(job.stage, Stage::Blocked(_));
            let is_taken = !is_asked || !job.hold.yields();
            if !is_taken {
                job.hold.limit = job.hold.limit.max(now + 1);
            }
            let (key, is_busy) = (job.hold.key().to_string(), job.request.event_loop().is_busy());
            self.sockets.is_stirring |= is_busy;
            let epoll = job.request.event_loop().epoll();
            let is_busy = is_busy
                || !self.run.plan.keys_by_site
                    && system::ready_events(epoll, &mut [Event::default(); 64]) > 0;
            let members = format_args!(
                ",\"key\":{key},\"is_asked\":{is_asked},\"is_taken\":{is_taken},\"is_busy\":{is_busy}"
            );
            if !is_taken || self.run_job(index) {
                self.detail("offer", members);
            }
            if is_taken && matches!(self.pool.jobs[index].stage, Stage::Finished) {
                let job = self.pool.jobs.remove(index);
                if job.hold.is_delayed() {
                    let after = label(&self.pool.latest);
                    self.run.note("late", format_args!(",\"key\":{key},\"after\":{after}"));
                }
                self.pool.latest = job.site.clone();
                self.forget_latest_unless_overtaking();
                return Some((job.request.finish(), job.site));
            }
        }
        None
    }

    /// Only a job that comes back while a delayed one waits has overtaken anything.
    fn forget_latest_unless_overtaking(&mut self) {
        if !self.pool.jobs.iter().any(|job| job.hold.is_delayed()) {
            self.pool.latest = None;
        }
    }
}

/// Calls the callbacks of one batch. Which comes next is decided after each.
pub fn serve_batch() {
    let mut next = party::with(|party| party.pool.announced.take()).flatten();
    while let Some((callback, site)) = next {
        party::with(|party| party.running = site);
        callback.call();
        next = party::with(|party| {
            party.running = None;
            party.stir();
            party.next_callback()
        })
        .flatten();
    }
}
