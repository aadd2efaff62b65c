//! Finds what an article says that a program prints.

use super::Block;
use crate::case::{Claim, Foretold};
use crate::program::{Excerpt, Place, Remark};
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
    numbered.split(is_command).filter_map(claim).collect()
}

/// The claims in a program's own comments. Its text starts on that line of the article.
pub(super) fn in_comments(program: &Excerpt, first_line: usize) -> Vec<Claim> {
    // A comment beside a call says what that prints, and nothing about when.
    let beside = program.remarks.iter().filter_map(|Remark { text, line, place }| {
        let text = text.trim();
        let printed = match (place, MARKER.find(text)) {
            (Place::AfterLiteral | Place::AfterValue, Some(marker)) => &text[marker.end()..],
            (Place::AfterValue, None) => text,
            _ => return None,
        };
        // A number beside a literal is its rank, and other words are prose.
        let is_literal = program.literals.iter().any(|it| it == printed);
        let is_value = *place == Place::AfterValue && VALUE.is_match(printed);
        (is_value
            || (printed != text
                && (is_literal || printed.starts_with(['"', '\'']) && VALUE.is_match(printed))))
        .then(|| Claim::in_article(first_line + line - 1, Foretold::Order(vec![printed.into()])))
    });
    beside.chain(at_end(&program.remarks, program, first_line, false)).collect()
}

/// The claim in the comments after all the code.
fn at_end(
    remarks: &[Remark],
    program: &Excerpt,
    first_line: usize,
    is_announced: bool,
) -> Option<Claim> {
    let ending: Vec<_> = remarks.iter().filter(|remark| remark.place == Place::End).collect();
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
    let is_output =
        !lines.is_empty() && (start.is_some() || is_announced || mostly_echo(&lines, program));
    is_output.then(|| Claim::in_article(first_line + ending[0].line - 1, Foretold::Whole(lines)))
}
