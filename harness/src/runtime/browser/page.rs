//! The page that holds a program, and the messages that it sends back.

use crate::output::{MAX_BYTES, MAX_LINES, Stop};
use crate::program::{Program, SourceKind};
use crate::runtime::{process::FORMATTER, scripts::Scripts};
use include_dir::{Dir, include_dir};
use regex::Regex;
use serde_json::json;
use std::sync::LazyLock;

static MODULES: Dir = include_dir!("$CARGO_MANIFEST_DIR/harness/js/drivers/page");

/// The global function through which a page reports. The page takes it and deletes it.
pub const BINDING: &str = "loopdiffReport";

/// The global function that starts `page.js`. It deletes itself.
const START: &str = "loopdiffStart";

/// A script for the browser to run in each new document. Sent once per tab, it costs a page a
/// third less than it would as part of the markup.
pub static PRELUDE: LazyLock<String> = LazyLock::new(|| {
    let sources = MODULES.files().filter_map(|f| Some((f.path().to_str()?, f.contents_utf8()?)));
    let (boot, modules): (Vec<_>, Vec<_>) = sources.partition(|(name, _)| *name == "boot.js");
    let modules: String = (modules.into_iter().chain([("format.js", FORMATTER)]))
        .map(|(name, code)| format!("'{name}': function (module, require) {{\n{code}}},\n"))
        .collect();
    let boot = format!("{}\nboot({{\n{modules}}}, 'page.js', settings);", boot[0].1);
    format!("self.{START} = (settings) => {{\n{boot}\ndelete self.{START};\n}};")
});

fn pattern(alternatives: &str) -> Regex {
    Regex::new(alternatives).expect("a valid pattern")
}

/// Work whose end the page cannot see coming. It waits for a quiet spell instead.
static UNCOUNTED: LazyLock<Regex> = LazyLock::new(|| {
    pattern(concat!(
        r"import\s*\(|Worker|BroadcastChannel|WebSocket|EventSource|WebAssembly|getReader|pipeT|",
        r"\.stream\(|navigator\.|history\.|iframe|\.src\b|toBlob|",
        r"PerformanceObserver|[aA]nimate|animation|transition|scroll|hashchange|waitAsync",
    ))
});
/// Listeners that would run as the tab's next page loads.
static PARTING: LazyLock<Regex> = LazyLock::new(|| pattern("unload|pagehide|visibilitychange"));
/// What a document that was swapped in does differently from one that was loaded.
static LOADING: LazyLock<Regex> = LazyLock::new(|| {
    pattern(r"DOMContentLoaded|[rR]eady[sS]tate|load\b|pageshow|getEntries|referrer|location")
});
/// Text that HTML would not pass on unchanged from inside a script element.
static UNSAFE_INLINE: LazyLock<Regex> = LazyLock::new(|| pattern(r"(?i)</script|<!--|\x00"));

/// One run's document.
pub struct Page {
    /// The markup.
    pub html: String,
    /// The scripts that it loads, each with its path on the server.
    pub files: Vec<(String, String)>,
    /// Whether swapping it into a tab is as good as navigating there.
    pub can_be_swapped_in: bool,
    /// Whether the tab must be closed afterwards, whatever the page reports.
    pub spoils_the_tab: bool,
}

impl Page {
    /// The page of run number `run`.
    pub fn new(run: u64, program: &Program, scripts: &Scripts) -> Self {
        let parts = [
            scripts.before.as_ref().map(|script| ("before.js", &script.code, SourceKind::Script)),
            Some((program.kind.file_name(), &program.code, program.kind)),
            // As a module, it waits its turn behind a program that is one.
            scripts.after.as_ref().map(|script| ("after.js", &script.code, program.kind)),
        ];
        let mentions = |words: &Regex| parts.iter().flatten().any(|part| words.is_match(part.1));
        let mut files = Vec::new();
        let mut body = String::new();
        for &(name, code, kind) in parts.iter().flatten() {
            let attribute = if kind == SourceKind::Module { " type=module" } else { "" };
            if UNSAFE_INLINE.is_match(code) {
                let path = format!("/{run}/{name}");
                body += &format!("<script{attribute} src={path}></script>");
                files.push((path, code.clone()));
            } else {
                body += &format!("<script{attribute}>{code}</script>");
            }
        }
        let settings = json!({
            "run": run,
            "click": program.click,
            "grace": mentions(&UNCOUNTED),
            "maxLines": MAX_LINES,
            "maxBytes": MAX_BYTES,
        });
        let head = format!("<script>{START}({settings})</script>");
        Self {
            html: format!("<!doctype html><html><head>{head}</head><body>{body}</body></html>"),
            can_be_swapped_in: files.is_empty() && !mentions(&LOADING),
            // A click leaves the pointer over the page, and counts as the user's consent.
            spoils_the_tab: program.click || mentions(&PARTING),
            files,
        }
    }
}

/// What a page tells the harness.
#[derive(Debug, PartialEq)]
pub enum Report {
    /// The document is there and the program is about to run.
    Started,
    /// One or more printed lines.
    Lines(String),
    /// It wants its click, at this point.
    Click(i32, i32),
    /// It did something that ends the run.
    Stopped(Stop),
    /// It has nothing left to do.
    Done {
        /// Whether it left the tab as it found it.
        clean: bool,
    },
}

impl Report {
    /// Reads a message, unless another run's page sent it.
    pub fn parse(run: u64, message: &str) -> Option<Self> {
        let (kind, detail) = message.strip_prefix(&format!("{run} "))?.split_once(' ')?;
        Some(match kind {
            "started" => Self::Started,
            "lines" => Self::Lines(serde_json::from_str(detail).ok()?),
            "click" => {
                let (x, y) = detail.split_once(' ')?;
                Self::Click(x.parse().ok()?, y.parse().ok()?)
            }
            "dialog" => Self::Stopped(Stop::Dialog),
            "navigation" => Self::Stopped(Stop::Navigation),
            "done" => Self::Done { clean: detail == "clean" },
            _ => return None,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_late_line_of_an_earlier_run_is_ignored() {
        assert_eq!(Report::parse(1, r#"1 lines "a""#), Some(Report::Lines("a".into())));
        assert_eq!(Report::parse(1, r#"11 lines "a""#), None);
    }
}
