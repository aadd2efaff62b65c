//! Keeps deeply nested source from overflowing the stack of the recursive parser.

/// The most tokens that may lie between a point of the source and the top level. Each bracket,
/// operator and name of the statements around that point counts as one.
pub const MAX_NESTING: usize = 2_000;
/// Ample for the frames that one token adds, even in an unoptimised build.
const STACK_PER_TOKEN: usize = 16 << 10;

/// Runs `work`, which may recurse as deeply as `source` nests. Past [`MAX_NESTING`], it returns the
/// offset at which the source gets too deep instead.
pub fn with_room<T>(source: &str, work: impl FnOnce() -> T) -> Result<T, usize> {
    let needed = (depth(source)? + 8) * STACK_PER_TOKEN;
    Ok(stacker::maybe_grow(needed, needed, work))
}

/// An upper bound on the depth of the syntax tree, from the tokens alone.
fn depth(source: &str) -> Result<usize, usize> {
    // For each open bracket: the depth just inside it, and the token before it.
    let mut open: Vec<(usize, &str)> = Vec::new();
    let (mut depth, mut deepest) = (0, 0);
    let (mut previous, mut wants_more) = ("", false);
    for (offset, token) in tokens(source) {
        let inside = open.last().map_or(0, |&(inside, _)| inside);
        let is_word = token.starts_with(is_word_character);
        let is_infix = matches!(token, "else" | "in" | "instanceof");
        if token == "," || (is_word && !is_infix && !wants_more) {
            depth = inside;
        }
        depth += 1;
        wants_more = !(is_word || token == ";" || token.starts_with(['"', '\'']))
            || is_infix
            || matches!(token, "await" | "delete" | "do" | "new" | "typeof" | "void" | "yield");
        match token {
            "(" | "[" | "{" => open.push((depth, previous)),
            ")" | "]" | "}" => {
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
pub fn is_word_character(c: char) -> bool {
    c.is_alphanumeric() || c == '_' || c == '$'
}

/// Words, quoted strings and single other characters, with their offsets.
fn tokens(source: &str) -> impl Iterator<Item = (usize, &str)> {
    let mut rest = source;
    std::iter::from_fn(move || {
        rest = without_trivia(rest);
        let first = rest.chars().next()?;
        let length = match first {
            '"' | '\'' => quoted_length(rest, first),
            _ => rest.find(|c| !is_word_character(c)).unwrap_or(rest.len()).max(first.len_utf8()),
        };
        let offset = source.len() - rest.len();
        let (token, after) = rest.split_at(length);
        rest = after;
        Some((offset, token))
    })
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

/// A quote that its line does not close, as in a regular expression or a template, stands alone.
fn quoted_length(text: &str, quote: char) -> usize {
    let mut characters = text.char_indices().skip(1);
    while let Some((at, c)) = characters.next() {
        match c {
            '\\' => _ = characters.next(),
            '\n' => break,
            _ if c == quote => return at + 1,
            _ => {}
        }
    }
    1
}
