//! Finds what an article says that a program prints.

use super::Block;
use crate::case::{Claim, Foretold};
use crate::program::{Excerpt, Remark};
use crate::text::joined;
use regex::Regex;
use std::sync::LazyLock;

const PLAIN: [&str; 10] =
    ["", "text", "txt", "plain", "plaintext", "output", "log", "none", "console", "terminal"];
const SHELLS: [&str; 6] = ["sh", "bash", "shell", "zsh", "cmd", "powershell"];
/// Words that announce output.
const CUES: &str = r"outputs?|prints?|printed|logs?|logged|results?|answer|输出|打印|结果";

fn pattern(text: &str) -> Regex {
    Regex::new(text).expect("a valid pattern")
}

static CUE: LazyLock<Regex> = LazyLock::new(|| pattern(&format!(r"(?i)(?-u:\b)?({CUES})")));
/// What introduces output in a comment, such as `Output:` or `=>`.
static MARKER: LazyLock<Regex> = LazyLock::new(|| {
    let words = format!(r"(\w+ ){{0,3}}\w*({CUES})[\w ]{{0,24}}([:：]|$)|(prints|logs|outputs) ");
    pattern(&format!(r"(?i)^({words}|=?=>|->|→|>)\s*"))
});
static VALUE: LazyLock<Regex> = LazyLock::new(|| {
    pattern(r#"^(-?[0-9.]+|true|false|null|undefined|NaN|'[^']*'|"[^"]*"|\[.*\]|\{.*\})$"#)
});
static COMMAND: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"^([$%❯] |(> )?(node|npm|npx|yarn|pnpm|deno|bun|tsx|nvm) \S)"));
static SEPARATOR: LazyLock<Regex> = LazyLock::new(|| pattern(r"\s*(,|，|、|->|=>|→)\s*"));

/// Whether the prose goes on to what the same code does as an ES module.
pub(super) fn speaks_of_modules(prose: &str) -> bool {
    static MODULES: LazyLock<Regex> = LazyLock::new(|| pattern(r"(?i)ES6? modules?|ESM|\.?mjs"));
    MODULES.is_match(prose)
}

/// Whether the line holds something that the program has written out.
fn echoes(line: &str, program: &Excerpt) -> bool {
    let words: Vec<_> = line.split(|c: char| !c.is_alphanumeric()).collect();
    program.literals.iter().map(|literal| literal.trim()).any(|literal| {
        match literal.chars().count() {
            0 => false,
            1..=3 => words.contains(&literal) && words.len() <= 2,
            _ => line.contains(literal),
        }
    })
}

fn mostly_echo(lines: &[String], program: &Excerpt) -> bool {
    lines.iter().filter(|line| echoes(line, program)).count() * 2 > lines.len()
}

/// The lines of a text, or the items of a list that is written on one.
fn lines_of<'a>(text: impl Iterator<Item = &'a str>, program: &Excerpt) -> Vec<String> {
    let lines: Vec<_> = text.map(str::trim).filter(|line| !line.is_empty()).collect();
    let is_printed = |line: &str| {
        line.contains(['[', '{']) || program.literals.iter().any(|it| SEPARATOR.is_match(it))
    };
    match lines[..] {
        [only] if !is_printed(only) => SEPARATOR.split(only).map(String::from).collect(),
        _ => lines.into_iter().map(String::from).collect(),
    }
}

/// The claims of a block that follows a program: one for each run that it shows.
pub(super) fn in_block(
    block: &Block,
    is_code: bool,
    excerpt: Option<&Excerpt>,
    program: &Excerpt,
    is_first: bool,
) -> Vec<Claim> {
    let language = block.language.as_str();
    let is_announced = CUE.is_match(&block.lead);
    if let Some(only) = excerpt.filter(|it| it.literals.is_empty() && !it.remarks.is_empty())
        && let Some(claim) = at_end(&only.remarks, program, block.line, is_announced)
    {
        return vec![claim];
    }
    let is_diagram = block.text.contains(|c| ('─'..='╿').contains(&c));
    if is_diagram || !(is_code || PLAIN.contains(&language) || SHELLS.contains(&language)) {
        return Vec::new();
    }
    let numbered: Vec<_> = (block.line..).zip(block.text.lines()).collect();
    let is_command = |(_, line): &(usize, &str)| {
        COMMAND.is_match(line) && !program.literals.iter().any(|it| it == line)
    };
    let is_adjacent = is_first && !block.starts_a_section;
    let claim = |run: &[(usize, &str)]| {
        let lines = lines_of(run.iter().map(|(_, line)| *line), program);
        let is_output = match (is_code, PLAIN.contains(&language)) {
            _ if lines.is_empty() => false,
            (true, _) => {
                is_announced && !block.text.contains(['=', ';']) && mostly_echo(&lines, program)
            }
            (_, true) if is_adjacent && block.lead.trim().is_empty() => true,
            _ => {
                (is_adjacent && is_announced)
                    || ((is_first || is_announced || !block.starts_a_section)
                        && mostly_echo(&lines, program))
            }
        };
        is_output.then(|| Claim::in_article(run[0].0, Foretold::Whole(lines)))
    };
    let mut claims: Vec<_> = numbered.split(is_command).filter_map(claim).collect();
    claims.dedup_by_key(|claim| claim.foretold());
    claims
}

/// The claims in a program's own comments. Its text starts on that line of the article.
pub(super) fn in_comments(program: &Excerpt, first_line: usize) -> Vec<Claim> {
    let is_marked_below =
        |it: &Remark| it.call.is_some() && !it.is_beside && MARKER.is_match(it.text.trim());
    // Where earlier calls have their output below them, the last comment is about the last call alone.
    let is_call_by_call = program.remarks.iter().any(|it| !it.is_at_end && is_marked_below(it));
    let about_calls = program
        .remarks
        .iter()
        .filter(|it| it.is_beside || (is_call_by_call && is_marked_below(it)));
    let claims = about_calls.filter_map(|remark| {
        let line = printed_by_call(remark, program)?;
        Some(Claim::in_article(first_line + remark.line - 1, Foretold::Order(vec![line])))
    });
    let whole = at_end(&program.remarks, program, first_line, false).filter(|_| !is_call_by_call);
    claims.chain(whole).collect()
}

/// The line that a comment says its call prints. It says nothing about when.
fn printed_by_call(remark: &Remark, program: &Excerpt) -> Option<String> {
    let (call, text) = (remark.call.as_ref()?, remark.text.trim());
    let said = &text[MARKER.find(text).map_or(0, |marker| marker.end())..];
    let is_marked = said != text;
    match call.computed {
        // A number beside a literal is its rank, and other words are prose.
        0 => (is_marked && call.labels.iter().any(|it| it == said.trim_matches(['"', '\''])))
            .then(|| call.labels.join(" ")),
        1 if VALUE.is_match(said) => {
            let labels = call.labels.iter().filter(|label| !said.contains(label.trim()));
            Some(joined(labels.map(String::as_str).chain([said]), " "))
                .filter(|line| !line.contains('%'))
        }
        _ => (is_marked && program.literals.iter().any(|it| it == said)).then(|| said.into()),
    }
}

/// The claim in the comments after all the code.
fn at_end(
    remarks: &[Remark],
    program: &Excerpt,
    first_line: usize,
    is_announced: bool,
) -> Option<Claim> {
    let ending: Vec<_> = remarks.iter().filter(|remark| remark.is_at_end).collect();
    let text: Vec<_> = ending
        .iter()
        .flat_map(|it| it.text.lines())
        .map(|it| it.trim().trim_start_matches('*').trim())
        .collect();
    let start = text.iter().position(|line| MARKER.is_match(line));
    let unmarked = text[start.unwrap_or(0)..]
        .iter()
        .map(|line| &line[MARKER.find(line).map_or(0, |it| it.end())..]);
    let lines = lines_of(unmarked, program);
    // "Outputs 7 at once." starts as output does, and is a sentence.
    let is_sentence = matches!(&lines[..], [only] if only.ends_with(['.', '。']) && !program.literals.iter().any(|it| it.ends_with(['.', '。'])));
    let is_output = !lines.is_empty()
        && !is_sentence
        && (start.is_some() || is_announced || mostly_echo(&lines, program));
    is_output.then(|| Claim::in_article(first_line + ending[0].line - 1, Foretold::Whole(lines)))
}
