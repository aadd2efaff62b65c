//! A party's descriptors: where each comes from, which lead outside the run, and which of the
//! ready ones a poll sees.

use crate::board::Run;
use crate::choice::{Bounds, Hold, Site, hash};
use crate::party::Party;
use crate::system::{self, Event};
use std::collections::{BTreeMap, BTreeSet};
use std::ffi::c_int;
use std::net::IpAddr;
use std::os::unix::fs::{FileTypeExt, MetadataExt};
use std::rc::Rc;

/// How late the answer of another process or thread may be on an idle machine.
const LATEST_ANSWER_MS: i64 = 20;
/// The first socket of each kind can take this many microseconds.
const FIRST_USE: i64 = 7000;

/// What a socket binds or connects to.
pub enum Address {
    Network(IpAddr, u16),
    Local(Vec<u8>),
}

impl Address {
    /// Reads a `struct sockaddr`.
    pub fn parse(bytes: &[u8]) -> Option<Self> {
        let port = || Some(u16::from_be_bytes(*bytes.get(2..)?.first_chunk()?));
        Some(match u16::from_ne_bytes(*bytes.first_chunk()?) {
            1 => Self::Local(bytes[2..].iter().copied().filter(|&byte| byte != 0).collect()),
            2 => Self::Network(IpAddr::from(*bytes.get(4..)?.first_chunk::<4>()?), port()?),
            10 => Self::Network(IpAddr::from(*bytes.get(8..)?.first_chunk::<16>()?), port()?),
            _ => return None,
        })
    }

    /// The other host, if it is on one.
    pub fn host(&self) -> Option<IpAddr> {
        let Self::Network(host, _) = self else { return None };
        Some(host.to_canonical()).filter(|host| !host.is_loopback() && !host.is_unspecified())
    }

    fn mark(&self) -> i64 {
        match self {
            Self::Network(_, port) => i64::from(*port),
            Self::Local(path) => hash(0, path) as i64,
        }
    }

    /// Notes that a socket of the run has been bound to it.
    pub fn claim(self, run: &Run, descriptor: c_int) {
        let bound = system::as_socket(descriptor).local_addr();
        let address = bound.map_or(self, |bound| Self::Network(bound.ip(), bound.port()));
        let index = run.board.address_count.add(1) as usize % run.board.addresses.len();
        run.board.addresses[index].set(address.mark());
    }

    fn is_inside(&self, run: &Run) -> bool {
        self.host().is_none() && run.board.addresses.iter().any(|bound| bound.get() == self.mark())
    }
}

#[derive(Default)]
pub struct Sockets {
    sites: BTreeMap<c_int, Rc<Site>>,
    /// The inodes of the sockets that are connected to something outside the run.
    outward: BTreeMap<c_int, u64>,
    /// Those that may be TCP sockets.
    streams: BTreeSet<c_int>,
    held: BTreeMap<c_int, Hold>,
    /// The latest sites that asked for each call, which Node may make only after a tick or a lookup.
    origins: BTreeMap<String, Rc<Site>>,
    used: Vec<&'static str>,
    /// Whether the loop will do something before it polls again.
    pub is_stirring: bool,
    /// Whether the latest poll found nothing but a wake-up, such as V8 sends whenever it likes.
    pub is_only_woken: bool,
}

impl Sockets {
    pub fn holds(&mut self) -> impl Iterator<Item = &mut Hold> {
        self.held.values_mut()
    }

    /// When a sleeping loop must wake for a descriptor that is held back.
    pub fn due(&self, now: i64) -> Option<i64> {
        self.held.values().map(Hold::due).filter(|&due| due > now).min()
    }

    /// Reads the name of a call, a space and a site.
    pub fn expect(&mut self, text: &str) {
        let origin =
            text.split_once(' ').and_then(|(call, site)| Some((call.into(), Site::parse(site)?)));
        self.origins.extend(origin);
    }

    pub fn site_of(&self, descriptor: c_int) -> Option<Rc<Site>> {
        self.sites.get(&descriptor).cloned()
    }

    pub fn reach_outside(&mut self) -> bool {
        let inode = |descriptor| system::status_of(descriptor).map(|status| status.ino());
        self.outward.retain(|&descriptor, known| inode(descriptor) == Some(*known));
        !self.outward.is_empty()
    }

    /// Sends what Nagle's algorithm holds back, which would wait for a real 40 ms. True if the
    /// kernel still has bytes to send, as it may do at any real time.
    pub fn flush(&mut self) -> bool {
        let mut has_unsent = false;
        self.streams.retain(|&descriptor| {
            let unsent = system::unsent_bytes(descriptor);
            if unsent > Some(0) {
                let socket = system::as_socket(descriptor);
                if socket.nodelay().is_ok_and(|is_set| !is_set) {
                    _ = socket.set_nodelay(true).and_then(|()| socket.set_nodelay(false));
                }
                has_unsent |= system::unsent_bytes(descriptor) > Some(0);
            }
            unsent.is_some()
        });
        has_unsent
    }
}

impl Party {
    /// The program has made a socket, by the call of that name.
    pub fn open_socket(&mut self, call: &'static str, descriptor: c_int, site: Option<Rc<Site>>) {
        if !self.sockets.used.contains(&call) {
            self.sockets.used.push(call);
            self.clock.slowness += FIRST_USE;
        }
        self.sockets.streams.insert(descriptor);
        let site = site.or_else(|| self.sockets.origins.get(call).cloned());
        match site.or_else(|| self.running.clone()) {
            Some(site) => self.sockets.sites.insert(descriptor, site),
            None => self.sockets.sites.remove(&descriptor),
        };
    }

    /// The program has begun to connect a socket.
    pub fn connect(&mut self, descriptor: c_int, to: &Address) {
        // On loopback the kernel has already refused, if nobody listens.
        let is_refused = matches!(to, Address::Network(..))
            && to.host().is_none()
            && system::as_socket(descriptor).peer_addr().is_err();
        if let Some(status) = system::status_of(descriptor)
            && !is_refused
            && !to.is_inside(self.run)
        {
            self.sockets.outward.insert(descriptor, status.ino());
            crate::guard::note_server(self.run);
        }
    }

    /// Keeps those of the ready events that the loop is to see now, in their order, and says how many.
    pub fn admit(&mut self, events: &mut [Event]) -> usize {
        let has_batch = self.pool.has_batch();
        self.sockets.held.retain(|&held, _| events.iter().any(|event| event.descriptor() == held));
        let (mut first, mut wakers, mut last) = (Vec::new(), Vec::new(), Vec::new());
        let mut waker_count = 0;
        let has_rivals = has_batch || events.len() > 1;
        for &event in &*events {
            let descriptor = event.descriptor();
            let Some(mut hold) = self.sockets.held.remove(&descriptor).or_else(|| self.hold(event))
            else {
                // The pool and message ports share the loop's own wake-up.
                if has_batch { &mut wakers } else { &mut first }.push(event);
                waker_count += 1;
                continue;
            };
            let now = self.clock.now;
            let is_due = hold.due() <= now;
            let is_asked = is_due && !hold.has_yielded;
            let is_taken = is_due && !(is_asked && hold.yields());
            if is_due {
                let key = hold.key();
                let members = format_args!(
                    ",\"key\":{key},\"is_asked\":{is_asked},\"is_taken\":{is_taken},\
                     \"has_batch\":{has_batch}"
                );
                self.detail("ready", members);
            }
            if is_taken {
                first.push(event);
            } else if is_due && (hold.limit <= now || has_rivals && hold.turns == 0) {
                last.push(event);
            } else {
                self.sockets.held.insert(descriptor, hold);
            }
        }
        let admitted = [first, wakers, last].concat();
        self.sockets.is_only_woken = !has_batch && waker_count > 0 && waker_count == admitted.len();
        self.sockets.is_stirring |= !has_batch && !admitted.is_empty();
        events[..admitted.len()].copy_from_slice(&admitted);
        admitted.len()
    }

    fn hold(&mut self, event: Event) -> Option<Hold> {
        let kind = system::status_of(event.descriptor())?.file_type();
        if !kind.is_socket() && !kind.is_fifo() {
            return None;
        }
        let most = if self.has_company() { LATEST_ANSWER_MS } else { 0 };
        let bounds = Bounds { ms: most, can_stall: true, can_yield: true };
        let point = self.point("ready", self.sockets.site_of(event.descriptor()), bounds);
        let mut hold = Hold::new(point, self.clock.now, most + self.run.plan.stall);
        if kind.is_fifo() || self.sockets.used.contains(&"socketpair") {
            hold.not_before = hold.not_before.max(self.children_answer_from);
        }
        Some(hold)
    }
}
