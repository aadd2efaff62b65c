//! What a trace says about each step, and about the end of its run.

use crate::support::{CORPUS, DEFAULT_RUNTIMES, case, profile};
use loopdiff::internals::output::{Queued, Trace};
use loopdiff::internals::program::Program;
use loopdiff::internals::reference;
use rayon::prelude::*;

pub fn traces(program: &Program, runtime: &str) -> Vec<Trace> {
    let outputs = reference::ordinary(program, &profile(runtime)).map(|found| found.outputs);
    let replay = |found: &reference::Predicted| {
        reference::replay(program, &profile(runtime), &found.schedule).unwrap()
    };
    outputs.unwrap_or_default().iter().map(replay).collect()
}

fn named<'a>(entries: impl IntoIterator<Item = &'a Queued>) -> Vec<String> {
    entries
        .into_iter()
        .map(|entry| format!("{}@{}", entry.label, entry.line.unwrap_or(0)))
        .collect()
}

fn printing(program: &Program, runtime: &str) -> Vec<String> {
    let steps = traces(program, runtime).remove(0).steps;
    named(steps.iter().filter(|step| !step.printed.is_empty()).map(|step| &step.ran))
}

#[test]
fn every_printing_step_of_the_corpus_after_the_script_has_a_line() {
    let lineless = CORPUS.par_iter().flat_map_iter(|item| {
        let is_host = |runtime: &&str| item.case.hosts.contains(&profile(runtime).target.host());
        let all = DEFAULT_RUNTIMES
            .into_iter()
            .filter(is_host)
            .flat_map(|on| traces(&item.case.program, on));
        let steps = all.flat_map(|trace| trace.steps.into_iter().skip(1));
        let lines = 1..=item.case.program.code.lines().count() as u32;
        steps
            .filter(move |step| {
                !step.printed.is_empty() && !step.ran.line.is_some_and(|line| lines.contains(&line))
            })
            .map(|step| format!("{}: {}", item.case.name, step.ran.label))
    });
    assert_eq!(lineless.collect::<Vec<_>>(), [""; 0]);
}

#[test]
fn a_step_has_the_name_that_the_program_wrote() {
    let read = Program::script("require('fs').readFile(__filename, () => console.log(1));");
    assert_eq!(printing(&read, "node20"), ["readFile@1"]);
    let served = Program::script(
        "const server = require('http').createServer((req, res) => {
          res.on('finish', () => console.log('finish'));
          res.end('hello');
        }).listen(0, () => require('http').get({ port: server.address().port }, (reply) =>
          reply.resume().on('end', () => { console.log('end'); server.close(); })));",
    );
    assert_eq!(printing(&served, "node20"), ["res.end()@3", "end listener@5"]);
    let clicked = Program {
        click: true,
        ..Program::script("\naddEventListener('click', () => console.log(1));")
    };
    assert_eq!(printing(&clicked, "chrome"), ["real click@2"]);
    let caught = Program::script(
        "(async () => { try {\nawait Promise.reject(1);\n} catch { console.log(1); } })();",
    );
    assert_eq!(printing(&caught, "node20"), ["await@2"]);
}

#[test]
fn a_trace_says_why_it_ended_and_what_never_ran() {
    let silent = Program::script(
        "setTimeout(() => {}, 50).unref();\n(async () => {\nawait new Promise(() => {});\n})();",
    );
    let trace = traces(&silent, "node20").remove(0);
    assert_eq!(named(&trace.never_ran), ["setTimeout 50 ms@1", "await@3"]);
    assert!(trace.ended.unwrap().contains("a pending promise"));

    let trace = traces(&case("throw-in-timer-unhandled").case.program, "node20").remove(0);
    let last = trace.steps.last().unwrap();
    assert!(
        last.waiting.iter().any(|entry| entry.queue == "microtasks" && entry.line.is_some()),
        "{last:?}"
    );
    assert_eq!(trace.ended.unwrap(), "Nothing caught an error.");
}
