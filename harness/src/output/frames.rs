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

/// A place in a file that has no folder. Only the first frame of old Nodes' own files has one.
static BARE_FILE: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"[ (]([\w.-]+)\.js:[0-9]+:[0-9]+").expect("a valid pattern"));

const NODE_FILES: &str = "assert buffer child_process cluster console crypto dgram dns domain events fs http https \
    module net path punycode querystring readline stream string_decoder timers tls url util v8 vm zlib";

/// Whether a line that looks like the first frame of a stack names a file that no runtime would.
fn is_made_up(line: &str) -> bool {
    let is_node_file =
        |name: &str| name.starts_with('_') || NODE_FILES.split(' ').any(|own| own == name);
    BARE_FILE.captures(line).is_some_and(|found| !is_node_file(&found[1]))
}

/// Whether a line would be taken for the start of a stack.
pub fn is_first_frame(line: &str) -> bool {
    line.starts_with("    ") && FRAME.is_match(line) && !is_made_up(line)
}

/// The lines without their stack frames. What followed a frame on its line joins the line above.
pub fn without_frames(lines: impl IntoIterator<Item = String>) -> Vec<String> {
    let mut kept: Vec<String> = Vec::new();
    let mut is_in_stack = false;
    for line in lines {
        let frame = (is_in_stack || is_first_frame(&line)).then(|| FRAME.captures(&line)).flatten();
        is_in_stack = frame.is_some();
        match (frame, kept.last_mut()) {
            (Some(frame), Some(above)) => *above += &frame[1],
            _ => kept.push(line),
        }
    }
    kept
}
