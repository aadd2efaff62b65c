//! Whether each runtime can print lines that someone saw.

use super::Printer;
use super::layout::{BOLD, CYAN, DIM, GREEN, PLAIN, RED, YELLOW, paint};
use crate::output::{RuntimeName, Source};
use crate::results::{Alternative, Objection};
use crate::results::{Answer, Answered};
use crate::text::joined;
use std::io;

fn quoted(line: &String) -> String {
    format!("“{line}”")
}

impl Printer<'_> {
    /// One runtime's answer.
    pub fn answer(&mut self, Answered { runtime, answer }: &Answered) -> io::Result<()> {
        let name = paint(BOLD.underline(), runtime);
        match answer {
            Answer::Can { source, stall_ms, rules, how } => {
                let when = match (source, stall_ms) {
                    (Source::Samples, _) => "a plain run did".into(),
                    (_, 0) => "on an idle machine".into(),
                    (_, ms) => format!("if the process stalls for {ms} ms"),
                };
                writeln!(
                    self.out,
                    "{name}  {}  {}\n",
                    paint(GREEN, "can print this"),
                    paint(DIM, when)
                )?;
                how.iter().try_for_each(|how| self.schedule(&how.trace))?;
                self.alternatives(runtime, "It would need no stall under another rule:", rules)
            }
            Answer::Cannot { source, lines, objection } => {
                writeln!(self.out, "{name}  {}\n", paint(RED, "cannot print this"))?;
                writeln!(self.out, "  {}", paint(PLAIN, obstacle(*source, lines, objection)))?;
                if objection.rules.is_empty() {
                    let remark = if *source == Source::Reference {
                        "No single rule would allow it."
                    } else {
                        "No schedule of the real Node prints it, whatever the stall."
                    };
                    return writeln!(self.out, "  {}\n", paint(DIM, remark));
                }
                self.alternatives(runtime, "Another rule would allow it:", &objection.rules)
            }
            Answer::Undecided => {
                let why = "no schedule or plain run was found that prints this, and no search ruled it out";
                writeln!(self.out, "{name}  {}  {}\n", paint(YELLOW, "undecided"), paint(DIM, why))
            }
        }
    }

    fn alternatives(
        &mut self,
        runtime: &RuntimeName,
        heading: &str,
        rules: &[Alternative],
    ) -> io::Result<()> {
        if rules.is_empty() {
            return Ok(());
        }
        writeln!(self.out, "  {heading}")?;
        for Alternative { rule, actual, needed } in rules {
            writeln!(self.out, "    {}", paint(CYAN, rule))?;
            writeln!(self.out, "      {runtime} {}", paint(PLAIN, actual))?;
            writeln!(self.out, "      this needs a runtime that {}", paint(PLAIN, needed))?;
        }
        writeln!(self.out)
    }
}

fn obstacle(
    source: Source,
    lines: &[String],
    Objection { line, instead, .. }: &Objection,
) -> String {
    let place = line
        .checked_sub(1)
        .map_or("first".into(), |last| format!("after {}", quoted(&lines[last])));
    let cannot = if source == Source::Reference { "cannot come" } else { "ordinarily never comes" };
    let next = match &instead[..] {
        [] => "The run ends there.".into(),
        lines => format!("There comes {}.", joined(lines.iter().map(quoted), " or ")),
    };
    match lines.get(*line) {
        Some(text) => format!("Line {}, {}, {cannot} {place}. {next}", line + 1, quoted(text)),
        None if instead.is_empty() => {
            "The lines are possible, but the run does not end in that way.".into()
        }
        None => format!("The run does not end after these lines. {next}"),
    }
}
