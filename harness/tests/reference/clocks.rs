//! Races, stalls, busy-waits and the readings that a program sees.

use crate::support::{DEFAULT_RUNTIMES, ordinary, profile, refusal, script, stall};
use loopdiff::internals::program::{Mask, Program};
use loopdiff::internals::reference;

const LONG_THEN_ZERO: &str = "setTimeout(log, 1000, 'long'); setTimeout(log, 0, 'zero');";

#[test]
fn a_long_timer_beats_a_zero_one_only_through_a_stall_of_its_length() {
    for runtime in DEFAULT_RUNTIMES {
        assert_eq!(ordinary(runtime, LONG_THEN_ZERO), ["zero long"]);
    }
    // The zero timer takes 1 ms, and the clock gains another for free.
    assert_eq!(stall("node10", LONG_THEN_ZERO, "long zero"), Some(998));
    assert_eq!(stall("node20", LONG_THEN_ZERO, "long zero"), Some(998));
    // Chrome queues the zero timer before it next looks for due ones.
    assert_eq!(stall("chrome", LONG_THEN_ZERO, "long zero"), None);
}

#[test]
fn no_stall_reorders_timers_of_one_delay_or_puts_a_timer_before_a_microtask() {
    for runtime in DEFAULT_RUNTIMES {
        assert_eq!(
            stall(runtime, "setTimeout(log, 5, 'a'); setTimeout(log, 5, 'b');", "b a"),
            None
        );
        assert_eq!(
            stall(runtime, "setTimeout(log, 0, 't'); Promise.resolve('p').then(log);", "t p"),
            None
        );
    }
}

#[test]
fn the_possible_set_follows_the_ordinary_one_by_smallest_stall() {
    let code = "setTimeout(log, 30, 'a'); setTimeout(log, 20, 'b'); setTimeout(log, 1, 'c');";
    let possible = reference::possible(&script(code), &profile("node20")).unwrap();
    let labelled: Vec<_> = possible
        .outputs
        .iter()
        .map(|found| (found.output.lines.concat(), found.schedule.stall_ms))
        .collect();
    assert!(possible.complete);
    assert_eq!(labelled[..3], [("cba".into(), 0), ("cab".into(), 9), ("bca".into(), 18)]);
    assert_eq!(labelled.len(), 6);
}

#[test]
fn one_clock_rules_out_mixtures_of_races() {
    let code = "setTimeout(log, 0, 'a'); setTimeout(log, 0, 'b'); setImmediate(log, 'i');";
    let mut outputs = ordinary("node20", code);
    outputs.sort();
    assert_eq!(outputs, ["a b i", "a i b", "i a b"]);
}

#[test]
fn the_usual_order_comes_first() {
    let code = "for (const name of 'ab') setTimeout(() => { log(name); Promise.resolve('p').then(log); });";
    assert_eq!(ordinary("node10", code), ["a b p p", "a p b p"]);
}

#[test]
fn every_way_of_busy_waiting_takes_one_execution() {
    let waits = [
        "spin(5);",
        "const start = Date.now(); while (Date.now() - start < 5) {}",
        "const start = +new Date(), end = start + 5; do {} while (new Date().getTime() < end);",
        "for (const end = performance.now() + 4.5; performance.now() < end; );",
        "const end = process.hrtime.bigint() + 5000000n; while (process.hrtime.bigint() < end) Math.sqrt(2);",
        "const now = () => Date.now(); const end = now() + 5; while (now() < end);",
        "(() => { const end = Date.now() + 5; while (true) if (Date.now() > end) return; })();",
        "Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 5);",
    ];
    for wait in waits {
        let program = script(&format!("setTimeout(log, 3, 't'); setImmediate(log, 'i'); {wait}"));
        let prediction = reference::ordinary(&program, &profile("node20")).unwrap();
        let outputs: Vec<_> =
            prediction.outputs.iter().map(|found| found.output.lines.concat()).collect();
        assert_eq!((outputs, prediction.executions), (vec!["ti".into()], 1), "{wait}");
    }
}

#[test]
fn a_busy_wait_can_count_from_a_reading_that_the_program_keeps() {
    let code = "const start = Date.now();
        setTimeout(() => { while (Date.now() - start < 100); }, 10);
        setTimeout(() => log(Math.floor((Date.now() - start + 10) / 50)), 20);";
    for runtime in DEFAULT_RUNTIMES {
        assert_eq!(ordinary(runtime, code), ["2"], "{runtime}");
    }
}

#[test]
fn a_printed_duration_takes_each_value_that_the_schedule_allows() {
    let outputs = ordinary(
        "node20",
        "const start = Date.now(); setTimeout(() => log(Date.now() - start), 50);",
    );
    assert!(["50", "51"].contains(&outputs[0].as_str()), "{outputs:?}");
    assert!(outputs.contains(&"49".into()) && !outputs.contains(&"48".into()), "{outputs:?}");
    assert!(outputs.len() <= 7, "{outputs:?}");
}

#[test]
fn readings_that_are_only_printed_do_not_multiply() {
    let code = "const start = Date.now();
        const tenths = () => Math.round((Date.now() - start) / 100);
        (async () => {
          for (let round = 0; round < 4; round++) {
            await new Promise((resolve) => setTimeout(resolve, 100));
            console.log(tenths());
            const elapsed = Date.now() - start;
            console.log(elapsed > 50);
          }
        })();";
    assert_eq!(ordinary("node20", code), ["1 true 2 true 3 true 4 true"]);
}

#[test]
fn a_reading_that_is_kept_beyond_its_line_still_counts() {
    let code = "const start = Date.now();
        setTimeout(() => {
          const elapsed = Date.now() - start;
          console.log(elapsed > 0);
          setTimeout(() => log(elapsed % 2));
        }, 10);";
    assert_eq!(ordinary("node20", code).len(), 2);
}

#[test]
fn a_date_or_a_fraction_is_unsupported_unless_it_is_masked() {
    for code in
        ["log(Date.now());", "const start = performance.now(); log(performance.now() - start);"]
    {
        assert!(refusal("node20", code).contains("differs in every run"), "{code}");
        let masked = Program { mask: Mask::new(["[0-9.]+"]).unwrap(), ..script(code) };
        let prediction = reference::ordinary(&masked, &profile("node20")).unwrap();
        assert_eq!(
            prediction.outputs.iter().map(|found| &found.output.lines).collect::<Vec<_>>(),
            [&["#"]]
        );
    }
}

#[test]
fn counting_the_turns_of_a_busy_wait_gets_no_complete_answer() {
    let program = script(
        "let turns = 0; const end = Date.now() + 2; while (Date.now() < end) turns++; log(turns);",
    );
    assert!(!reference::ordinary(&program, &profile("node20")).is_ok_and(|found| found.complete));
}

#[test]
fn a_wait_through_ticks_microtasks_or_a_counting_loop_is_answered() {
    let waits = [
        "(function f() { if (Date.now() - t < 50) process.nextTick(f); else log('done'); })();",
        "const f = () => { Date.now() - t < 50 ? Promise.resolve().then(f) : log('done'); }; f();",
        "(async () => { while (Date.now() - t < 50) await Promise.resolve(); log('done'); })();",
        "let n = 0; while (Date.now() - t < 50) n++; if (n > 100) log('done');",
        "let now; while ((now = Date.now()) < t + 50); if (now - t >= 50) log('done');",
        "while (Date.now() - t < 200) {} const d = Date.now() - t; if (d >= 200) log('done');",
    ];
    for (runtime, wait) in
        ["node10", "node20"].into_iter().flat_map(|on| waits.map(|wait| (on, wait)))
    {
        let code = format!(
            "setTimeout(log, 20, 't'); setImmediate(log, 'i'); const t = Date.now(); {wait}"
        );
        assert_eq!(ordinary(runtime, &code), ["done t i"], "{wait}");
    }
}

#[test]
fn a_loop_that_ends_by_itself_is_no_wait() {
    let guarded =
        "const t = Date.now(); let i = 0; while (i < 20 && Date.now() - t < 5000) i++; log(i);";
    assert_eq!(ordinary("node20", guarded), ["20"]);
    let pushes =
        "const s = []; const f = () => s.push(Date.now()) < 5; while (f()); log(s[4] - s[0]);";
    assert_eq!(ordinary("node20", pushes)[0], "0");
}

#[test]
fn an_output_of_a_program_that_reads_the_clock_is_decided() {
    let timed =
        |text: &str| format!("const start = Date.now(); setTimeout(() => log({text}), 10);");
    for runtime in DEFAULT_RUNTIMES {
        let compared = timed("Date.now() - start >= 5000 ? 'late' : 'done'");
        assert_eq!(stall(runtime, &compared, "done"), Some(0));
        assert!(stall(runtime, &compared, "late").is_some_and(|ms| ms > 1000));
        assert_eq!(stall(runtime, &compared, "stray"), None);
        let printed = timed("`took:${Date.now() - start}ms`");
        assert!(stall(runtime, &printed, "took:777ms").is_some_and(|ms| ms > 100));
        for impossible in ["took:3ms", "stray", "took:11ms stray"] {
            assert_eq!(stall(runtime, &printed, impossible), None, "{impossible}");
        }
    }
}

#[test]
fn a_loop_that_spins_until_a_timer_gives_its_output_and_says_it_was_cut_short() {
    let program = script(
        "let done = false; setTimeout(() => { done = true; }, 5);
        (function turn() { if (done) log('done'); else setImmediate(turn); })();",
    );
    let prediction = reference::ordinary(&program, &profile("node20")).unwrap();
    assert_eq!(prediction.outputs[0].output.lines, ["done"]);
    assert!(!prediction.complete);
}
