//! Markdown, for a bug report or a CI summary.

use super::{difference, ending, failures, occasion, outsiders, totals};
use crate::report::markdown::{fenced, inline, table};
use crate::results::exploration::{NodeSurvey, Survey};
use crate::text::{joined, visible};
use std::io::{self, Write};

/// Writes the report.
pub fn write(survey: &Survey, out: &mut dyn Write) -> io::Result<()> {
    let mut parts = vec![format!("# Exploring {}", inline(&survey.subject))];
    let rows = survey.differences.iter().map(|it| vec![it.name.clone(), difference(it)]);
    if let Some(table) = table(vec!["Test".into(), "Result".into()], rows.collect()) {
        parts.extend(["## Differences".into(), table]);
    }
    for (name, node) in &survey.runtimes {
        parts.push(format!("## {name} ({})", inline(&node.version)));
        parts.push(list([totals(survey, node)].into_iter().chain(outsiders(node))));
        parts.extend(if survey.is_command { of_command(node) } else { of_program(node) });
    }
    writeln!(out, "{}", joined(parts, "\n\n"))
}

fn list(lines: impl IntoIterator<Item = String>) -> String {
    joined(lines.into_iter().map(|line| format!("- {}", inline(&line))), "\n")
}

fn code<'a>(language: &str, lines: impl IntoIterator<Item = &'a str>) -> Option<String> {
    let lines: Vec<_> = lines.into_iter().map(visible).collect();
    (!lines.is_empty()).then(|| fenced(language, lines))
}

fn of_command(node: &NodeSurvey) -> Vec<String> {
    let sections = failures(node).into_iter().flat_map(|failure| {
        let heading = format!("### {}: {}", failure.label(), inline(&failure.title));
        let facts =
            failure.file.map(|file| format!("in {file}")).into_iter().chain(failure.account);
        let message = code("text", failure.message.iter().map(String::as_str));
        [Some(heading), Some(list(facts)), message, code("sh", failure.replay)]
    });
    sections.flatten().collect()
}

fn of_program(node: &NodeSurvey) -> Vec<String> {
    let sections = (1..).zip(&node.outcomes).flat_map(|(number, outcome)| {
        let end = (outcome.fails() && outcome.waits_for.is_none()).then(|| ending(outcome));
        [
            Some(format!("### Output {number}")),
            code("text", outcome.output.lines.iter().map(String::as_str)),
            Some(list(end.into_iter().chain(occasion(outcome)))),
            code("sh", outcome.recipe.replay.as_deref()),
        ]
    });
    sections.flatten().collect()
}
