//! Makes cases of an article in Markdown: each block of JavaScript, with the output that it is said to have.

mod claims;

use super::{BOTH_HOSTS, Case, Claim};
use crate::file::{Text, line_at};
use crate::program::{Entry, Excerpt, FlawKind, SourceKind};
use pulldown_cmark::{CodeBlockKind, Event, Parser, Tag, TagEnd};
use std::path::Path;

const JAVASCRIPT: [&str; 7] = ["js", "javascript", "mjs", "cjs", "node", "nodejs", "es6"];
const TYPESCRIPT: [&str; 4] = ["ts", "typescript", "mts", "cts"];

/// One block of code or output.
#[derive(Clone, Default)]
struct Block {
    language: String,
    text: String,
    /// The line of the article on which its text starts.
    line: usize,
    /// The prose since the block before.
    lead: String,
    /// The last heading above it.
    heading: String,
    /// Whether that heading lies between it and the block before.
    starts_a_section: bool,
}

fn blocks(markdown: &str) -> Vec<Block> {
    let (mut blocks, mut next) = (Vec::new(), Block::default());
    let (mut is_code, mut is_heading) = (false, false);
    let (mut counted, mut line) = (0, 1);
    for (event, range) in Parser::new(markdown).into_offset_iter() {
        match event {
            Event::Start(Tag::CodeBlock(kind)) => {
                line += line_at(&markdown.as_bytes()[counted..], range.start - counted) - 1;
                (counted, is_code, next.line) = (range.start, true, line);
                if let CodeBlockKind::Fenced(info) = kind {
                    let word = info.split(|c: char| !c.is_alphanumeric()).next();
                    (next.language, next.line) =
                        (word.unwrap_or_default().to_lowercase(), line + 1);
                }
            }
            Event::End(TagEnd::CodeBlock) => {
                let heading = next.heading.clone();
                blocks.push(std::mem::replace(&mut next, Block { heading, ..Block::default() }));
                is_code = false;
            }
            Event::Start(Tag::Heading { .. }) => {
                (is_heading, next.starts_a_section, next.heading) = (true, true, String::new());
            }
            Event::End(TagEnd::Heading(_)) => is_heading = false,
            Event::Text(text) if is_code => next.text += &text,
            Event::Text(text) | Event::Code(text) | Event::Html(text) => {
                next.heading += if is_heading { &text } else { "" };
                next.lead += &text;
            }
            _ => {}
        }
    }
    blocks
}

/// A block that is a program, and what is claimed of it so far.
struct Listing {
    block: Block,
    excerpt: Excerpt,
    claims: Vec<Claim>,
    /// Whether it is the block before it, written for the other kind of module.
    is_twin: bool,
}

/// The article's programs. One that cannot load has no host to run on.
pub fn cases(article: &Text) -> Vec<Case> {
    let mut listings: Vec<Listing> = Vec::new();
    // Whether output may still follow the last program.
    let mut is_open = false;
    for block in blocks(&article.content) {
        let language = block.language.as_str();
        let is_code = JAVASCRIPT.contains(&language) || TYPESCRIPT.contains(&language);
        let excerpt = (is_code || language.is_empty()).then(|| Excerpt::of(&block.text)).flatten();
        let acts = excerpt.as_ref().is_some_and(|it| it.prints() || (is_code && it.calls));
        let said = listings.last().filter(|_| is_open && !acts).map(|last| {
            claims::in_block(
                &block,
                is_code,
                excerpt.as_ref(),
                &last.excerpt,
                last.claims.is_empty(),
            )
        });
        if let Some(said) = said.filter(|said| !said.is_empty()) {
            attach(said, &block, &mut listings);
        } else if is_code || acts {
            let excerpt = excerpt.unwrap_or_default();
            let is_twin = listings.last().is_some_and(|last| {
                let languages = [last.block.language.as_str(), language];
                block.lead.trim().is_empty()
                    && languages.contains(&"cjs")
                    && languages.contains(&"mjs")
            });
            let claims = claims::in_comments(&excerpt, block.line);
            listings.push(Listing { block, excerpt, claims, is_twin });
            is_open = true;
        } else {
            is_open &= !block.starts_a_section;
        }
    }
    let case = |Listing { block, claims, .. }| Case { claims, ..case_of(article.path, &block) };
    listings.into_iter().map(case).collect()
}

/// Gives the claims of an output block to the program that they are about.
fn attach(claims: Vec<Claim>, output: &Block, listings: &mut Vec<Listing>) {
    let last = listings.last().expect("output follows a program");
    if !last.claims.is_empty()
        && last.block.language != "mjs"
        && claims::speaks_of_modules(&output.lead)
    {
        let block = Block { language: "mjs".into(), ..last.block.clone() };
        return listings.push(Listing {
            block,
            excerpt: last.excerpt.clone(),
            claims,
            is_twin: false,
        });
    }
    let count = 1 + usize::from(last.is_twin);
    listings.iter_mut().rev().take(count).for_each(|listing| listing.claims.extend(claims.clone()));
}

fn case_of(path: &Path, block: &Block) -> Case {
    let folder = path.parent().unwrap_or(Path::new(""));
    let has_types = TYPESCRIPT.contains(&block.language.as_str());
    let load = |kind| Case::of(path, Entry::inline(&block.text, folder, kind, has_types), folder);
    let mut case = load(SourceKind::module_if(["mjs", "mts"].contains(&block.language.as_str())));
    if case.flaw.as_ref().is_some_and(|flaw| flaw.kind == FlawKind::Syntax) {
        case = load(SourceKind::Module);
    }
    let name = format!("{}-{}", case.name, block.line);
    Case {
        title: if block.heading.is_empty() { name.clone() } else { block.heading.trim().into() },
        name,
        hosts: if case.flaw.is_some() { Vec::new() } else { BOTH_HOSTS.into() },
        first_line: block.line,
        is_excerpt: true,
        ..case
    }
}
