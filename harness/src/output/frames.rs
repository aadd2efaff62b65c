//! Stack frames, which differ between runtimes and machines and so are no part of an output.

use regex::Regex;
use std::sync::LazyLock;

/// A V8 stack frame, and whatever was printed after it on the same line.
static FRAME: LazyLock<Regex> = LazyLock::new(|| {
    let frames = [
        r"at .*\(eval at .*:[0-9]+:[0-9]+\)",
        r"at .*?(?:[^ 0-9]:[0-9]+:[0-9]+\)?|\((?:<anonymous>|native|index [0-9]+)\))",
        r"at <anonymous>",
        r"\.\.\. [0-9]+ lines matching cause stack trace \.\.\.",
    ];
    Regex::new(&format!("^ {{4,}}(?:{})(.*)$", frames.join("|"))).expect("a valid pattern")
});

/// The lines without their stack frames. What followed a frame on its line joins the line above.
pub fn without_frames(lines: impl IntoIterator<Item = String>) -> Vec<String> {
    let mut kept: Vec<String> = Vec::new();
    for line in lines {
        let frame = line.starts_with("    ").then(|| FRAME.captures(&line)).flatten();
        match (frame, kept.last_mut()) {
            (Some(frame), Some(above)) => *above += &frame[1],
            _ => kept.push(line),
        }
    }
    kept
}
