//! Answers questions about one program under one profile.

use super::browser::BrowserLoop;
use super::engine::Compiled;
use super::language;
use super::memo::Memo;
use super::node::NodeLoop;
use super::rules::{EventLoop as LoopKind, LoopRules};
use super::run::{Event, EventLoop, Halt};
use super::search::{Ending, Setup, explore, run_once};
use super::time::{FOREVER, Jitter, MS, Micros, Replay, Sample, Timeline};
use super::{Possibility, Predicted, Prediction, Profile, Progress, Schedule, Unsupported};
use crate::output::{Output, Stop};
use crate::program::Program;
use rustc_hash::FxHashMap;
use std::{
    cmp::Reverse,
    collections::{BTreeMap, BTreeSet},
    rc::Rc,
};

/// How many sampled runs rank a set of outputs.
const SAMPLES: u64 = 48;

/// The work after which a search is cut short, in about a microsecond a unit. It counts steps, not
/// time, so that the answer is the same on every machine.
const MAX_EFFORT: u64 = 1_200_000;

/// The same for the run that comes before any search, without which there is no output at all.
const FIRST_RUN_EFFORT: u64 = 2_000_000;

/// The same for each of the many variants of a profile that an explanation tries.
const VARIANT_EFFORT: u64 = 300_000;

/// Sampling stops early after this much work, in about a microsecond a unit.
const SAMPLING_EFFORT: u64 = 300_000;

/// A listing of the possible set is cut short here, since each smallest stall takes several searches.
const MAX_STALLED_OUTPUTS: usize = 200;

/// The stall that stands for any: longer than a timer can wait.
const ANY_STALL_MS: u32 = u32::MAX;

const SHORT_STALLS_MS: [u32; 3] = [8, 60, 500];

/// The events of one run, each with its time.
pub(super) type Journal = Vec<(Event, Micros)>;

pub(super) struct Model {
    compiled: Rc<Compiled>,
    memo: Memo,
    /// The loop's rules. The program has seen those of `compiled`, where it has seen any.
    rules: LoopRules,
    /// A calmer clock than the loop's own.
    calm: Option<Jitter>,
}

/// The outputs found so far, in the order of discovery, with the number of samples that gave each.
#[derive(Default)]
struct Findings {
    outputs: Vec<(Predicted, u32)>,
    index: FxHashMap<Output, usize>,
}

impl Findings {
    fn add(&mut self, output: Output, schedule: Schedule, samples: u32) {
        let index = *self.index.entry(output).or_insert_with_key(|output| {
            self.outputs.push((Predicted { output: output.clone(), schedule }, 0));
            self.outputs.len() - 1
        });
        self.outputs[index].1 += samples;
    }
}

/// The output of a run, if it got as far as having one.
fn output_of(memo: &Memo, ending: Ending) -> Result<Option<Output>, Unsupported> {
    let lines = || memo.lines(ending.position);
    match ending.halt {
        Halt::Exited(code) => Ok(Some(Output::exited(lines(), code))),
        Halt::Hangs => Ok(Some(Output::stopped(lines(), Stop::Timeout))),
        Halt::Runaway(why) => Ok(Some(Output::stopped(lines(), why))),
        Halt::Unsupported(name) => Err(Unsupported(name)),
        Halt::DeadEnd | Halt::CutShort => Ok(None),
    }
}

impl Model {
    pub fn new(program: &Program, profile: &Profile, variant: u8) -> Result<Self, Unsupported> {
        let compiled = Rc::new(Compiled::new(program, profile, variant, false)?);
        Ok(Self {
            memo: Memo::new(Rc::clone(&compiled)),
            compiled,
            rules: profile.looping,
            calm: None,
        })
    }

    /// Whether the program has seen a value that differs from one real run to the next.
    pub fn has_varied(&self) -> bool {
        self.compiled.has_varied.get()
    }

    /// Lets what follows take this much more work.
    fn allow(&mut self, effort: u64) {
        self.memo.limit = self.memo.effort + effort;
    }

    fn is_node(&self) -> bool {
        self.rules.event_loop == LoopKind::Phases
    }

    fn jitter(&self) -> Jitter {
        self.calm.unwrap_or(if self.is_node() { NodeLoop::JITTER } else { BrowserLoop::JITTER })
    }

    fn setup<'a>(&self, stall_ms: u32, wanted: Option<&'a [String]>) -> Setup<'a> {
        let stall = if stall_ms == ANY_STALL_MS { FOREVER } else { Micros::from(stall_ms) * MS };
        Setup {
            rules: self.rules,
            is_module: self.compiled.is_module,
            jitter: self.jitter(),
            stall,
            wanted,
        }
    }

    fn run_once(&mut self, stall_ms: u32, timeline: &mut dyn Timeline) -> Ending {
        let run = if self.is_node() { run_once::<NodeLoop> } else { run_once::<BrowserLoop> };
        run(self.setup(stall_ms, None), &mut self.memo, timeline)
    }

    /// Tells `found` of outputs until it returns false. True if the search left nothing out.
    fn explore(
        &mut self,
        stall_ms: u32,
        wanted: Option<&[String]>,
        mut found: impl FnMut(Output, Schedule) -> bool,
    ) -> Result<bool, Unsupported> {
        let search = if self.is_node() { explore::<NodeLoop> } else { explore::<BrowserLoop> };
        let mut unsupported = None;
        let complete =
            search(self.setup(stall_ms, wanted), &mut self.memo, &mut |memo, ending, choices| {
                match output_of(memo, ending) {
                    Ok(output) => {
                        output.is_none_or(|output| found(output, Schedule { stall_ms, choices }))
                    }
                    Err(name) => {
                        unsupported.get_or_insert(name);
                        // Another schedule may still print what is wanted.
                        wanted.is_some()
                    }
                }
            });
        unsupported.map_or(Ok(complete), Err)
    }

    /// Adds one sampled run to the findings, and says how and when it ended, and whether it had any choice.
    fn sample(
        &mut self,
        index: u64,
        findings: &mut Findings,
    ) -> Result<(Halt, u32, bool), Unsupported> {
        let mut sample = Sample::new(index, self.jitter().tick);
        let ending = self.run_once(0, &mut sample);
        self.memo.charge_for_lines(ending.position);
        let summary = (ending.halt.clone(), sample.millis(), !sample.choices.is_empty());
        if let Some(output) = output_of(&self.memo, ending)? {
            findings.add(output, Schedule { stall_ms: 0, choices: sample.choices }, 1);
        }
        Ok(summary)
    }

    pub fn ordinary(&mut self) -> Result<Prediction, Unsupported> {
        let mut findings = Findings::default();
        self.allow(FIRST_RUN_EFFORT);
        let (halt, millis, had_choices) = self.sample(0, &mut findings)?;
        self.memo.limit = MAX_EFFORT;
        let is_runaway = matches!(halt, Halt::Runaway(_));
        let mut complete = !is_runaway;
        if (had_choices || findings.outputs.is_empty()) && !is_runaway {
            complete = self.explore(0, None, |output, schedule| {
                findings.add(output, schedule, 0);
                true
            })?;
            self.allow(SAMPLING_EFFORT);
            let needs_ranking = !complete || findings.outputs.len() > 1;
            for index in 1..SAMPLES {
                if needs_ranking && !self.memo.is_spent() {
                    self.sample(index, &mut findings)?;
                }
            }
        }
        findings.outputs.sort_by_key(|&(_, samples)| Reverse(samples));
        let outputs = findings.outputs.into_iter().map(|(predicted, _)| predicted).collect();
        Ok(Prediction { outputs, complete, executions: self.memo.executions, millis })
    }

    /// The output of the first sampled run.
    pub fn first_run(&mut self) -> Result<Option<Output>, Unsupported> {
        let mut findings = Findings::default();
        self.allow(FIRST_RUN_EFFORT);
        self.sample(0, &mut findings)?;
        Ok(findings.outputs.pop().map(|(found, _)| found.output))
    }

    pub fn usual(&mut self) -> Option<Output> {
        let mut findings = Findings::default();
        self.allow(SAMPLING_EFFORT);
        (0..SAMPLES).try_for_each(|index| self.sample(index, &mut findings).map(drop)).ok()?;
        let likeliest = findings.outputs.into_iter().min_by_key(|&(_, samples)| Reverse(samples));
        Some(likeliest?.0.output)
    }

    pub fn possible(&mut self) -> Result<Prediction, Unsupported> {
        let Prediction { mut outputs, complete, millis, .. } = self.ordinary()?;
        let mut findings = Findings::default();
        outputs.iter().for_each(|known| findings.add(known.output.clone(), Schedule::default(), 0));
        let ordinary_count = outputs.len();
        self.allow(MAX_EFFORT);
        let found_all = self.explore(ANY_STALL_MS, None, |output, schedule| {
            findings.add(output, schedule, 0);
            findings.outputs.len() < ordinary_count + MAX_STALLED_OUTPUTS
        })?;
        self.allow(2 * MAX_EFFORT);
        for (Predicted { output, schedule }, _) in findings.outputs.into_iter().skip(ordinary_count)
        {
            outputs.push(Predicted { schedule: self.shorten(&output, schedule)?, output });
        }
        outputs.sort_by_key(|predicted| predicted.schedule.stall_ms);
        Ok(Prediction {
            outputs,
            complete: complete && found_all,
            millis,
            executions: self.memo.executions,
        })
    }

    fn look_for(&mut self, wanted: &Output, stall_ms: u32) -> Result<Possibility, Unsupported> {
        let mut witness = None;
        let complete = self.explore(stall_ms, Some(&wanted.lines), |output, schedule| {
            witness = (output == *wanted).then_some(schedule);
            witness.is_none()
        });
        Ok(match witness {
            Some(schedule) => Possibility::Possible(schedule),
            None if complete? => Possibility::Impossible,
            None => Possibility::Unknown,
        })
    }

    pub fn judge(&mut self, wanted: &Output) -> Result<Possibility, Unsupported> {
        if language::rules_out(&self.compiled.program, &wanted.lines) {
            return Ok(Possibility::Impossible);
        }
        self.allow(MAX_EFFORT / 2);
        if let ordinary @ Possibility::Possible(_) = self.look_for(wanted, 0)? {
            return Ok(ordinary);
        }
        self.allow(MAX_EFFORT);
        let mut found = self.look_for(wanted, ANY_STALL_MS);
        // A search that any stall leads astray may still end under a short one.
        for stall_ms in SHORT_STALLS_MS {
            self.allow(MAX_EFFORT / 4);
            if matches!(found, Ok(Possibility::Unknown) | Err(_))
                && let possible @ Ok(Possibility::Possible(_)) = self.look_for(wanted, stall_ms)
            {
                found = possible;
            }
        }
        self.allow(MAX_EFFORT / 2);
        Ok(match found? {
            Possibility::Possible(schedule) => {
                Possibility::Possible(self.shorten(wanted, schedule)?)
            }
            other => other,
        })
    }

    /// Finds the smallest stall for an output that is not ordinary, by doubling and then halving.
    fn shorten(&mut self, wanted: &Output, mut best: Schedule) -> Result<Schedule, Unsupported> {
        let mut too_short = 0;
        while best.stall_ms - too_short > 1 {
            let guess = too_short.saturating_mul(2).max(1).min(too_short.midpoint(best.stall_ms));
            match self.look_for(wanted, guess) {
                Ok(Possibility::Possible(schedule)) => best = schedule,
                _ => too_short = guess,
            }
        }
        Ok(best)
    }

    /// Follows a schedule, and returns its output and the time of each event.
    pub fn replay(&mut self, schedule: &Schedule) -> Result<(Output, Journal), Unsupported> {
        self.allow(2 * FIRST_RUN_EFFORT);
        let mut replay = Replay::new(&schedule.choices);
        let ending = self.run_once(schedule.stall_ms, &mut replay);
        if ending.halt == Halt::CutShort && self.memo.is_spent() {
            return Err(Unsupported("a run that is too long to replay in time".into()));
        }
        let misfit = || Unsupported("a schedule that does not fit this program and profile".into());
        output_of(&self.memo, ending)?
            .filter(|_| replay.is_used_up())
            .zip(replay.solve())
            .ok_or_else(misfit)
    }

    /// Several schedules that print what `known` does, those in which the least time passes first.
    pub fn alternatives(&mut self, known: &Predicted) -> Result<Vec<Schedule>, Unsupported> {
        let mut schedules = vec![known.schedule.clone()];
        self.allow(MAX_EFFORT / 2);
        for calm in self.jitter().calmer() {
            self.calm = Some(calm);
            if let Possibility::Possible(schedule) =
                self.look_for(&known.output, known.schedule.stall_ms)?
            {
                schedules.push(schedule);
            }
        }
        self.calm = None;
        self.allow(SAMPLING_EFFORT);
        for index in 0..SAMPLES {
            let mut findings = Findings::default();
            self.sample(index, &mut findings)?;
            let sampled = findings.outputs.into_iter().map(|(found, _)| found);
            schedules.extend(
                sampled.filter(|found| found.output == known.output).map(|found| found.schedule),
            );
        }
        let mut by_time = BTreeMap::new();
        for schedule in schedules {
            let times: Vec<_> =
                self.replay(&schedule)?.1.into_iter().map(|(_, time)| time).collect();
            let moves = times.windows(2).filter(|pair| pair[0] < pair[1]).count();
            by_time.entry((moves, times)).or_insert(schedule);
        }
        Ok(by_time.into_values().collect())
    }

    /// Whether a profile of the same target differs from this one in nothing that the program has met.
    pub fn is_like(&self, profile: &Profile) -> bool {
        profile.looping == self.rules && self.compiled.also_serves(profile)
    }

    /// Asks a question under another profile of the same target. None if the program can tell that
    /// profile from this model's, so that what is remembered of it does not hold.
    pub fn under<T>(
        &mut self,
        profile: &Profile,
        question: impl FnOnce(&mut Self) -> T,
    ) -> Option<T> {
        if !self.compiled.also_serves(profile) {
            return None;
        }
        let own_rules = std::mem::replace(&mut self.rules, profile.looping);
        self.allow(VARIANT_EFFORT);
        let answer = question(self);
        self.rules = own_rules;
        // The next call may come on another stack, which the engine could not measure against.
        self.memo.release_engine();
        self.compiled.also_serves(profile).then_some(answer)
    }

    pub fn prints_exactly(&mut self, wanted: &BTreeSet<Output>) -> Result<bool, Unsupported> {
        let mut missing: BTreeSet<_> = wanted.iter().collect();
        let complete = self.explore(0, None, |output, _| {
            missing.remove(&output);
            wanted.contains(&output)
        })?;
        Ok(complete && missing.is_empty())
    }

    pub fn progress(&mut self, wanted: &Output, may_stall: bool) -> Result<Progress, Unsupported> {
        let mut ended_at = 0;
        self.memo.progress = Progress::default();
        let searched = self.explore(
            if may_stall { ANY_STALL_MS } else { 0 },
            Some(&wanted.lines),
            |output, _| {
                let common =
                    output.lines.iter().zip(&wanted.lines).take_while(|(own, other)| own == other);
                ended_at = ended_at.max(common.count() + usize::from(output == *wanted));
                output != *wanted
            },
        );
        self.memo.progress.note(ended_at, None);
        searched
            .map(drop)
            .or_else(|why| if ended_at > wanted.lines.len() { Ok(()) } else { Err(why) })?;
        Ok(std::mem::take(&mut self.memo.progress))
    }
}
