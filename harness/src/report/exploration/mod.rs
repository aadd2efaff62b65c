//! Renders what `explore` finds, as JUnit and Markdown. The wording here is the terminal's too.

pub mod junit;
pub mod markdown;

use crate::results::exploration::{
    Health, NodeSurvey, Outcome, Recipe, Repeated, Survey, TestDifference,
};
use crate::text::{counted, joined};

/// How many of a schedule's delays are spelt out.
const MOST_DELAYS: usize = 4;
/// How many lines of a test's message are shown.
const MOST_MESSAGE_LINES: usize = 8;

/// A failure of a command, whether of one test or of the whole.
pub struct Failure<'a> {
    /// The test's name, or how the command ended.
    pub title: String,
    /// The test's file.
    pub file: Option<&'a str>,
    /// Whether it fails under the calm schedule too.
    pub is_broken: bool,
    /// How often it fails, and when.
    pub account: Vec<String>,
    /// What the test or the command said.
    pub message: Vec<String>,
    /// The command that shows it again.
    pub replay: Option<&'a str>,
}

impl Failure<'_> {
    /// `broken` or `flaky`.
    pub fn label(&self) -> &'static str {
        if self.is_broken { "broken" } else { "flaky" }
    }
}

/// Every failure of a command on one Node.
pub fn failures(node: &NodeSurvey) -> Vec<Failure<'_>> {
    let account = |count: u32, is_broken: bool, recipe: Option<&Recipe>| {
        let often = format!("failed in {count} of {}", counted(node.runs, "run"));
        let when = match recipe {
            Some(recipe) if !is_broken => circumstances("fails", recipe),
            _ => vec!["fails under the calm schedule too, with nothing delayed".into()],
        };
        when.into_iter().chain([often]).collect()
    };
    let tests = node.tests.iter().filter(|test| test.health != Health::Passes).map(|test| {
        let is_broken = test.health == Health::Broken;
        let lines = test.message.iter().flat_map(|message| message.lines());
        let lines = lines.filter(|line| !line.trim().is_empty() && !line.trim().starts_with("at "));
        Failure {
            title: test.name.clone(),
            file: test.file.as_deref(),
            is_broken,
            account: account(test.failures, is_broken, test.recipe.as_ref()),
            message: lines.take(MOST_MESSAGE_LINES).map(without_styles).collect(),
            replay: test.recipe.as_ref().and_then(|recipe| recipe.replay.as_deref()),
        }
    });
    let mut titles = Vec::new();
    let others = node.other_failures().filter(|outcome| {
        let is_new = !titles.contains(&ending(outcome));
        titles.push(ending(outcome));
        is_new
    });
    let others = others.map(|outcome| {
        let same = node.other_failures().filter(|other| ending(other) == ending(outcome));
        let is_broken = outcome.first_run == 1;
        Failure {
            title: format!("the command {}", ending(outcome)),
            file: None,
            is_broken,
            account: account(same.map(|it| it.count).sum(), is_broken, Some(&outcome.recipe)),
            message: outcome.last_lines.iter().map(|line| without_styles(line)).collect(),
            replay: outcome.recipe.replay.as_deref(),
        }
    });
    tests.chain(others).collect()
}

fn without_styles(line: &str) -> String {
    anstream::adapter::strip_str(line).to_string().replace('\t', "  ")
}

/// How a run ended, after its subject.
pub fn ending(outcome: &Outcome) -> String {
    match (&outcome.waits_for, outcome.output.stopped, outcome.output.exit) {
        (Some(waits), ..) if waits.is_empty() => "never finishes".into(),
        (Some(waits), ..) => format!("never finishes: it waits for {}", joined(waits, " and ")),
        (None, Some(why), _) => why.to_string(),
        (None, None, code) => format!("exits with {}", code.unwrap_or_default()),
    }
}

/// When a schedule has its effect, such as `fails when …`, and the stall that it needs.
pub fn circumstances(verb: &str, recipe: &Recipe) -> Vec<String> {
    if recipe.repeated == Repeated::No {
        return vec![format!(
            "{verb} at times, but not again under the same schedule: something outside our control decides"
        )];
    }
    if recipe.delays.is_empty() {
        return vec![format!("{verb} with nothing delayed")];
    }
    let lead = |index| if index == 0 { format!("{verb} when") } else { "and".into() };
    let shown = recipe.delays.iter().take(MOST_DELAYS).enumerate();
    let mut lines: Vec<_> =
        shown.map(|(index, it)| format!("{} {}", lead(index), it.when)).collect();
    let rest = recipe.delays.len().saturating_sub(MOST_DELAYS);
    lines.extend((rest > 0).then(|| format!("and {}", counted(rest, "more delay"))));
    lines.push(match (recipe.repeated, recipe.stall_ms) {
        (Repeated::Untried, _) => "the search ended before this schedule was shrunk".into(),
        (_, 0) => "needs no stall".into(),
        (_, ms) => format!("needs a stall of {ms} ms"),
    });
    lines
}

/// When a program prints one of its outputs.
pub fn occasion(outcome: &Outcome) -> Vec<String> {
    let hang = outcome.waits_for.as_ref().map(|_| ending(outcome));
    let when = match outcome.first_run {
        1 => vec!["printed under the calm schedule".into()],
        _ => circumstances("printed", &outcome.recipe),
    };
    hang.into_iter().chain(when).collect()
}

/// The figures of one Node's survey.
pub fn totals(survey: &Survey, node: &NodeSurvey) -> String {
    let runs = format!("{} in {:.1} s", counted(node.runs, "run"), node.seconds);
    let stall = match survey.stall_ms {
        0 => "without a stall".into(),
        ms => format!("with stalls up to {ms} ms"),
    };
    let found = if !survey.is_command {
        let end = if node.complete { "the search ended" } else { "the search did not end" };
        format!("{}; {end}", counted(node.outcomes.len(), "output"))
    } else if node.tests.is_empty() {
        counted(node.outcomes.len(), "outcome")
    } else {
        let count = |health| node.tests_that_are(health).count();
        let tests = counted(node.tests.len(), "test");
        format!("{tests}, {} flaky, {} broken", count(Health::Flaky), count(Health::Broken))
    };
    format!("{runs} {stall}: {found}")
}

/// What took part outside our control, if anything did.
pub fn outsiders(node: &NodeSurvey) -> Option<String> {
    (!node.outsiders.is_empty())
        .then(|| format!("outside our control: {}", joined(&node.outsiders, ", ")))
}

/// How a test fares on each Node.
pub fn difference(difference: &TestDifference) -> String {
    let fates = difference.health.iter().map(|(runtime, health)| match health {
        Some(Health::Passes) => format!("passes on {runtime}"),
        Some(Health::Flaky) => format!("is flaky on {runtime}"),
        Some(Health::Broken) => format!("fails on {runtime}"),
        None => format!("does not run on {runtime}"),
    });
    joined(fates, ", ")
}
