//! Delivering the messages of ports, which libuv serves right after the thread pool.

use super::NodeLoop;
use crate::reference::effect::Effect;
use crate::reference::ports::{self, Port};
use crate::reference::rules::{PortBatchLimit, PortDelivery};
use crate::reference::run::{EventLoop, Flow, Run};
use std::collections::VecDeque;

const PORT_BATCH: usize = 1000;

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Ports {
    all: Vec<Port>,
    /// The order of the next round. A port joins it when it is made, and again as a round visits it.
    next_round: Vec<usize>,
    unvisited: VecDeque<usize>,
}

impl Ports {
    /// False if the effect is not about ports.
    pub fn apply(&mut self, effect: &Effect) -> bool {
        let known = self.all.len();
        let applied = ports::apply(&mut self.all, effect).is_some();
        self.next_round.extend(known..self.all.len());
        applied
    }

    pub fn have_messages(&self) -> bool {
        self.all.iter().any(|port| !port.is_closed && port.deliverable() > 0)
    }

    pub fn begin_round(&mut self) {
        self.unvisited.extend(self.next_round.drain(..));
    }
}

impl NodeLoop {
    /// `uv__async_io`, which calls each port's `MessagePort::OnMessage`.
    pub(super) fn deliver_messages(&mut self, run: &mut Run) -> Flow {
        while let Some(index) = self.ports.unvisited.pop_front() {
            // A port that closes only while it delivers still empties its queue.
            if self.ports.all[index].is_closed {
                continue;
            }
            self.ports.next_round.push(index);
            let limit = match (run.rules.port_delivery, run.rules.port_batch_limit) {
                (PortDelivery::OnePerTask, _) => 1,
                (_, PortBatchLimit::Thousand) => {
                    self.ports.all[index].deliverable().max(PORT_BATCH)
                }
                (_, PortBatchLimit::Unlimited) => usize::MAX,
            };
            for _ in 0..limit {
                let Some(message) = self.ports.all[index].receive() else { break };
                // After a throw, the port's other messages wait for the next poll.
                if !self.call(message, run)? {
                    break;
                }
            }
        }
        Ok(())
    }
}
