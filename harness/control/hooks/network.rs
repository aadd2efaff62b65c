//! Sockets: where they come from, and where they lead.

use super::refused;
use crate::board::Run;
use crate::sockets::Address;
use crate::{addon, guard, party, system};
use std::ffi::{CStr, c_char, c_int, c_uint, c_void};

/// The start of a `struct msghdr`, and so of a `struct mmsghdr`.
#[repr(C)]
struct Message {
    to: *const u8,
    size: c_uint,
}

unsafe fn address(start: *const u8, size: c_uint) -> Option<Address> {
    // SAFETY: an address that is given has that size.
    Address::parse(unsafe { std::slice::from_raw_parts(start.as_ref()?, size as usize) })
}

unsafe fn may_send(message: *const Message) -> bool {
    // SAFETY: the message is the caller's.
    let to = unsafe { message.as_ref().and_then(|message| address(message.to, message.size)) };
    to.as_ref().is_none_or(guard::may_reach)
}

fn opened(call: &'static str, descriptor: c_int) {
    let errno = system::errno();
    let site = addon::site();
    party::with(|party| party.open_socket(call, descriptor, site));
    system::set_errno(errno);
}

hooks! {
    fn bind(socket: c_int, to: *const u8, size: c_uint) -> c_int = |real| {
        let result = real(socket, to, size);
        if let (0, Some(run), Some(to)) = (result, Run::current(), address(to, size)) {
            to.claim(run, socket);
            opened("bind", socket);
        }
        result
    };
    fn connect(socket: c_int, to: *const u8, size: c_uint) -> c_int = |real| {
        const EINPROGRESS: c_int = 115;
        let Some(address) = address(to, size) else { return real(socket, to, size) };
        if !guard::may_reach(&address) {
            return refused();
        }
        let result = real(socket, to, size);
        if result == 0 || system::errno() == EINPROGRESS {
            opened("connect", socket);
            party::with(|party| party.connect(socket, &address));
        }
        result
    };
    fn accept4(server: c_int, from: *mut u8, size: *mut c_uint, flags: c_int) -> c_int = |real| {
        let socket = real(server, from, size, flags);
        if socket >= 0 {
            party::with(|party| party.open_socket("bind", socket, party.sockets.site_of(server)));
        }
        socket
    };
    fn socketpair(family: c_int, kind: c_int, protocol: c_int, ends: *mut c_int) -> c_int = |real| {
        let result = real(family, kind, protocol, ends);
        if result == 0 {
            opened("socketpair", *ends);
        }
        result
    };
    fn sendmsg(socket: c_int, message: *const Message, flags: c_int) -> isize =
        |real| if may_send(message) { real(socket, message, flags) } else { refused() };
    fn sendmmsg(socket: c_int, messages: *const Message, count: c_uint, flags: c_int) -> c_int =
        |real| if may_send(messages) { real(socket, messages, count, flags) } else { refused() };
    fn getaddrinfo(
        name: *const c_char, service: *const c_char, hints: *const c_void, found: *mut c_void
    ) -> c_int = |real| {
        const EAI_NONAME: c_int = -2;
        if name.is_null() || guard::may_look_up(&CStr::from_ptr(name).to_string_lossy()) {
            return real(name, service, hints, found);
        }
        EAI_NONAME
    };
}
