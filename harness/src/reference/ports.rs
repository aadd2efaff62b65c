//! The message queues of a program's ports. When they are served is up to each loop.

use super::effect::{Callback, Effect};
use std::collections::VecDeque;

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Port {
    started: bool,
    pub is_closed: bool,
    /// Each message, and whether it is delivered even if the port is not started.
    messages: VecDeque<(Callback, bool)>,
    /// How many tasks a browser has queued or is running for this port.
    pub tasks: usize,
}

impl Port {
    /// How many messages wait, or 0 if the first cannot be delivered yet.
    pub fn deliverable(&self) -> usize {
        let can_deliver = self.messages.front().is_some_and(|&(_, urgent)| urgent || self.started);
        if can_deliver { self.messages.len() } else { 0 }
    }

    pub fn receive(&mut self) -> Option<Callback> {
        if self.deliverable() == 0 {
            None
        } else {
            self.messages.pop_front().map(|(callback, _)| callback)
        }
    }
}

/// Applies an effect on ports, which are numbered in creation order, and says which one it changed.
pub(super) fn apply(ports: &mut Vec<Port>, effect: &Effect) -> Option<usize> {
    let (Effect::Port { port: id, .. } | Effect::PortClosed(id) | Effect::Message { port: id, .. }) =
        *effect
    else {
        return None;
    };
    let index = id as usize;
    ports.resize_with(ports.len().max(index + 1), Port::default);
    let port = &mut ports[index];
    match *effect {
        Effect::Port { is_started, .. } => port.started = is_started,
        Effect::Message { callback, urgent, .. } => port.messages.push_back((callback, urgent)),
        _ => port.is_closed = true,
    }
    Some(index)
}
