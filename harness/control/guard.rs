//! Keeps a confined program from writing outside its folder and from reaching other hosts, since
//! exploring would repeat that hundreds of times. It guards against accidents, not against attacks.

use crate::board::{Quoted, Run};
use crate::sockets::Address;
use crate::{party, stamps};
use std::net::IpAddr;
use std::path::Path;

/// What a synchronous file call can take on an idle machine, in microseconds.
const FILE_CALL: i64 = 200;

fn confined() -> Option<&'static Run> {
    Run::current().filter(|run| !run.plan.confinement.is_empty())
}

fn refuse(run: &Run, what: &str) -> bool {
    run.note("refused", format_args!(",\"what\":{}", Quoted(what)));
    false
}

/// This thread is about to use the file system.
pub fn touch(changes: bool) {
    party::with(|party| {
        party.clock.slowness += FILE_CALL;
        party.touch_files(changes);
    });
}

/// Whether what the path names may be changed. `follows` says that a link's target is what changes.
pub fn may_change(path: &Path, follows: bool) -> bool {
    touch(true);
    Run::current().inspect(|run| stamps::note_change(run));
    let Some(run) = confined() else { return true };
    let Ok(path) = std::path::absolute(path) else { return true };
    let in_parent = || Some(path.parent()?.canonicalize().ok()?.join(path.file_name()?));
    // A call on a path whose folder is missing fails by itself.
    let Some(real) = follows.then(|| path.canonicalize().ok()).flatten().or_else(in_parent) else {
        return true;
    };
    let is_harmless = ["/dev/null", "/dev/stdout", "/dev/stderr", "/dev/tty", "/proc/self"];
    run.plan.confinement.iter().any(|allowed| real.starts_with(allowed))
        || is_harmless.iter().any(|harmless| path.starts_with(harmless))
        || refuse(run, &format!("writes to {}", real.display()))
}

/// Whether a folder may be made. Making one that exists changes nothing.
pub fn may_create(path: &Path) -> bool {
    confined().is_some() && path.exists() || may_change(path, false)
}

pub fn may_reach(address: &Address) -> bool {
    let (Some(run), Some(host)) = (confined(), address.host()) else { return true };
    refuse(run, &format!("connects to {host}"))
}

pub fn may_look_up(name: &str) -> bool {
    let is_local = name.eq_ignore_ascii_case("localhost") || name.parse::<IpAddr>().is_ok();
    confined().is_none_or(|run| is_local || refuse(run, &format!("looks up {name}")))
}

/// The program has connected to a server that is no part of the run.
pub fn note_server(run: &Run) {
    run.note_outsider("a server outside the run");
    if confined().is_some() {
        refuse(run, "connects to a server that it did not start");
    }
}
