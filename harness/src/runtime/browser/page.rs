//! The page that holds a program, and the messages that it sends back.

use crate::output::{MAX_BYTES, MAX_LINES, Stop};
use crate::program::{Program, SourceKind};
use crate::runtime::{
    process::FORMATTER,
    scripts::{Script, Scripts},
};
use include_dir::{Dir, include_dir};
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
    format!(
        "{{ const start = (entry, settings) => {{\n{}\nboot({{\n{modules}}}, entry, settings); }};
        if (self !== top) start('frame.js', {{}});
        else self.{START} = (settings) => {{ delete self.{START}; start('page.js', settings); }}; }}",
        boot[0].1
    )
});

/// How much of the browser a page follows.
#[derive(Clone, Copy, PartialEq)]
pub enum Coverage {
    /// The language and the event loop. Using anything else springs a trap.
    Light,
    /// Every API, and frames.
    Full,
}

/// One run's document.
pub struct Page {
    /// The markup.
    pub html: String,
    /// The scripts that it loads, each with its path on the server.
    pub files: Vec<(String, String)>,
    /// How much it follows, which can be more than was asked for.
    pub coverage: Coverage,
}

impl Page {
    /// The page of run number `run`.
    pub fn new(run: u64, program: &Program, scripts: &Scripts, wanted: Coverage) -> Self {
        let around =
            |name, script: &Option<Script>, kind| Some((name, script.as_ref()?.code.clone(), kind));
        let before = around("before.js", &scripts.before, SourceKind::Script);
        // As a module, it waits its turn behind a program that is one.
        let after = around("after.js", &scripts.after, program.kind);
        let mut files = Vec::new();
        let mut body = String::new();
        for (name, code, kind) in before.into_iter().chain(program.page_scripts()).chain(after) {
            let attribute = if kind == SourceKind::Module { " type=module" } else { "" };
            if survives_inline(&code) {
                body += &format!("<script{attribute}>{code}</script>");
            } else {
                let path = format!("/{run}/{name}");
                body += &format!("<script{attribute} src={path}></script>");
                files.push((path, code));
            }
        }
        // Loading a file would spring a trap, and a click needs the document.
        let coverage = if files.is_empty() && !program.click { wanted } else { Coverage::Full };
        let settings = json!({
            "run": run,
            "light": coverage == Coverage::Light,
            "click": program.click,
            "maxLines": MAX_LINES,
            "maxBytes": MAX_BYTES,
        });
        let head = format!("<script>{START}({settings})</script>");
        let html = format!("<!doctype html><html><head>{head}</head><body>{body}</body></html>");
        Self { html, files, coverage }
    }
}

/// Whether HTML passes the text on unchanged from inside a script element.
fn survives_inline(code: &str) -> bool {
    let code = code.to_ascii_lowercase();
    !["</script", "<!--", "\0"].iter().any(|markup| code.contains(markup))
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
    /// It is a light page, and its program needs a full one.
    Trapped {
        /// Whether it has so far left the tab as it found it.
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
            "trapped" => Self::Trapped { clean: detail == "clean" },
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
