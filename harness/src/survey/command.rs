//! The survey of a command, whose outcomes are the tests that failed and how it ended.

use super::departures::departures;
use super::sighting::{TestId, id_of, tests, waits_for};
use super::symptom::Symptom;
use super::{Options, Shelf, Sighting, SurveyError};
use crate::corpus::Shard;
use crate::explore::{self, Schedule};
use crate::results::exploration::{Health, NodeSurvey, Outcome, Recipe, Repeated, TestSurvey};
use crate::runtime::control::{Command, Ending, Execution, Plan};
use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Mutex, MutexGuard};
use std::thread;
use std::time::{Duration, Instant};

const DEFAULT_RUNS: u32 = 50;
const SHRINKING_RUNS: u32 = 60;
/// When a run is stopped by default: the calm one, and a later one, which also gets a multiple of
/// the calm one's time.
const CALM_TIMEOUT: Duration = Duration::from_secs(3600);
const LATER_TIMEOUT: (Duration, u32) = (Duration::from_secs(60), 10);
const LAST_LINES: usize = 12;

/// The first run that had some outcome, and how many have had it.
struct Group {
    sighting: Sighting,
    symptoms: BTreeSet<Symptom>,
    schedule: Schedule,
    outcome: Outcome,
}

#[derive(Default)]
struct Tally {
    survey: NodeSurvey,
    groups: Vec<Group>,
    tests: BTreeMap<TestId, TestSurvey>,
    recipes: BTreeMap<Symptom, (Schedule, Recipe)>,
    outsiders: BTreeSet<String>,
}

struct Campaign<'a> {
    command: &'a Command,
    shelf: &'a Shelf,
    options: Options<'a>,
    started: Instant,
    timeout: Duration,
    version: String,
    calm_symptoms: BTreeSet<Symptom>,
    tally: Mutex<Tally>,
}

/// Runs the command under the calm schedule, and then under random ones.
pub fn survey_command(
    command: &Command,
    shelf: &Shelf,
    options: Options,
) -> Result<NodeSurvey, SurveyError> {
    let started = Instant::now();
    let plan = Plan { reports_tests: true, ..Plan::default() };
    let timeout = options.timeout.unwrap_or(CALM_TIMEOUT);
    let calm = command.run(&plan, timeout, &|| options.observer.goes_on(), None)?;
    if calm.ending == Ending::Abandoned {
        return Err(SurveyError::Interrupted);
    }
    let last_words = || last_lines(&calm).iter().map(|line| format!("\n  {line}")).collect();
    let version = calm.journal.node_version().ok_or_else(|| SurveyError::NoNode(last_words()))?;
    let campaign = Campaign {
        command,
        shelf,
        options,
        started,
        timeout: options.timeout.unwrap_or(LATER_TIMEOUT.0 + LATER_TIMEOUT.1 * started.elapsed()),
        version: version.into(),
        calm_symptoms: Symptom::all(&calm),
        tally: Mutex::default(),
    };
    campaign.count(&calm, Schedule::default(), 1);

    let runs = options.runs.unwrap_or(if options.time.is_some() { u32::MAX } else { DEFAULT_RUNS });
    let supply = Mutex::new((2..).zip(Shard::share(options.shard, 1..runs)));
    let work = || -> Result<(), SurveyError> {
        let next =
            || supply.lock().expect("no worker panics").next().filter(|_| campaign.goes_on());
        std::iter::from_fn(next).try_for_each(|(run, index)| campaign.try_schedule(run, index))
    };
    thread::scope(|scope| {
        let workers: Vec<_> = (0..options.jobs.get()).map(|_| scope.spawn(work)).collect();
        workers.into_iter().try_for_each(|worker| worker.join().expect("no worker panics"))
    })?;
    campaign.finish()
}

fn last_lines(execution: &Execution) -> Vec<String> {
    let lines: Vec<_> = execution.printed.lines().filter(|line| !line.trim().is_empty()).collect();
    lines[lines.len().saturating_sub(LAST_LINES)..].iter().map(|&line| line.into()).collect()
}

impl Campaign<'_> {
    fn tally(&self) -> MutexGuard<'_, Tally> {
        self.tally.lock().expect("no worker panics")
    }

    fn goes_on(&self) -> bool {
        let has_time = self.options.time.is_none_or(|time| self.started.elapsed() < time);
        has_time && self.options.observer.goes_on()
    }

    /// None if the survey has ended meanwhile.
    fn run(&self, plan: Plan) -> Result<Option<Execution>, SurveyError> {
        if !self.goes_on() {
            return Ok(None);
        }
        let plan = Plan { reports_tests: true, ..plan };
        let execution = self.command.run(&plan, self.timeout, &|| self.goes_on(), None)?;
        Ok(Some(execution).filter(|execution| execution.ending != Ending::Abandoned))
    }

    /// Those that the calm run lacks. A test that fails often leaves a server open, so a run's
    /// ending counts only if no test is to blame.
    fn new_symptoms(&self, symptoms: &BTreeSet<Symptom>) -> Vec<Symptom> {
        let new = symptoms.difference(&self.calm_symptoms).cloned();
        let (tests, endings): (Vec<_>, _) = new.partition(|it| matches!(it, Symptom::Test(_)));
        if tests.is_empty() { endings } else { tests }
    }

    fn try_schedule(&self, run: u32, index: u32) -> Result<(), SurveyError> {
        let plan = explore::command_plan(self.options.seed, index, self.options.stall_ms);
        let planned = plan.schedule.clone();
        let Some(execution) = self.run(plan)? else { return Ok(()) };
        let schedule = execution.journal.schedule(&planned);
        self.count(&execution, schedule.clone(), run);

        // Each is saved before any is shrunk, so that none is lost if the survey is ended.
        let mut new = Vec::new();
        for symptom in &self.new_symptoms(&Symptom::all(&execution)) {
            let mut tally = self.tally();
            tally.survey.first_failure_seconds.get_or_insert(self.started.elapsed().as_secs_f64());
            if tally.recipes.get(symptom).is_none_or(|(_, known)| known.repeated == Repeated::No) {
                let recipe = self.save(symptom, &schedule, &execution)?;
                if tally.recipes.insert(symptom.clone(), (schedule.clone(), recipe)).is_none() {
                    self.options.observer.found(&symptom.name());
                }
                new.push(symptom.clone());
            }
        }
        new.iter().try_for_each(|symptom| self.shrink(symptom, &schedule, &execution))
    }

    fn count(&self, execution: &Execution, schedule: Schedule, run: u32) {
        let tally = &mut *self.tally();
        tally.survey.runs += 1;
        self.options.observer.ran(tally.survey.runs);
        tally.outsiders.extend(execution.journal.outsiders());
        let (sighting, symptoms) = (Sighting::of(execution), Symptom::all(execution));
        // Two tests may share a name, and one that fails may be reported again. The first says why.
        let mut results: BTreeMap<_, _> =
            tests(&execution.journal).map(|it| (id_of(it), it)).collect();
        let failures = tests(&execution.journal).filter(|it| !it.passed);
        results.extend(failures.rev().map(|it| (id_of(it), it)));
        for (id, result) in results {
            let is_broken = self.calm_symptoms.contains(&Symptom::Test(id.clone()));
            let test = tally.tests.entry(id).or_insert_with(|| TestSurvey {
                name: result.name.clone(),
                file: result.file.clone(),
                health: Health::Passes,
                passes: 0,
                failures: 0,
                message: None,
                recipe: None,
            });
            *(if result.passed { &mut test.passes } else { &mut test.failures }) += 1;
            if !result.passed && test.message.is_none() {
                test.health = if is_broken { Health::Broken } else { Health::Flaky };
                test.message = result.message.clone();
            }
        }
        if let Some(group) = tally.groups.iter_mut().find(|group| group.sighting == sighting) {
            group.outcome.count += 1;
            group.outcome.first_run = group.outcome.first_run.min(run);
            return;
        }
        let is_unexplained = symptoms.iter().any(|symptom| matches!(symptom, Symptom::Ending(..)));
        let outcome = Outcome {
            output: sighting.output.clone(),
            failed_tests: sighting.failed_tests.clone(),
            waits_for: waits_for(&execution.journal),
            last_lines: if is_unexplained { last_lines(execution) } else { Vec::new() },
            count: 1,
            first_run: run,
            recipe: Recipe::default(),
        };
        tally.groups.push(Group { sighting, symptoms, schedule, outcome });
    }

    fn save(
        &self,
        symptom: &Symptom,
        schedule: &Schedule,
        run: &Execution,
    ) -> Result<Recipe, SurveyError> {
        let names = (&symptom.id()[..], &symptom.name()[..]);
        let saved = self.shelf.save(names, &self.version, schedule, &Sighting::of(run))?;
        Ok(Recipe { delays: departures(schedule, &run.journal, &str::to_owned), ..saved })
    }

    fn shrink(
        &self,
        symptom: &Symptom,
        found: &Schedule,
        first: &Execution,
    ) -> Result<(), SurveyError> {
        let is_among_others = |file: &&str| {
            self.tally().tests.keys().any(|(other, _)| other.as_deref() != Some(file))
        };
        // Its own file is quicker to run, but a test may need what the other files leave behind.
        let alone = symptom.file().filter(is_among_others);
        let mut best = None;
        for only_file in alone.map(Some).into_iter().chain([None]) {
            let Some(least) = self.least(symptom, found, only_file)? else { continue };
            let plan = Plan { names_sites: true, ..Plan::replaying(&least) };
            best = match self.showing(symptom, plan)? {
                Some(named) => Some((least, named, Repeated::Yes)),
                None if self.goes_on() || only_file.is_some() => continue,
                None => Some((least, first.clone(), Repeated::Untried)),
            };
            break;
        }
        let repeated = if self.goes_on() { Repeated::No } else { Repeated::Untried };
        let (schedule, run, repeated) = best.unwrap_or((found.clone(), first.clone(), repeated));
        let recipe = Recipe { repeated, ..self.save(symptom, &schedule, &run)? };
        self.tally().recipes.insert(symptom.clone(), (schedule, recipe));
        Ok(())
    }

    /// A run, if it has the symptom.
    fn showing(&self, symptom: &Symptom, plan: Plan) -> Result<Option<Execution>, SurveyError> {
        Ok(self.run(plan)?.filter(|run| Symptom::all(run).contains(symptom)))
    }

    /// The least part of a schedule that has the symptom, unless even the whole lacks it.
    fn least(
        &self,
        symptom: &Symptom,
        found: &Schedule,
        only_file: Option<&str>,
    ) -> Result<Option<Schedule>, SurveyError> {
        let shows = |schedule: &Schedule| {
            let plan = Plan { only_file: only_file.map(Into::into), ..Plan::replaying(schedule) };
            Ok::<_, SurveyError>(self.showing(symptom, plan)?.is_some())
        };
        // A run that has to be stopped takes too long to be tried again and again.
        let runs = if *symptom == Symptom::Ending(None, false) { 0 } else { SHRINKING_RUNS };
        for part in symptom.likely_parts(found) {
            if shows(&part)? {
                return explore::shrink_stall(explore::shrink(part, runs, shows)?, shows).map(Some);
            }
        }
        Ok(None)
    }

    /// The schedule of an outcome: that of its one symptom, or else those of its symptoms together.
    fn recipe_for(&self, group: &Group, tally: &Tally) -> Result<Recipe, SurveyError> {
        let new = self.new_symptoms(&group.symptoms);
        let parts: Vec<_> = new.iter().filter_map(|symptom| tally.recipes.get(symptom)).collect();
        let name = format!("run {}", group.outcome.first_run);
        let name = if group.outcome.first_run == 1 { "calm" } else { &name };
        let save = |it| self.shelf.save((name, name), &self.version, it, &group.sighting);
        match parts[..] {
            [(_, only)] => Ok(only.clone()),
            [] => Ok(save(&group.schedule)?),
            _ => {
                let mut delays = Vec::new();
                for delay in parts.iter().flat_map(|(_, recipe)| &recipe.delays) {
                    delays.extend(Some(delay.clone()).filter(|delay| !delays.contains(delay)));
                }
                Ok(Recipe { delays, ..save(&group.schedule)? })
            }
        }
    }

    fn finish(&self) -> Result<NodeSurvey, SurveyError> {
        let mut tally = std::mem::take(&mut *self.tally());
        tally.groups.sort_by_key(|group| group.outcome.first_run);
        // A suite that never fails leaves nothing behind.
        let has_failed = tally.groups.iter().any(|group| group.outcome.fails());
        let outcome = |group: &Group| {
            let recipe =
                if has_failed { self.recipe_for(group, &tally)? } else { Recipe::default() };
            Ok(Outcome { recipe, ..group.outcome.clone() })
        };
        let outcomes: Vec<_> =
            tally.groups.iter().map(outcome).collect::<Result<_, SurveyError>>()?;
        let test = |(id, test): (TestId, TestSurvey)| {
            let recipe = match test.health {
                Health::Broken => Some(&outcomes[0].recipe),
                _ => tally.recipes.get(&Symptom::Test(id)).map(|(_, recipe)| recipe),
            };
            TestSurvey { recipe: recipe.cloned(), ..test }
        };
        Ok(NodeSurvey {
            version: self.version.clone(),
            seconds: self.started.elapsed().as_secs_f64(),
            outsiders: Vec::from_iter(tally.outsiders),
            tests: tally.tests.into_iter().map(test).collect(),
            outcomes,
            ..tally.survey
        })
    }
}
