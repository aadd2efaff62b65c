//! Node's timer lists, and what starting, clearing and unref'ing a timer does to them.

use super::NodeLoop;
use crate::reference::delay::effective_delay;
use crate::reference::effect::{Callback, TimerRequest};
use crate::reference::rules::{TimerClockRead, TimerOrder, UnrefTimerHandle};
use crate::reference::run::{Flow, Run};
use crate::reference::time::{Instant, MS, Micros};
use std::collections::VecDeque;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Timer {
    pub callback: Callback,
    pub delay: Micros,
    /// The clock reading that the delay counts from.
    pub stamp: Instant,
    pub repeats: bool,
    pub keeps_alive: bool,
}

impl Timer {
    /// The delay as libuv takes it, without a fraction.
    pub fn whole_delay(&self) -> Micros {
        self.delay - self.delay % MS
    }

    /// The first reading at which Node finds it due.
    pub fn due(&self) -> Instant {
        self.stamp + (self.delay + MS - 1) / MS * MS
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct List {
    /// The delay of the timers that may join it; none if it is one timer's own.
    pub delay: Option<Micros>,
    /// Whether it is Node 10's libuv timer for one unref'd timer.
    pub private: bool,
    /// The deadline that it was last keyed with.
    pub key: Instant,
    pub timers: VecDeque<Timer>,
    /// Whether the running pass is at this list.
    pub visited: bool,
    /// Whether the running pass has left it, and comes back if its drain throws.
    pub was_visited: bool,
    /// Whether its head has only a fraction of a millisecond left. Its libuv timer then fires
    /// over and over until the clock ticks.
    pub spins: bool,
}

impl List {
    fn new(delay: Option<Micros>, key: Instant, timer: Timer) -> Self {
        let timers = [timer].into();
        Self {
            delay,
            private: false,
            key,
            timers,
            visited: false,
            was_visited: false,
            spins: false,
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct TimerLists {
    /// In the order that they were keyed, which breaks ties.
    pub lists: Vec<List>,
    /// When the one libuv timer that serves all lists fires, where there is one.
    pub armed: Option<Instant>,
    /// The key that it was armed for.
    pub armed_for: Option<Instant>,
    /// Whether a pass is under way; its end arms the libuv timer.
    pub in_pass: bool,
    /// Whether that pass is entered again if its last drain throws.
    pub retries_drain: bool,
    /// The timer that the pass has taken up, until it is cleared or done.
    pub current: Option<Timer>,
}

impl TimerLists {
    pub fn keep_alive(&self) -> bool {
        self.lists.iter().flat_map(|list| &list.timers).any(|timer| timer.keeps_alive)
    }

    pub fn keys(&self) -> Vec<Instant> {
        self.lists.iter().map(|list| list.key).collect()
    }

    /// The deadlines of the libuv timers.
    pub fn handles(&self, run: &Run) -> Vec<Instant> {
        match run.rules.timer_clock_read {
            TimerClockRead::PerList => self.keys(),
            TimerClockRead::PerPass => self.armed.into_iter().collect(),
        }
    }

    pub fn instants(&mut self, visit: &mut dyn FnMut(&mut Instant)) {
        self.armed.iter_mut().chain(&mut self.armed_for).for_each(&mut *visit);
        for list in &mut self.lists {
            visit(&mut list.key);
            list.timers.iter_mut().for_each(|timer| visit(&mut timer.stamp));
        }
    }

    /// Takes a timer out of its list, which stays even if it is now empty.
    pub fn unlink(&mut self, callback: Callback) -> Option<(usize, Timer)> {
        self.lists.iter_mut().enumerate().find_map(|(index, list)| {
            let position = list.timers.iter().position(|timer| timer.callback == callback)?;
            Some((index, list.timers.remove(position)?))
        })
    }

    pub fn is_private(&self, callback: Callback) -> bool {
        self.lists
            .iter()
            .any(|list| list.private && list.timers.iter().any(|timer| timer.callback == callback))
    }

    fn shared_list(&self, delay: Micros) -> Option<usize> {
        self.lists.iter().position(|list| list.delay == Some(delay))
    }
}

impl NodeLoop {
    pub(super) fn start_timer(&mut self, request: TimerRequest, run: &mut Run) -> Flow {
        let TimerRequest { callback, repeats, keeps_alive, private, .. } = request;
        // Restarting a libuv timer does not read the clock.
        let stamp = if private { self.cached } else { self.read_clock(run)? };
        run.time.timeline.elapse(if self.timers.lists.is_empty() { 110 } else { 15 });
        let timer = Timer {
            callback,
            delay: effective_delay(request.delay, &run.rules),
            stamp,
            repeats,
            keeps_alive,
        };
        if private {
            self.make_private(timer, stamp + timer.whole_delay(), run)
        } else {
            self.insert(timer, run)
        }
    }

    /// Node's `insert`: appends a timer to the list for its delay.
    pub(super) fn insert(&mut self, timer: Timer, run: &mut Run) -> Flow {
        self.timers.unlink(timer.callback);
        if let Some(index) = self.timers.shared_list(timer.delay) {
            self.timers.lists[index].timers.push_back(timer);
            return Ok(());
        }
        let delay = (run.rules.timer_order == TimerOrder::ByList).then_some(timer.delay);
        let from = match run.rules.timer_clock_read {
            TimerClockRead::PerList => self.cached,
            TimerClockRead::PerPass => timer.stamp,
        };
        let key = from + timer.whole_delay();
        self.add_list(List::new(delay, key, timer), run)
    }

    /// Gives a timer a libuv timer of its own, or restarts the one it has.
    pub(super) fn make_private(&mut self, timer: Timer, key: Instant, run: &mut Run) -> Flow {
        if let Some((index, _)) = self.timers.unlink(timer.callback)
            && self.timers.lists[index].private
        {
            self.timers.lists.remove(index);
        }
        self.add_list(List { private: true, ..List::new(None, key, timer) }, run)
    }

    fn add_list(&mut self, list: List, run: &mut Run) -> Flow {
        let key = list.key;
        self.timers.lists.push(list);
        if run.rules.timer_clock_read == TimerClockRead::PerList || self.timers.in_pass {
            return Ok(());
        }
        if let Some(armed_for) = self.timers.armed_for
            && run.time.is_by(armed_for, key)?
        {
            return Ok(());
        }
        (self.timers.armed, self.timers.armed_for) = (Some(key), Some(key));
        Ok(())
    }

    /// Drops a list. On Node 10 that closes a libuv handle, which keeps the loop turning.
    pub(super) fn close_list(&mut self, index: usize, run: &Run) {
        self.timers.lists.remove(index);
        if run.rules.timer_clock_read == TimerClockRead::PerList && !self.closing.contains(&None) {
            self.closing.push(None);
        }
    }

    /// Node's `unenroll`.
    pub(super) fn cancel_timer(&mut self, callback: Callback, run: &Run) {
        let current = self.timers.current.take_if(|timer| timer.callback == callback);
        let (index, timer) = match (self.timers.unlink(callback), current) {
            (Some((index, timer)), _) => (Some(index), timer),
            (None, Some(timer)) => (self.timers.shared_list(timer.delay), timer),
            (None, None) => return,
        };
        // Node leaves an unref'd timer's empty list for the next pass to find.
        if let Some(index) = index
            && self.timers.lists[index].timers.is_empty()
            && (timer.keeps_alive || self.timers.lists[index].private)
        {
            self.close_list(index, run);
        }
    }

    pub(super) fn set_timer_ref(
        &mut self,
        callback: Callback,
        keeps_alive: bool,
        run: &mut Run,
    ) -> Flow {
        let queued = self.timers.lists.iter_mut().flat_map(|list| &mut list.timers);
        let mut found = None;
        for timer in
            queued.chain(&mut self.timers.current).filter(|timer| timer.callback == callback)
        {
            timer.keeps_alive = keeps_alive;
            found = Some(*timer);
        }
        let moves = !keeps_alive && run.rules.unref_timer_handle == UnrefTimerHandle::Private;
        let Some(timer) = found.filter(|_| moves && !self.timers.is_private(callback)) else {
            return Ok(());
        };

        self.timers.unlink(callback);
        self.timers.lists.retain(|list| list.delay != Some(timer.delay) || !list.timers.is_empty());
        let now = self.read_clock(run)?;
        let key = run.time.later(timer.stamp + timer.whole_delay(), now)?;
        self.make_private(timer, key, run)
    }
}
