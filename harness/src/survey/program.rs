//! The survey of one program, whose outcomes are its outputs.

use super::departures::departures;
use super::sighting::waits_for;
use super::{Options, Shelf, Sighting, SurveyError};
use crate::case::Case;
use crate::explore::{Explorable, Explored, Limits};
use crate::results::exploration::{NodeSurvey, Outcome, Recipe, Repeated};
use crate::runtime::control::Plan;
use crate::runtime::{RunOptions, Runtime};
use rayon::prelude::*;
use std::time::Instant;

/// Asked for by name, a search goes this much further than the one that `run` makes.
const THOROUGHNESS: u32 = 6;

/// Searches the schedules of a case's program on one Node.
pub fn survey_program(
    case: &Case,
    runtime: &dyn Runtime,
    run_options: RunOptions,
    shelf: &Shelf,
    options: Options,
) -> Result<NodeSurvey, SurveyError> {
    let (started, Options { stall_ms, seed, observer, .. }) = (Instant::now(), options);
    let program = Explorable::unconfined(&case.program, runtime, run_options)?;
    let goes_on = || observer.goes_on() && options.time.is_none_or(|time| started.elapsed() < time);
    let default = if options.time.is_some() { u32::MAX } else { THOROUGHNESS * program.budget() };
    let found = program.explore(Limits {
        runs: Some(options.runs.unwrap_or(default)),
        stall_ms,
        seed,
        goes_on: &|runs| {
            observer.ran(runs);
            goes_on()
        },
    })?;

    let version = runtime.info().version.clone();
    let outcome = |(index, explored): (usize, &Explored)| {
        let Explored { output, schedule, count, first_run } = explored.clone();
        let schedule = if goes_on() { program.shrink(&output, schedule)? } else { schedule };
        let named = program.run(&Plan { names_sites: true, ..Plan::replaying(&schedule) })?;
        let name = format!("{}-{}", case.name, index + 1);
        let sighting = Sighting::printing(&output, &named.journal);
        let recipe = Recipe {
            delays: departures(&schedule, &named.journal, &|place| as_written(case, place)),
            repeated: if named.output == output { Repeated::Yes } else { Repeated::No },
            ..shelf.save((&name, &name), &version, &schedule, &sighting)?
        };
        let (failed_tests, last_lines, waits_for) =
            (Vec::new(), Vec::new(), waits_for(&named.journal));
        Ok(Outcome { output, failed_tests, waits_for, last_lines, count, first_run, recipe })
    };
    // Shrinking each output takes more runs than finding it did.
    let outcomes = found.outputs.par_iter().with_max_len(1).enumerate().map(outcome);
    let outcomes = outcomes.collect::<Result<_, SurveyError>>()?;
    Ok(NodeSurvey {
        runs: found.runs,
        seconds: started.elapsed().as_secs_f64(),
        complete: found.complete,
        outsiders: Vec::from_iter(found.outsiders),
        outcomes,
        version,
        ..NodeSurvey::default()
    })
}

/// A place in the scratch folder's copy of the program, as the user knows it.
fn as_written(case: &Case, place: &str) -> String {
    let Some((file, line)) = place.rsplit_once(':') else { return place.into() };
    let line = line.parse().unwrap_or(0);
    let is_entry = match &case.program.project {
        Some(project) => project.layout.entry == project.layout.working_folder.join(file),
        None => file == case.program.kind.file_name(),
    };
    match &case.file {
        Some(file) if is_entry => {
            format!("{}:{line}", case.path.with_file_name("").join(file).display())
        }
        None if is_entry => {
            format!("{}:{}", case.path.display(), line + case.first_line.max(1) - 1)
        }
        // Node is given TypeScript under a second ending.
        _ => {
            let stripped = [".cjs", ".mjs"].iter().find_map(|ending| file.strip_suffix(ending));
            let original = stripped.filter(|it| crate::program::is_typescript(it.as_ref()));
            format!("{}:{line}", original.unwrap_or(file))
        }
    }
}
