//! Changes to a source text that leave every line its number.

use oxc_span::Span;

/// Edits at one position apply in the order in which they were made, so a visitor that wraps a
/// node on its way in and on its way out gets properly nested text.
#[derive(Default)]
pub struct Edits(Vec<(Span, String)>);

impl Edits {
    /// Adds text at a position.
    pub fn insert(&mut self, at: u32, text: impl Into<String>) {
        self.replace(Span::empty(at), text);
    }

    /// The line ends within `span` survive, ahead of `text`.
    pub fn replace(&mut self, span: Span, text: impl Into<String>) {
        self.0.push((span, text.into()));
    }

    /// The source with every edit made.
    pub fn apply(mut self, source: &str) -> String {
        self.0.sort_by_key(|(span, _)| (span.start, !span.is_empty()));
        let mut edited = String::with_capacity(source.len());
        let mut copied = 0;
        for (span, text) in &self.0 {
            edited.push_str(&source[copied..span.start as usize]);
            edited.extend(span.source_text(source).matches('\n'));
            edited.push_str(text);
            copied = span.end as usize;
        }
        edited + &source[copied..]
    }
}
