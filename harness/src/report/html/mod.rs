//! The HTML report: one file that works offline.
//!
//! The page is built in the browser from JSON: one index of all cases, and one block for each case,
//! which is parsed only when that case is opened.

mod detail;
mod index;
mod traces;

use super::wording::visible_block;
use crate::results::Results;
use serde_json::Value;
use std::io::{self, Write};

macro_rules! assets {
    ($($name:literal),+) => {
        concat!($(include_str!(concat!("../../../js/report/", $name))),+)
    };
}

const PAGE: &str = assets!("page.html");
const STYLE: &str = assets!("base.css", "overview.css", "case.css");
/// Each module comes after those that it imports.
const MODULES: &str = assets!(
    "dom.js",
    "data.js",
    "source.js",
    "moves.js",
    "compare.js",
    "timeline.js",
    "parts.js",
    "stepper.js",
    "failures.js",
    "case.js",
    "matrix.js",
    "browse.js",
    "overview.js",
    "main.js"
);

/// Writes the report.
pub fn write(results: &Results, out: &mut dyn Write) -> io::Result<()> {
    let page = PAGE.replace("<!-- style -->", &format!("<style>\n{STYLE}</style>"));
    let (start, end) = page.split_once("<!-- scripts -->").expect("the page has a place for them");
    out.write_all(start.as_bytes())?;
    write_data("report", index::of(results), out)?;
    let changes = index::changes_by_case(results);
    for (number, case) in results.cases.iter().enumerate() {
        let changes = changes.get(case.name.as_str()).map_or(&[][..], Vec::as_slice);
        write_data(&format!("case-{number}"), detail::of(results, case, changes), out)?;
    }
    // Joined into one module, the files share a scope and need no imports.
    let script: Vec<_> = MODULES.lines().filter(|line| !line.starts_with("import ")).collect();
    write!(out, "<script type=\"module\">\n{}\n</script>{end}", script.join("\n"))
}

fn write_data(id: &str, mut data: Value, out: &mut dyn Write) -> io::Result<()> {
    show_control_characters(&mut data);
    // Without a `<`, nothing in the data can end the element or open a comment.
    let json = data.to_string().replace('<', r"\u003c");
    writeln!(out, r#"<script type="application/json" id="{id}">{json}</script>"#)
}

fn show_control_characters(data: &mut Value) {
    match data {
        Value::String(text) => *text = visible_block(text),
        Value::Array(items) => items.iter_mut().for_each(show_control_characters),
        Value::Object(fields) => fields.values_mut().for_each(show_control_characters),
        _ => {}
    }
}
