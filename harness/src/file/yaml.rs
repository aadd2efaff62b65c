//! The one reader and writer of YAML.

use super::outline::Outline;
use super::{BadFile, Text, line_at};
use crate::text::closest;
use serde::{Serialize, de::DeserializeOwned};

/// Complaints about the shape of the text, as against those about a well-formed value.
const SYNTAX_ERRORS: [&str; 4] =
    ["mapping values", "did not find", "invalid type", "unknown field"];

/// A YAML file that is within the limits.
pub struct Document<'a> {
    pub text: Text<'a>,
    outline: Outline,
}

impl<'a> Document<'a> {
    pub fn new(mut text: Text<'a>) -> Result<Self, BadFile> {
        drop_closing_markers(&mut text.content);
        // Without it, a block of code at the end would differ from the same block in a clean file.
        if !text.content.ends_with('\n') {
            text.content.push('\n');
        }
        let outline = Outline::of(&text)?;
        lower_keys(&mut text.content, &outline.capitalised);
        Ok(Self { text, outline })
    }

    pub fn parse<T: DeserializeOwned>(&self) -> Result<T, BadFile> {
        serde_yaml::from_str(&self.text.content).map_err(|error| self.explain(&error))
    }

    /// The line of a key such as `claims.0.holds`, or else of the nearest thing around it.
    pub fn line_of(&self, path: &str) -> usize {
        let outer = || path.rsplit_once('.').map_or(1, |(outer, _)| self.line_of(outer));
        self.outline.lines.get(path).copied().unwrap_or_else(outer)
    }

    /// An error at a key.
    pub fn error_at(&self, path: &str, message: impl Into<String>) -> BadFile {
        self.text.error_at(self.line_of(path), message)
    }

    /// The line on which the text of a key's value starts.
    pub fn first_line_of(&self, path: &str) -> usize {
        let line = self.line_of(path);
        let value = self.text.line(line).split_once(':').map_or("", |(_, value)| value.trim());
        line + usize::from(value.is_empty() || value.starts_with(['|', '>']))
    }

    fn explain(&self, error: &serde_yaml::Error) -> BadFile {
        let full = error.to_string();
        let message = full.split(" at line ").next().unwrap_or(&full);
        let (message, offset) = match message.split_once(" at position ") {
            Some((message, offset)) => (message, offset.parse().ok()),
            None => (message, None),
        };
        let line = offset.map(|offset| line_at(self.text.content.as_bytes(), offset));
        let line = line.or(error.location().map(|place| place.line())).unwrap_or(1);
        let is_syntax =
            full.contains(", while ") || SYNTAX_ERRORS.iter().any(|sign| full.contains(sign));
        // A bad key is often noticed only on the line after it.
        for line in [line, line.saturating_sub(1)] {
            if let Some((what, help)) = stray_character(self.text.line(line)).filter(|_| is_syntax)
            {
                return self.text.error_at(line, what).help(help);
            }
        }
        let bad = self.text.error_at(line, message);
        match likely_fix(&full) {
            Some(help) => bad.help(help),
            None => bad,
        }
    }
}

/// Characters that editors and pasting bring in, and for which YAML's own complaint is no help.
fn stray_character(line: &str) -> Option<(&'static str, &'static str)> {
    let starts = |marks: &[&str]| marks.iter().any(|mark| line.starts_with(mark));
    let indent = &line[..line.len() - line.trim_start().len()];
    let key_end =
        line.trim_start().find(|c: char| !c.is_ascii_alphanumeric() && !"-_ ".contains(c));
    let after_key = &line.trim_start()[key_end.unwrap_or(0)..];
    let is_odd_space = |c: char| c.is_whitespace() && !c.is_ascii();
    Some(if indent.contains('\t') {
        ("a tab is used to indent", "indent with spaces")
    } else if indent.contains(is_odd_space)
        || after_key.trim_start_matches(':').starts_with(is_odd_space)
    {
        ("a no-break or wide space stands where YAML needs a plain one", "type the space again")
    } else if after_key.starts_with('：') {
        ("a wide colon stands where YAML needs `: `", "type a plain colon and a space")
    } else if starts(&["```"]) {
        ("a Markdown fence is not YAML", "remove the lines with ```")
    } else if starts(&["<<<<<<<", "=======", ">>>>>>>"]) {
        ("the file has a merge conflict", "resolve it")
    } else {
        return None;
    })
}

fn likely_fix(message: &str) -> Option<String> {
    if let Some((_, names)) = message.split_once("unknown field ") {
        let mut names = names.split('`').skip(1).step_by(2);
        return Some(format!("did you mean `{}`?", closest(names.next()?, names)?));
    }
    let says = |phrases: &[&str]| phrases.iter().any(|phrase| message.contains(phrase));
    let help = if says(&["expected a boolean"]) {
        "write true or false"
    } else if says(&["expected a sequence"]) {
        "write a list, such as [a, b]"
    } else if says(&["control characters"]) {
        "write it as an escape in double quotes, such as \"\\e\""
    } else if says(&["missing field"]) {
        "add that key, and check the indentation"
    } else if says(&[
        "mapping values",
        "expected a string",
        "did not find",
        "cannot start",
        "expected ':'",
    ]) {
        "check the indentation, put text that has `:`, `[` or `{` in quotes, and start several lines with `|`, as in `code: |`"
    } else {
        return None;
    };
    Some(help.into())
}

/// Cuts a closing `---`, which YAML would take for the start of a second, empty document.
fn drop_closing_markers(content: &mut String) {
    let mut offset = content.len();
    let mut end = offset;
    for line in content.split_inclusive('\n').rev() {
        offset -= line.len();
        match line.trim_end() {
            "---" | "..." => end = offset,
            other if other.is_empty() || other.starts_with('#') => {}
            _ => break,
        }
    }
    content.truncate(end);
}

/// Lowers the letter case of keys in place, so that errors keep their positions.
fn lower_keys(content: &mut String, keys: &[(usize, usize, usize)]) {
    if keys.is_empty() {
        return;
    }
    let mut keys = keys.iter().peekable();
    let mut lowered = String::with_capacity(content.len());
    for (line, text) in (1..).zip(content.split_inclusive('\n')) {
        for (column, c) in text.chars().enumerate() {
            while keys.next_if(|key| (key.0, key.1 + key.2) <= (line, column)).is_some() {}
            let in_key = keys.peek().is_some_and(|key| key.0 == line && key.1 <= column);
            lowered.push(if in_key { c.to_ascii_lowercase() } else { c });
        }
    }
    *content = lowered;
}

/// The value as YAML.
pub fn to_yaml(value: &impl Serialize) -> String {
    serde_yaml::to_string(value).expect("every file format has only text for keys")
}
