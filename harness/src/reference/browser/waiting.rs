//! What comes from outside the task queues, at a time of the browser's choosing: frames, idle
//! periods and network responses.

use super::BrowserLoop;
use crate::reference::effect::{Callback, Effect};
use crate::reference::run::{EventLoop, Flow, Phase, Run};
use crate::reference::time::{Instant, MS, Micros};
use std::collections::VecDeque;

const FRAME_PERIOD: Micros = 16_600;

/// How long something keeps a page with nothing to do waiting: at most on an idle machine, and typically.
type Delay = (Micros, Micros);
/// A page's first frame waits for its first paint; a later one comes at once, unless it follows another.
const FRAME_WHILE_LOADING: Delay = (2 * FRAME_PERIOD, 6 * MS);
const FRAME_AFTER_REST: Delay = (2 * FRAME_PERIOD, 300);
const FRAME_AFTER_FRAME: Delay = (2 * FRAME_PERIOD, 14 * MS);
/// An idle callback that another one queues waits for the next idle period.
const IDLE_WHILE_LOADING: Delay = (40 * MS, 7 * MS);
const IDLE_AFTER_TASK: Delay = (60 * MS, 200);
const IDLE_AFTER_IDLE: Delay = (60 * MS, 50 * MS);
const PARSER: Delay = (0, 0);
const RESPONSE: Delay = (50 * MS, 4 * MS);

#[derive(Clone, Copy, Debug)]
enum Source {
    Frame,
    Idle,
    Response(usize),
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Waiting {
    frame_callbacks: VecDeque<Callback>,
    /// What is left of the running frame's callbacks.
    frame_batch: VecDeque<Callback>,
    layout_callbacks: Vec<Callback>,
    frame_requested: Option<(Instant, Delay)>,
    /// The display cannot start the next frame before this.
    next_beat: Option<Instant>,
    idle_callbacks: VecDeque<Callback>,
    idle_requested: Option<(Instant, Delay)>,
    responses: Vec<(Callback, Instant, Delay)>,
}

impl Waiting {
    pub fn is_empty(&self) -> bool {
        self.frame_requested.is_none() && self.idle_requested.is_none() && self.responses.is_empty()
    }

    pub fn instants(&mut self, visit: &mut dyn FnMut(&mut Instant)) {
        let requests =
            self.frame_requested.iter_mut().chain(&mut self.idle_requested).map(|(since, _)| since);
        let responses = self.responses.iter_mut().map(|(_, since, _)| since);
        requests.chain(responses).chain(&mut self.next_beat).for_each(visit);
    }

    pub fn add(&mut self, effect: &Effect, run: &mut Run) -> Flow {
        let now = run.time.settle()?;
        match *effect {
            Effect::Frame(callback) => self.frame_callbacks.push_back(callback),
            Effect::Layout(callback) => self.layout_callbacks.push(callback),
            Effect::Idle(callback) => self.idle_callbacks.push_back(callback),
            Effect::Request { callback, trips: 0 } => self.responses.push((callback, now, PARSER)),
            Effect::Request { callback, .. } => self.responses.push((callback, now, RESPONSE)),
            _ => {}
        }
        let (frame, idle) = match run.phase {
            Phase::Script => (FRAME_WHILE_LOADING, IDLE_WHILE_LOADING),
            Phase::Frame => (FRAME_AFTER_FRAME, IDLE_AFTER_TASK),
            Phase::Idle => (FRAME_AFTER_REST, IDLE_AFTER_IDLE),
            _ => (FRAME_AFTER_REST, IDLE_AFTER_TASK),
        };
        self.frame_requested.get_or_insert((now, frame));
        self.idle_requested.get_or_insert((now, idle));
        self.drop_needless_requests();
        Ok(())
    }

    pub fn cancel(&mut self, callback: Callback) {
        for queue in [&mut self.frame_callbacks, &mut self.frame_batch, &mut self.idle_callbacks] {
            queue.retain(|&queued| queued != callback);
        }
        self.responses.retain(|&(queued, ..)| queued != callback);
        self.drop_needless_requests();
    }

    fn drop_needless_requests(&mut self) {
        self.frame_requested
            .take_if(|_| self.frame_callbacks.is_empty() && self.layout_callbacks.is_empty());
        self.idle_requested.take_if(|_| self.idle_callbacks.is_empty());
    }

    /// Each source that has something, since when it has, and its delay.
    fn sources(&self) -> Vec<(Source, Instant, Delay)> {
        let frame = self.frame_requested.map(|(since, delay)| (Source::Frame, since, delay));
        let idle = self.idle_requested.map(|(since, delay)| (Source::Idle, since, delay));
        let responses = self.responses.iter().enumerate();
        let responses =
            responses.map(|(index, &(_, since, delay))| (Source::Response(index), since, delay));
        responses.chain(frame).chain(idle).collect()
    }

    fn not_before(&self, source: Source) -> Option<Instant> {
        self.next_beat.filter(|_| matches!(source, Source::Frame))
    }
}

impl BrowserLoop {
    /// Lets a frame or a response go before the ready tasks. False if none does.
    pub(super) fn interrupt(&mut self, run: &mut Run) -> Flow<bool> {
        let now = run.time.now();
        let mut sources = self.waiting.sources();
        sources.retain(|(source, ..)| !matches!(source, Source::Idle));
        if sources.is_empty() {
            return Ok(false);
        }
        let timeline = &run.time.timeline;
        let weights = sources.iter().map(|&(source, since, (_, typical))| {
            let can = self.waiting.not_before(source).is_none_or(|beat| timeline.allows(beat, now));
            let is_due = timeline.allows(since + typical, now);
            can.then_some(if typical == 0 {
                600
            } else if is_due {
                40
            } else {
                1
            })
        });
        let weights: Vec<_> = [Some(60)].into_iter().chain(weights).collect();
        let Some(index) = run.time.choose(weights)?.checked_sub(1) else { return Ok(false) };
        let source = sources[index].0;
        if let Some(beat) = self.waiting.not_before(source) {
            run.time.timeline.require(beat, now)?;
        }
        self.serve(source, run).map(|()| true)
    }

    /// Sleeps until the next delayed task is due or a source has its turn.
    pub(super) fn wait_for_work(&mut self, run: &mut Run) -> Flow {
        let now = run.time.now();
        let alarm = self.tasks.next_delayed(run)?.map(|(_, deadline)| deadline);
        let sources = self.waiting.sources();
        let mut latest = Vec::new();
        for &(_, since, (most, _)) in &sources {
            // A source that long tasks have held up gets its time anew.
            latest.push(if run.time.is_by(now, since + most)? { since + most } else { now + most });
        }

        let typical: Vec<_> =
            sources.iter().map(|&(_, since, (_, typical))| since + typical).chain(alarm).collect();
        let is_first =
            |&own: &Instant| typical.iter().all(|&other| run.time.timeline.allows(own, other));
        let weights: Vec<_> =
            typical.iter().map(|own| Some(if is_first(own) { 12 } else { 1 })).collect();
        let choice = run.time.choose(weights)?;
        let Some(&(source, ..)) = sources.get(choice) else {
            let before: Vec<_> = alarm.into_iter().chain(latest).collect();
            let woken = run.time.sleep(alarm.as_slice(), &before)?;
            self.tasks.move_ready_delayed_tasks(woken, run)?;
            return self.run_task(run);
        };
        latest.swap(0, choice);
        latest.extend(alarm);
        run.time.timeline.aim(typical[choice]);
        run.time.sleep(self.waiting.not_before(source).as_slice(), &latest)?;
        self.serve(source, run)
    }

    fn serve(&mut self, source: Source, run: &mut Run) -> Flow {
        let callback = match source {
            Source::Frame => return self.run_frame(run),
            Source::Response(index) => Some(self.waiting.responses.remove(index).0),
            Source::Idle => {
                run.phase = Phase::Idle;
                let callback = self.waiting.idle_callbacks.pop_front();
                self.waiting.idle_requested = Some((run.time.now(), IDLE_AFTER_TASK));
                self.waiting.drop_needless_requests();
                callback
            }
        };
        callback.map_or(Ok(()), |callback| self.call(callback, run).map(drop))
    }

    /// `BeginMainFrame`: `ServiceScriptedAnimations`, and then the resize observers.
    fn run_frame(&mut self, run: &mut Run) -> Flow {
        run.phase = Phase::Frame;
        // A frame belongs to a beat of the display at most one period before it was requested.
        if let Some((requested, _)) = self.waiting.frame_requested.take() {
            self.waiting.next_beat = Some(match self.waiting.next_beat {
                Some(beat) => run.time.later(requested, beat + FRAME_PERIOD)?,
                None => requested,
            });
        }
        self.waiting.frame_batch = std::mem::take(&mut self.waiting.frame_callbacks);
        while let Some(callback) = self.waiting.frame_batch.pop_front() {
            self.call(callback, run)?;
        }
        for callback in std::mem::take(&mut self.waiting.layout_callbacks) {
            self.call(callback, run)?;
        }
        self.waiting.drop_needless_requests();
        run.time.spend(0, super::BETWEEN_TASKS, 300);
        Ok(())
    }
}
