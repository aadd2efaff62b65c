//! Text as Markdown that stays text, and that stays short.

use crate::text::{joined, visible};

/// The most entries in one list.
const MAX_ENTRIES: usize = 200;
const MAX_BLOCK_BYTES: usize = 16_000;
const MAX_INLINE_BYTES: usize = 2_000;

/// The first entries, as many as fit into `bytes`, and a count of the rest.
pub fn fitted(
    entries: impl IntoIterator<Item = String>,
    mut bytes: usize,
    separator: &str,
) -> Option<String> {
    let mut entries = entries.into_iter().peekable();
    let mut shown = Vec::new();
    while let Some(entry) = entries.next_if(|it| shown.len() < MAX_ENTRIES && it.len() < bytes) {
        bytes = bytes.saturating_sub(entry.len() + separator.len());
        shown.push(entry);
    }
    let rest = match entries.count() {
        0 => String::new(),
        more => format!("\n\n… and {more} more, which the HTML and JSON reports list."),
    };
    Some(shown.join(separator) + &rest).filter(|text| !text.is_empty())
}

fn clipped(mut text: String, bytes: usize) -> String {
    if text.len() > bytes {
        text.truncate(text.floor_char_boundary(bytes));
        text.push_str("… (cut)");
    }
    text
}

/// A table of as many rows as fit, unless there are none.
pub fn table(heading: Vec<String>, rows: Vec<Vec<String>>) -> Option<String> {
    let line =
        |cells: &Vec<String>| format!("| {} |", joined(cells.iter().map(|it| inline(it)), " | "));
    let rule = "|---".repeat(heading.len()) + "|";
    let body = fitted(rows.iter().map(line), MAX_BLOCK_BYTES, "\n")?;
    Some(format!("{}\n{rule}\n{body}", line(&heading)))
}

/// A code block whose fence is longer than any run of backticks inside it.
pub fn fenced(language: &str, lines: impl IntoIterator<Item = impl std::fmt::Display>) -> String {
    let body = clipped(joined(lines, "\n"), MAX_BLOCK_BYTES);
    let longest = body.split(|c| c != '`').map(str::len).max().unwrap_or(0);
    let fence = "`".repeat(longest.max(2) + 1);
    format!("{fence}{language}\n{body}\n{fence}")
}

/// A rule's sentence marks code with backticks. Inside a code span, nothing is markup.
pub fn with_code(sentence: &str) -> String {
    let part = |(index, part): (usize, &str)| match index % 2 {
        0 => inline(part),
        _ => format!("`{}`", visible(part)),
    };
    if sentence.contains("``") {
        return inline(sentence);
    }
    sentence.split('`').enumerate().map(part).collect()
}

/// Text for the middle of a line. A user's text must not start one, where `-` or `1.` is markup.
pub fn inline(text: &str) -> String {
    let mut escaped = String::new();
    for c in clipped(visible(text).into(), MAX_INLINE_BYTES).chars() {
        if r"\`*_~[]<>|&#$".contains(c) {
            escaped.push('\\');
        }
        escaped.push(c);
    }
    escaped
}
