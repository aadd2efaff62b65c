//! Small helpers for wording messages and for showing users' text.

use std::{borrow::Cow, fmt::Display};

/// The text with every character that could steer a terminal written as an escape, such as `\x1b`.
pub fn visible(text: &str) -> Cow<'_, str> {
    let steers =
        |c: char| c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    if !text.contains(steers) {
        return text.into();
    }
    let mut shown = String::new();
    for c in text.chars() {
        match c {
            '\n' => shown.push_str("\\n"),
            '\r' => shown.push_str("\\r"),
            '\t' => shown.push_str("\\t"),
            _ if c.is_control() => shown.push_str(&format!("\\x{:02x}", c as u32)),
            _ if steers(c) => shown.extend(c.escape_unicode()),
            _ => shown.push(c),
        }
    }
    shown.into()
}

/// The candidate that `typed` is most likely a misspelling of.
pub fn closest<'a>(typed: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let scored = candidates.into_iter().map(|name| (strsim::jaro(typed, name), name));
    scored.filter(|(score, _)| *score > 0.75).max_by(|a, b| a.0.total_cmp(&b.0)).map(|best| best.1)
}

/// `1 case` or `2 cases`.
pub fn counted(count: impl Display, noun: &str) -> String {
    let count = count.to_string();
    format!("{count} {noun}{}", if count == "1" { "" } else { "s" })
}

/// The items with a separator between them.
pub fn joined(items: impl IntoIterator<Item = impl Display>, separator: &str) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(separator)
}

/// The words as a shell command. No argument of a process can hold a NUL.
pub fn shell_command<'a>(words: impl IntoIterator<Item = &'a str>) -> String {
    shlex::Quoter::new().allow_nul(true).join(words).expect("only a NUL is ever refused")
}

/// A command of loopdiff's, as it is typed where this binary was installed.
pub fn own_command<'a>(words: impl IntoIterator<Item = &'a str>) -> String {
    let from_npm =
        std::env::current_exe().is_ok_and(|it| it.iter().any(|part| part == "node_modules"));
    shell_command(from_npm.then_some("npx").into_iter().chain(["loopdiff"]).chain(words))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn control_characters_become_escapes_and_other_text_stays() {
        assert_eq!(visible("\x1b[2J\0\u{9b}\u{202e}\t"), r"\x1b[2J\x00\x9b\u{202e}\t");
        assert_eq!(visible("事件 `a|b`"), "事件 `a|b`");
    }
}
