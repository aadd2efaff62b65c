//! Deciding one given output.

use crate::sandbox::RACE;
use crate::support::Node;
use loopdiff::internals::explore::{Possibility, Schedule};
use std::assert_matches;

#[track_caller]
fn schedule(possibility: Possibility) -> Schedule {
    match possibility {
        Possibility::Possible(schedule) => schedule,
        other => panic!("{other:?}"),
    }
}

#[test]
fn an_ordinary_output_needs_one_tick_and_no_stall() {
    let found = schedule(Node::new(20).judge(RACE, "timeout immediate"));
    assert_eq!((found.stall_ms, found.delays.len(), found.delays[0].ms), (0, 1, 1));
}

#[test]
fn the_smallest_stall_is_found() {
    let node = Node::new(20);
    let timers =
        "setTimeout(() => console.log('slow'), 1000); setTimeout(() => console.log('fast'), 0);";
    assert_eq!(schedule(node.judge(timers, "slow fast")).stall_ms, 998);
    let job = "setTimeout(() => console.log('timer'), 50); require('fs').stat('.', () => console.log('stat'));";
    assert_eq!(schedule(node.judge(job, "timer stat")).stall_ms, 46);
}

#[test]
fn a_measured_stall_is_found_by_the_number_that_was_printed() {
    let code = "const start = Date.now(); setTimeout(() => console.log(Date.now() - start), 10);";
    assert!(schedule(Node::new(20).judge(code, "731")).stall_ms > 700);
}

#[test]
fn a_busy_wait_can_be_a_millisecond_short_by_the_loops_clock() {
    let code = "setTimeout(() => console.log('timer'), 9);
        let beats = 0;
        const id = setInterval(() => { if (++beats > 1) clearInterval(id); console.log('beat'); }, 2);
        for (const end = Date.now() + 7; Date.now() < end; );";
    assert_eq!(schedule(Node::new(20).judge(code, "beat beat timer")).stall_ms, 0);
}

#[test]
fn a_busy_wait_goes_past_its_end_only_after_a_stall() {
    let code = "const start = Date.now(); while (Date.now() - start < 5); console.log(Date.now() - start);";
    assert!(schedule(Node::new(20).judge(code, "8")).stall_ms > 0);
}

#[test]
fn a_worker_can_stall_between_its_message_and_its_exit() {
    let code = "const { Worker } = require('worker_threads');
        require('zlib').gzip('', () => console.log('zipped'));
        new Worker('require(`worker_threads`).parentPort.postMessage(`message`)', { eval: true })
          .on('message', console.log).on('exit', () => console.log('exit'));
        setTimeout(() => console.log('timer'), 100);";
    let found = schedule(Node::new(20).judge(code, "zipped message timer exit"));
    assert!(!found.delays.is_empty(), "{found:?}");
}

#[test]
fn what_no_stall_gives_is_impossible() {
    let code = "for (const name of 'ab') setTimeout(() => console.log(name), 5);";
    assert_matches!(Node::new(20).judge(code, "b a"), Possibility::Impossible);
}

#[test]
fn nothing_is_impossible_beside_something_outside_control() {
    let code = "require('crypto').randomBytes(1); console.log('a');";
    assert_matches!(Node::new(20).judge(code, "b"), Possibility::Unknown);
}
