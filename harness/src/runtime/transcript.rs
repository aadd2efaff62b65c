//! Collects what a run prints, up to the limits, and removes what varies from run to run.

use crate::output::{MAX_BYTES, MAX_LINES, Output, Stop, without_frames};
use crate::program::Mask;
use regex::Regex;
use std::io::{self, Read};
use std::sync::LazyLock;

/// The text printed so far.
#[derive(Default)]
pub struct Transcript {
    text: Vec<u8>,
    line_ends: usize,
}

impl Transcript {
    /// Adds what one console call printed.
    pub fn push_line(&mut self, line: &str) {
        self.text.extend(line.bytes().chain(*b"\n"));
        self.line_ends += line.matches('\n').count() + 1;
    }

    /// Adds what has been written to a file since the last call, but little more than the limit.
    pub fn read_from(&mut self, file: impl Read) -> io::Result<()> {
        let known = self.text.len();
        file.take((MAX_BYTES + 1).saturating_sub(known) as u64).read_to_end(&mut self.text)?;
        self.line_ends += self.text[known..].iter().filter(|&&byte| byte == b'\n').count();
        Ok(())
    }

    /// Removes the first occurrence of a byte, and says whether there was one.
    pub fn remove(&mut self, signal: u8) -> bool {
        self.text.iter().position(|&byte| byte == signal).map(|at| self.text.remove(at)).is_some()
    }

    /// Whether the run has printed more than it may.
    pub fn is_full(&self) -> bool {
        self.text.len() > MAX_BYTES || self.line_ends > MAX_LINES
    }

    /// The lines within the limits, with the exit code or the reason for the stop.
    pub fn finish(self, ending: Result<i32, Stop>) -> Output {
        let text = String::from_utf8_lossy(&self.text[..self.text.len().min(MAX_BYTES)]);
        let lines = text.split_terminator('\n').take(MAX_LINES).map(String::from).collect();
        match ending {
            _ if self.is_full() => Output::stopped(lines, Stop::OutputLimit),
            Ok(code) => Output::exited(lines, code),
            Err(why) => Output::stopped(lines, why),
        }
    }
}

/// A preload script puts this before its line about a fatal error. The runtime's own account of
/// the error follows that line.
const LAST_WORDS: &str = "\u{1e}loopdiff\u{1e}";

fn end_at_last_words(lines: &mut Vec<String>) {
    if let Some(last) = lines.iter().position(|line| line.contains(LAST_WORDS)) {
        let line = lines.split_off(last).swap_remove(0);
        lines.extend(line.split(LAST_WORDS).filter(|part| !part.is_empty()).map(String::from));
    }
}

/// The paths that a program may print for its own files, each with the one under `/case` that stands for it.
#[derive(Clone, Debug)]
pub struct Location(pub Vec<(String, String)>);

impl Location {
    /// A folder or address that holds the whole program.
    pub fn of(place: &str) -> Self {
        Self(vec![(place.into(), "/case".into())])
    }

    fn hide(&self, line: String) -> String {
        self.0.iter().fold(line, |line, (real, shown)| line.replace(real, shown))
    }
}

/// Drops stack frames, writes `/case` for the program's `location`, and applies the mask.
pub fn normalise(mut output: Output, location: &Location, mask: &Mask) -> Output {
    end_at_last_words(&mut output.lines);
    let lines = without_frames(output.lines).into_iter();
    output.lines = lines.map(|line| without_duration(mask.apply(location.hide(line)))).collect();
    output
}

/// Writes `#` for the time that a reporter of `node:test` gives, which no two runs share.
fn without_duration(line: String) -> String {
    static DURATION: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"^( *(?:[#ℹ] duration_ms|duration_ms:) | *[✔✖▶﹣⚠] .* \()[0-9.]+(ms\).*)?$")
            .expect("a valid pattern")
    });
    if line.contains("ms") { DURATION.replace(&line, "${1}#${2}").into_owned() } else { line }
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;

    fn normalised(lines: &[&str]) -> Vec<String> {
        let output = Output::exited(lines.iter().map(|&line| line.into()).collect(), 0);
        normalise(output, &Location::of("/scratch/7"), &Mask::default()).lines
    }

    #[test]
    fn frames_go_and_what_follows_them_stays() {
        let logged = [
            "Error: no",
            "    at Object.<anonymous> (/scratch/7/case.js:1:7)",
            "    at Array.map (<anonymous>)",
            "    at node:internal/main/run_main_module:28:49 {",
            "  path: '/scratch/7/x'",
            "}",
        ];
        assert_eq!(normalised(&logged), ["Error: no {", "  path: '/case/x'", "}"]);
    }

    #[test]
    fn an_argument_after_an_error_joins_its_line() {
        assert_eq!(normalised(&["Error: no", "    at f (/a.js:1:2) after"]), ["Error: no after"]);
    }

    #[test]
    fn the_durations_of_tests_are_hidden() {
        let report = ["✔ adds (1.25ms)", "  duration_ms: 0.4", "ℹ duration_ms 31", "took (3ms)"];
        let hidden = ["✔ adds (#ms)", "  duration_ms: #", "ℹ duration_ms #", "took (3ms)"];
        assert_eq!(normalised(&report), hidden);
    }

    #[test]
    fn indented_prose_is_not_a_frame() {
        let prose = ["meet", "    at noon", "    at 12:30:00"];
        assert_eq!(normalised(&prose), prose);
    }

    #[test]
    fn the_line_limit_is_exact() {
        let mut transcript = Transcript::default();
        transcript.read_from("x\n".repeat(MAX_LINES).as_bytes()).unwrap();
        assert!(!transcript.is_full());
        transcript.push_line("one more");
        let output = transcript.finish(Ok(0));
        assert_eq!((output.lines.len(), output.stopped), (MAX_LINES, Some(Stop::OutputLimit)));
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: prop::test_runner::RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

        #[test]
        fn lines_survive_being_read_in_any_two_pieces(
            lines in prop::collection::vec("[^\n]{0,8}", 0..6),
            cut: prop::sample::Index,
        ) {
            let text: String = lines.iter().flat_map(|line| [line, "\n"]).collect();
            let (first, second) = text.as_bytes().split_at(cut.index(text.len() + 1));
            let mut transcript = Transcript::default();
            transcript.read_from(first).unwrap();
            transcript.read_from(second).unwrap();
            prop_assert_eq!(transcript.finish(Ok(3)), Output::exited(lines, 3));
        }
    }
}
