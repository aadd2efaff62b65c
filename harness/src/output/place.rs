//! Callbacks in words.

use super::Queued;
use std::fmt;

impl Queued {
    /// Where it was queued, such as `line 3` or `src/queue.js:12`.
    pub fn place(&self) -> Option<String> {
        let line = self.line?;
        Some(
            self.file
                .as_ref()
                .map_or_else(|| format!("line {line}"), |file| format!("{file}:{line}")),
        )
    }
}

/// Such as `line 3: nextTick, by endReadable`.
impl fmt::Display for Queued {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let place = self.place().map(|place| place + ": ").unwrap_or_default();
        let by = self.by.as_ref().map(|by| format!(", by {by}")).unwrap_or_default();
        write!(f, "{place}{}{by}", self.label)
    }
}
