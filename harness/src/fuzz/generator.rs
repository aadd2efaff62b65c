//! Writes terminating programs from a seed.

use super::grammar::{CONSTRUCTS, Construct, THEMES, Theme};
use crate::output::Host;
use crate::program::{Program, SourceKind};
use crate::reference::Target;
use fastrand::Rng;
use std::collections::BTreeSet;

/// The statements of one program. More would make the reference's search long and findings unclear.
const STATEMENTS: std::ops::RangeInclusive<usize> = 3..=8;
/// One statement in so many comes from outside the theme, so that any two constructs can meet.
const OFF_THEME: u32 = 16;

/// The words by which a program is seen to use an API.
const APIS: &str = "setTimeout clearTimeout setInterval setImmediate clearImmediate nextTick then catch finally \
    queueMicrotask Date refresh ref unref beforeExit exit throw reject uncaughtException unhandledRejection \
    unhandledrejection await yield all race allSettled any fromAsync stat readFile promises createServer connect http emitWarning \
    emit once dispatchEvent promisify callbackify AbortController AbortSignal MessageChannel postMessage postTask \
    requestAnimationFrame requestIdleCallback MutationObserver click import";

pub(super) type Apis = BTreeSet<&'static str>;

/// The program at `index` in the endless series of `seed`. It uses only what both targets have.
pub fn generate(seed: u64, index: u64, targets: [Target; 2]) -> Program {
    let mut random = Rng::with_seed(Rng::with_seed(seed).u64(..) ^ Rng::with_seed(!index).u64(..));
    let themes: Vec<_> =
        THEMES.iter().filter(|theme| theme.constructs[0].runs_on(targets)).collect();
    let theme = themes[random.u32(..themes.len() as u32) as usize];
    let has_modules =
        targets.iter().all(|target| target.node_major().is_none_or(|major| major > 13));
    let is_module = theme.name == "module" && has_modules;

    let mut writer = Writer { random, targets, theme, labels: 0 };
    let size = STATEMENTS.start() + writer.below(STATEMENTS.count());
    let mut lines = vec![writer.expand("<opening>", 0)];
    lines.extend(writer.statements(size));
    lines.retain(|line| !line.is_empty());
    let body = lines.join("\n");
    let code = format!("{}{body}\n", declarations(&body, targets, is_module));
    Program { kind: SourceKind::module_if(is_module), ..Program::script(code) }
}

/// The APIs that a program uses, of those that the generator knows.
pub(super) fn apis_in(code: &str) -> Apis {
    let used = words(code);
    APIS.split_whitespace().filter(|api| used.contains(api)).collect()
}

fn words(code: &str) -> BTreeSet<&str> {
    code.split(|c: char| !c.is_alphanumeric()).collect()
}

fn declarations(body: &str, targets: [Target; 2], is_module: bool) -> String {
    let on_node = targets.iter().all(|target| target.host() == Host::Node);
    let used = words(body);
    let declare = |construct: &Construct| {
        let Construct { name, text, .. } = construct;
        let binding = if name.starts_with(char::is_uppercase) {
            format!("{{ {name} }}")
        } else {
            (*name).into()
        };
        match construct.symbol {
            "declare" => Some(format!("{text}\n")),
            "mixed" if targets[0].host() != targets[1].host() => Some(format!("{text}\n")),
            "import" if on_node && is_module => Some(format!("import {binding} from '{text}';\n")),
            "import" if on_node => Some(format!("const {binding} = require('{text}');\n")),
            _ => None,
        }
    };
    CONSTRUCTS
        .iter()
        .filter(|construct| used.contains(construct.name))
        .filter_map(declare)
        .collect()
}

struct Writer {
    random: Rng,
    targets: [Target; 2],
    theme: &'static Theme,
    labels: u32,
}

fn bodies_in(text: &str) -> usize {
    text.matches("<body>").count() + text.matches("<block>").count()
}

impl Writer {
    /// Unlike `Rng::usize`, it gives the same numbers on every platform.
    fn below(&mut self, limit: usize) -> usize {
        self.random.u32(..limit as u32) as usize
    }

    fn choose(&mut self, symbol: &str, needs_body: bool) -> &'static str {
        let targets = self.targets;
        let fits = |construct: &&Construct| {
            construct.symbol == symbol
                && construct.runs_on(targets)
                && (!needs_body || bodies_in(construct.text) > 0)
        };
        let mut choices: Vec<_> = self.theme.constructs.iter().copied().filter(fits).collect();
        if choices.is_empty() || (symbol == "statement" && self.random.u32(..OFF_THEME) == 0) {
            choices = CONSTRUCTS.iter().filter(fits).collect();
        }
        choices[self.below(choices.len())].text
    }

    /// Statements that number `size`, with those nested in them.
    fn statements(&mut self, mut size: usize) -> Vec<String> {
        let mut statements = Vec::new();
        while size > 0 {
            let nested = if self.random.bool() { 0 } else { self.below(size) };
            let text = self.choose("statement", nested > 0);
            statements.push(self.expand(text, nested));
            size -= 1 + nested;
        }
        // Nothing runs after a throw, so one goes last.
        statements.sort_by_key(|statement| statement.starts_with("throw"));
        statements
    }

    /// Fills in the symbols of `text`, sharing `size` statements among its bodies.
    fn expand(&mut self, text: &str, mut size: usize) -> String {
        let mut written = String::new();
        let mut rest = text;
        while let Some((before, symbol, after)) = next_symbol(rest) {
            let filling = match symbol {
                "label" => self.label(),
                "body" | "block" => {
                    let share = if bodies_in(after) > 0 { self.below(size + 1) } else { size };
                    size -= share;
                    let first =
                        (symbol == "body").then(|| format!("console.log({});", self.label()));
                    first.into_iter().chain(self.statements(share)).collect::<Vec<_>>().join(" ")
                }
                _ => {
                    let text = self.choose(symbol, false);
                    self.expand(text, 0)
                }
            };
            written += if filling.is_empty() { before.trim_end() } else { before };
            written += &filling;
            rest = after;
        }
        written + rest
    }

    /// `'a'` to `'z'`, then `'a1'` and so on.
    fn label(&mut self) -> String {
        let (round, letter) = (self.labels / 26, char::from(b'a' + (self.labels % 26) as u8));
        self.labels += 1;
        if round == 0 { format!("'{letter}'") } else { format!("'{letter}{round}'") }
    }
}

/// Splits at the first `<symbol>`. JavaScript's own `<` has a space after it.
fn next_symbol(text: &str) -> Option<(&str, &str, &str)> {
    let (start, _) = text.match_indices('<').find(|&(at, _)| !text[at + 1..].starts_with(' '))?;
    let (symbol, after) = text[start + 1..].split_once('>')?;
    Some((&text[..start], symbol, after))
}
