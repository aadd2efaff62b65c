//! Findings, each with its diff and the command to try next.

use super::Printer;
use super::layout::{self, BOLD, CYAN, Cell, DIM, GREEN, PLAIN, RED, YELLOW, paint};
use crate::output::Output;
use crate::results::{CaseResult, Finding, Problem, Results};
use crate::text::counted;
use crate::verdict::{self, Row};
use std::io;

/// How many equal lines stay around a changed one.
const CONTEXT: usize = 4;
const MAX_ROWS: usize = 60;
const INDENT: usize = 4;

impl Printer<'_> {
    /// Every finding of a run.
    pub fn failures(&mut self, results: &Results) -> io::Result<()> {
        self.failures_among(results, results.cases.iter().collect())
    }

    pub(super) fn failures_among(
        &mut self,
        results: &Results,
        cases: Vec<&CaseResult>,
    ) -> io::Result<()> {
        // Only a check fails over a finding.
        let label = if results.checked {
            paint(RED.bold(), "FAIL")
        } else {
            paint(YELLOW.bold(), "WARNING")
        };
        for case in cases.into_iter().filter(|case| case.failed()) {
            self.failure(&label, case)?;
        }
        let label = paint(RED.bold(), "FAIL");
        for finding in &results.findings {
            writeln!(self.out, "{label} {}", paint(PLAIN, finding))?;
            self.commands(std::slice::from_ref(finding))?;
        }
        Ok(())
    }

    /// The findings of one case, after a label that is already painted.
    pub fn failure(&mut self, label: &str, case: &CaseResult) -> io::Result<()> {
        writeln!(self.out, "{label} {}", paint(BOLD, &case.path))?;
        for (index, finding) in case.findings.iter().enumerate() {
            writeln!(self.out, "  {}", paint(PLAIN, finding))?;
            let next = case.findings.get(index + 1).and_then(|next| next.problem.comparison());
            if let Some(pair) = finding.problem.comparison().filter(|pair| Some(*pair) != next) {
                self.diff(headings(&finding.problem), pair)?;
            }
        }
        self.commands(&case.findings)
    }

    fn commands(&mut self, findings: &[Finding]) -> io::Result<()> {
        let mut shown = Vec::new();
        for finding in findings {
            if let Some(command) =
                finding.command.as_ref().filter(|command| !shown.contains(command))
            {
                let label = format!("{}:", finding.purpose_of_command());
                writeln!(self.out, "  {} {}", paint(DIM, label), paint(CYAN, command))?;
                shown.push(command);
            }
        }
        writeln!(self.out)
    }

    /// Two outputs side by side, with long stretches of equal lines left out.
    pub fn diff(&mut self, headings: [&str; 2], (old, new): (&Output, &Output)) -> io::Result<()> {
        let endings = [old, new].map(|output| format!("[{}]", verdict::ending(output)));
        let mut rows = verdict::diff(old, new);
        if old.exit != Some(0) || new.exit != Some(0) {
            rows.push(Row { left: Some(&endings[0]), right: Some(&endings[1]) });
        }
        let is_near_change = |index: usize| {
            let around = &rows[index.saturating_sub(CONTEXT)..rows.len().min(index + CONTEXT + 1)];
            self.view.verbose || around.iter().any(|row| row.left != row.right)
        };
        let kept: Vec<_> = (0..rows.len())
            .filter(|&index| is_near_change(index))
            .take(self.at_most(MAX_ROWS))
            .collect();

        let mut table = vec![headings.map(|heading| Some(Cell::new(BOLD, format!("  {heading}"))))];
        let mut next = 0;
        for index in kept.into_iter().chain([rows.len()]) {
            if index > next {
                let gap = Some(Cell::new(DIM, format!("  … {}", counted(index - next, "line"))));
                table.push([gap.clone(), gap]);
            }
            next = index + 1;
            table.extend(rows.get(index).map(cells));
        }
        let columns = [0, 1]
            .map(|side| table.iter().map(|row| row[side].clone().unwrap_or_default()).collect());
        if layout::fitting(&columns, INDENT, self.view.width) == columns.len() {
            return layout::columns(&columns, INDENT, self.view.width, self.out);
        }
        // Too wide for two columns: one, as in a patch.
        table[0] = cells(&Row { left: Some(headings[0]), right: Some(headings[1]) });
        let merged = table.into_iter().flat_map(|[left, right]| {
            [left.clone(), right.filter(|cell| Some(cell) != left.as_ref())]
        });
        layout::columns(&[merged.flatten().collect()], INDENT, self.view.width, self.out)
    }
}

fn cells(row: &Row) -> [Option<Cell>; 2] {
    [(row.left, '-', RED), (row.right, '+', GREEN)].map(|(line, sign, style)| {
        let (sign, style) = if row.left == row.right { (' ', PLAIN) } else { (sign, style) };
        Some(Cell::new(style, format!("{sign} {}", line?)))
    })
}

fn headings(problem: &Problem) -> [&'static str; 2] {
    match problem {
        Problem::Varies { .. } => ["usually", "also"],
        Problem::SetChanged { added: 0, .. } => ["expected, but gone", "nearest now"],
        Problem::SetChanged { .. } => ["expected", "now"],
        _ => ["nearest expected", "actual"],
    }
}
