//! The order in which a poll finds the events of loopback sockets, which is that of epoll's ready list.

use crate::reference::effect::{Callback, Readiness};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct Event {
    callback: Callback,
    socket: u32,
    readiness: Readiness,
    /// Whether the running poll found it.
    polled: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Sockets {
    events: Vec<Event>,
    /// The sockets that the last poll reported, and then those that have woken since.
    ready: Vec<u32>,
    /// The sockets that libuv has yet to tell epoll about, and whether each is new to it.
    unregistered: Vec<(u32, bool)>,
}

impl Sockets {
    pub fn watch(&mut self, socket: u32, is_new: bool) {
        self.unregistered.push((socket, is_new));
    }

    pub fn add(&mut self, callback: Callback, socket: u32, readiness: Readiness) {
        self.events.push(Event { callback, socket, readiness, polled: false });
        if readiness != Readiness::Writable && !self.unregistered.contains(&(socket, true)) {
            self.wake(socket);
        }
    }

    fn wake(&mut self, socket: u32) {
        if !self.ready.contains(&socket) {
            self.ready.push(socket);
        }
    }

    pub fn cancel(&mut self, callback: Callback) {
        self.events.retain(|event| event.callback != callback);
    }

    pub fn is_empty(&self) -> bool {
        self.events.is_empty()
    }

    /// Begins a poll, which finds the events that have happened so far.
    pub fn poll(&mut self) {
        std::mem::take(&mut self.unregistered)
            .into_iter()
            .for_each(|(socket, _)| self.wake(socket));
        let Self { events, ready, .. } = self;
        ready.retain(|&socket| events.iter().any(|event| event.socket == socket));
        events.sort_by_key(|event| {
            (ready.iter().position(|&socket| socket == event.socket), event.readiness)
        });
        events.iter_mut().for_each(|event| event.polled = true);
    }

    /// The weight of each event as the next to be handled. Only a kernel that `is_busy` delivers
    /// loopback packets late, and so lets one socket overtake another.
    pub fn weights(&self, is_busy: bool) -> Vec<Option<u32>> {
        let weight = |(index, event): (usize, &Event)| match index {
            _ if !event.polled => None,
            0 => Some(40),
            _ => (is_busy && self.events[index - 1].socket != event.socket).then_some(1),
        };
        self.events.iter().enumerate().map(weight).collect()
    }

    pub fn take(&mut self, index: usize) -> Callback {
        self.events.remove(index).callback
    }
}
