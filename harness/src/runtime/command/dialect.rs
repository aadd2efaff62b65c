//! Rewrites Deno's and Bun's accounts of errors and warnings as the lines that all runtimes share.

use regex::Regex;
use std::sync::LazyLock;

/// `bun.js` prints this, then the shared line, ahead of Bun's account of a thrown error.
const THROWN: &str = "\u{1e}thrown\u{1e}";

static WARNING: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"^\(node:[0-9]+\) (?:\[[^\]]+\] )?([^:]+)(: .*)?$").expect("a valid pattern")
});

/// Shortens each warning. Further lines of a program's own warning look like output, and stay.
pub fn deno_warnings(lines: Vec<String>) -> Vec<String> {
    let mut follows_warning = false;
    let shorten = |line: String| {
        if follows_warning && (line.starts_with("(Use `") || line.starts_with("Timeout duration")) {
            return None;
        }
        let warning = WARNING.captures(&line).map(|parts| match (&parts[1], parts.get(2)) {
            ("Warning", Some(message)) => format!("Warning{}", message.as_str()),
            (name, _) => format!("Warning: {name}"),
        });
        follows_warning = warning.is_some();
        Some(warning.unwrap_or(line))
    };
    lines.into_iter().filter_map(shorten).collect()
}

/// Deno's account of a fatal error is the last thing that it prints.
pub fn deno_error(mut lines: Vec<String>) -> Vec<String> {
    let shared = |line: &str| {
        let account = line.strip_prefix("error: ")?;
        if account.starts_with("SyntaxError: ") || account.contains("could not be parsed") {
            return Some("Uncaught SyntaxError".into());
        }
        if account.starts_with("Top-level await promise never resolved") {
            return Some("Warning: unsettled top-level await".into());
        }
        let thrown = account.strip_prefix("Uncaught ")?;
        let value = thrown.trim_start_matches("(in promise) ");
        let origin = &thrown[..thrown.len() - value.len()];
        let value = match serde_json::from_str::<String>(value) {
            Ok(text) => text,
            Err(_) if value.starts_with(['{', '[']) => "[object]".into(),
            Err(_) => value.into(),
        };
        Some(format!("Uncaught {origin}{value}"))
    };
    let last = lines.iter().enumerate().rev().find_map(|(at, line)| Some((at, shared(line)?)));
    if let Some((start, line)) = last {
        // V8 refused a script that Deno's own parser let through, so none of it is on the stack.
        let is_own_frame = |line: &String| line.contains(" at ") && line.contains("(file:");
        let unparsed = line.starts_with("Uncaught (in promise) SyntaxError")
            && lines[start..].iter().any(|line| line.contains("at wrapSafe"))
            && !lines[start..].iter().any(is_own_frame);
        lines.truncate(start);
        lines.push(if unparsed { "Uncaught SyntaxError".into() } else { line });
    }
    lines
}

/// One of Bun's accounts: an excerpt of the source, a heading and frames, or else a bare value.
static BUN_ACCOUNT: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(concat!(
        "(?m)(?:\u{1e}thrown\u{1e}(?<thrown>.*)\n)?^(?:",
        r"(?: *[0-9]+ \| .*\n)+ *\^\n(?<heading>.*)\n(?:.*\n)*?(?: +at .*\n)+\n?",
        r"|error: (?<value>.*)\n.*\n",
        r"|error\n(?:\{\n(?:.*\n)*?\}|.*)\n)",
    ))
    .expect("a valid pattern")
});

/// Bun goes on for a while after an error, and signs off with its version if there was one.
pub fn bun_errors(mut lines: Vec<String>) -> Vec<String> {
    if lines.pop_if(|line| line.starts_with("Bun v")).is_some() {
        lines.pop_if(|line| line.is_empty());
    } else if !lines.iter().any(|line| line.contains(THROWN)) {
        return lines;
    }
    let text = lines.join("\n") + "\n";
    let shared = BUN_ACCOUNT.replace_all(&text, |account: &regex::Captures| {
        let part = |name| account.name(name).map(|part| part.as_str());
        let rejected = match (part("heading"), part("value")) {
            (Some(heading), _) => heading.replacen("error: ", "Error: ", 1),
            (_, value) => value.unwrap_or("[object]").into(),
        };
        part("thrown").map_or(format!("Uncaught (in promise) {rejected}"), String::from) + "\n"
    });
    shared.replace(THROWN, "").split_terminator('\n').map(String::from).collect()
}
