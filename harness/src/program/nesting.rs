//! Keeps deeply nested source from overflowing the stack of the recursive parser.

/// The most tokens that may lie between a point of the source and the top level. Each bracket,
/// operator and name of the statements around that point counts as one.
pub const MAX_NESTING: usize = 2_000;
/// Ample for the frames that one token adds, even in an unoptimised build.
const STACK_PER_TOKEN: usize = 16 << 10;
const MAX_GUESSED_DEPTH: usize = 1 << 16;

/// Runs `work`, which may recurse as deeply as `source` nests. Past [`MAX_NESTING`], it returns the
/// offset at which the source gets too deep instead.
pub fn with_room<T>(source: &str, work: impl FnOnce() -> T) -> Result<T, usize> {
    let mut tokens =
        Tokens { rest: source, source, previous: "", templates: Vec::new(), has_guessed: false };
    let mut deepest = depth(&mut tokens)? + 8;
    // Where a slash may have been misread, so may all that follows it. Unused stack costs nothing.
    if tokens.has_guessed {
        deepest = deepest.max(source.len().min(MAX_GUESSED_DEPTH));
    }
    Ok(stacker::maybe_grow(deepest * STACK_PER_TOKEN, deepest * STACK_PER_TOKEN, work))
}

/// An upper bound on the depth of the syntax tree, from the tokens alone.
fn depth(tokens: &mut Tokens) -> Result<usize, usize> {
    // For each open bracket: the depth just inside it, and the token before it.
    let mut open: Vec<(usize, &str)> = Vec::new();
    let (mut depth, mut deepest) = (0, 0);
    let (mut previous, mut wants_more) = ("", false);
    for (offset, token) in tokens {
        let inside = open.last().map_or(0, |&(inside, _)| inside);
        let is_word = token.starts_with(is_word_character);
        let is_infix = matches!(token, "else" | "in" | "instanceof");
        if token == "," || (is_word && !is_infix && !wants_more) {
            depth = inside;
        }
        depth += 1;
        wants_more = !(is_word
            || token == ";"
            || token.starts_with(['"', '\''])
            || token.len() > 1 && token.ends_with('`'))
            || is_infix
            || matches!(token, "await" | "delete" | "do" | "new" | "typeof" | "void" | "yield");
        match token {
            // The text of a template between two of its expressions is like a comma.
            _ if token.starts_with('}') && token.ends_with("${") => depth = inside,
            _ if matches!(token, "(" | "[" | "{") || token.ends_with("${") => {
                open.push((depth, previous))
            }
            _ if token.starts_with([')', ']', '}']) => {
                let (inside, before) = open.pop().unwrap_or_default();
                depth = inside;
                wants_more = matches!(before, "await" | "for" | "if" | "while" | "with");
            }
            _ => {}
        }
        if depth > MAX_NESTING {
            return Err(offset);
        }
        deepest = deepest.max(depth);
        previous = token;
    }
    Ok(deepest)
}

/// Whether it can be part of a name.
fn is_word_character(c: char) -> bool {
    c.is_alphanumeric() || c == '_' || c == '$'
}

/// Words, literals, the pieces of templates and single other characters, with their offsets.
struct Tokens<'s> {
    source: &'s str,
    rest: &'s str,
    previous: &'s str,
    /// For each open brace, whether it belongs to a template.
    templates: Vec<bool>,
    /// Whether it has met a slash that only the grammar can tell to be a division or a pattern.
    has_guessed: bool,
}

impl Tokens<'_> {
    fn starts_a_pattern(&mut self) -> bool {
        const KEYWORDS: [&str; 10] =
            ["case", "delete", "do", "else", "in", "instanceof", "new", "return", "typeof", "void"];
        let previous = self.previous;
        self.has_guessed |= matches!(previous, ")" | "}" | "+" | "-" | "await" | "of" | "yield")
            || KEYWORDS.contains(&previous);
        let is_operand = previous.len() > 1 && !previous.ends_with("${")
            || previous.starts_with(is_word_character)
            || matches!(previous, ")" | "]");
        !is_operand || KEYWORDS.contains(&previous)
    }
}

impl<'s> Iterator for Tokens<'s> {
    type Item = (usize, &'s str);

    fn next(&mut self) -> Option<Self::Item> {
        let rest = without_trivia(self.rest);
        let first = rest.chars().next()?;
        let length = match first {
            '"' | '\'' => quoted_length(rest, first),
            '/' if self.starts_a_pattern() => quoted_length(rest, first),
            '`' => template_length(rest),
            '}' if self.templates.pop() == Some(true) => template_length(rest),
            _ => rest.find(|c| !is_word_character(c)).unwrap_or(rest.len()).max(first.len_utf8()),
        };
        (self.previous, self.rest) = rest.split_at(length);
        if self.previous == "{" || self.previous.ends_with("${") {
            self.templates.push(length > 1);
        }
        Some((self.source.len() - rest.len(), self.previous))
    }
}

/// Up to the template's end or its next expression.
fn template_length(text: &str) -> usize {
    let mut characters = text.char_indices().skip(1);
    while let Some((at, c)) = characters.next() {
        match c {
            '\\' => _ = characters.next(),
            '`' => return at + 1,
            '$' if text[at..].starts_with("${") => return at + 2,
            _ => {}
        }
    }
    text.len()
}

fn without_trivia(mut text: &str) -> &str {
    loop {
        text = text.trim_start();
        let end = match text.as_bytes() {
            [b'/', b'/', ..] => "\n",
            [b'/', b'*', ..] => "*/",
            _ => return text,
        };
        text = text[2..].split_once(end).map_or("", |(_, after)| after);
    }
}

/// A quote or a slash that its line does not close stands alone.
fn quoted_length(text: &str, quote: char) -> usize {
    let (mut characters, mut is_in_class) = (text.char_indices().skip(1), false);
    while let Some((at, c)) = characters.next() {
        match c {
            '\\' => _ = characters.next(),
            '\n' => break,
            '[' | ']' if quote == '/' => is_in_class = c == '[',
            _ if c == quote && !is_in_class => return at + 1,
            _ => {}
        }
    }
    1
}
