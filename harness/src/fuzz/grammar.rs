//! The constructs and themes in `grammar.txt` and `themes.txt`.

use crate::reference::Target;
use std::sync::LazyLock;

/// One way to write a symbol.
pub(super) struct Construct {
    pub symbol: &'static str,
    pub name: &'static str,
    pub text: &'static str,
    first_node: Option<u32>,
    in_browsers: bool,
}

/// The constructs that a program draws on, by name.
pub(super) struct Theme {
    pub name: &'static str,
    pub constructs: Vec<&'static Construct>,
}

pub(super) static CONSTRUCTS: LazyLock<Vec<Construct>> =
    LazyLock::new(|| entries(include_str!("grammar.txt")).map(Construct::read).collect());

pub(super) static THEMES: LazyLock<Vec<Theme>> =
    LazyLock::new(|| entries(include_str!("themes.txt")).map(Theme::read).collect());

fn entries(file: &str) -> impl Iterator<Item = &str> {
    file.lines().filter(|line| !line.is_empty() && !line.starts_with('#'))
}

fn first_word(text: &str) -> (&str, &str) {
    text.split_once(' ').map_or((text, ""), |(word, rest)| (word, rest.trim_start()))
}

impl Construct {
    fn read(line: &'static str) -> Self {
        let (symbol, rest) = first_word(line);
        let (name, rest) = first_word(rest);
        let (runtimes, text) = first_word(rest);
        let first_node = runtimes.split(',').find_map(|major| major.parse().ok());
        Self { symbol, name, text, first_node, in_browsers: runtimes.ends_with('b') }
    }

    pub fn runs_on(&self, targets: [Target; 2]) -> bool {
        targets.into_iter().all(|target| match target {
            Target::Node { release, .. } => self.first_node.is_some_and(|first| first <= release.0),
            Target::Chrome => self.in_browsers,
        })
    }
}

impl Theme {
    fn read(line: &'static str) -> Self {
        let (name, names) = first_word(line);
        let named = |name| CONSTRUCTS.iter().find(|construct| construct.name == name);
        let constructs =
            names.split(' ').map(|name| named(name).expect("grammar.txt has the name"));
        Self { name, constructs: constructs.collect() }
    }
}
