//! The check phase.

use super::NodeLoop;
use crate::reference::effect::{Action, Callback};
use crate::reference::rules::{DrainOnCheckEntry, ImmediateDrain};
use crate::reference::run::{EventLoop, Flow, Phase, Run};
use std::collections::VecDeque;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct Immediate {
    /// None for one that Node queues for itself.
    callback: Option<Callback>,
    keeps_alive: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Immediates {
    queued: VecDeque<Immediate>,
    /// What is left of the running check phase's batch.
    batch: VecDeque<Immediate>,
}

impl Immediates {
    pub fn push(&mut self, callback: Option<Callback>) {
        self.queued.push_back(Immediate { callback, keeps_alive: true });
    }

    pub fn cancel(&mut self, callback: Callback) {
        for queue in [&mut self.queued, &mut self.batch] {
            queue.retain(|immediate| immediate.callback != Some(callback));
        }
    }

    pub fn set_ref(&mut self, callback: Callback, keeps_alive: bool) {
        if let Some(found) =
            self.queued.iter_mut().rfind(|immediate| immediate.callback == Some(callback))
        {
            found.keeps_alive = keeps_alive;
        }
    }

    pub fn keep_alive(&self) -> bool {
        self.queued.iter().any(|immediate| immediate.keeps_alive)
    }

    pub fn is_empty(&self) -> bool {
        self.queued.is_empty()
    }
}

impl NodeLoop {
    /// `Environment::CheckImmediate`.
    pub(super) fn check(&mut self, run: &mut Run) -> Flow {
        run.phase = Phase::Check;
        if run.rules.drain_on_check_entry == DrainOnCheckEntry::Drains {
            self.drain(run)?;
        }
        if self.immediates.is_empty() {
            return Ok(());
        }
        // After a throw Node enters the batch again. If none of it is left, Node 10 gives up on the
        // phase, and later versions take the newly queued immediates as the batch.
        loop {
            if self.immediates.batch.is_empty() {
                self.immediates.batch = std::mem::take(&mut self.immediates.queued);
            }
            if self.run_batch(run)? {
                return self.drain(run).map(drop);
            }
            if self.immediates.batch.is_empty()
                && run.rules.immediate_drain == ImmediateDrain::PerBatch
            {
                return Ok(());
            }
        }
    }

    /// `processImmediate`. False if a throw cut the batch short.
    fn run_batch(&mut self, run: &mut Run) -> Flow<bool> {
        while let Some(immediate) = self.immediates.batch.pop_front() {
            if let Some(callback) = immediate.callback
                && !self.attempt(Action::Call(callback), run)?
            {
                return Ok(false);
            }
            let drains_between = run.rules.immediate_drain == ImmediateDrain::PerCallback;
            if drains_between && !self.immediates.batch.is_empty() && !self.drain(run)? {
                return Ok(false);
            }
        }
        Ok(true)
    }
}
