//! Makes a plain run print a predicted output, by busy-waiting where its schedule lets time pass.

use super::{ForceError, Forcing};
use crate::output::{Host, Output};
use crate::program::Program;
use crate::reference::{self, Moment, Place, Predicted, Profile};
use crate::runtime::{Fault, Isolation, RunOptions};
use serde::Serialize;

const STEER: &str = include_str!("../../js/force/steer.js");

/// How many schedules of one output are tried.
const SCHEDULES: usize = 6;

/// How the waits of a plan stray from the earliest times of its schedule, in milliseconds.
#[derive(Clone, Copy)]
struct Slack {
    /// Added to every stretch in which time must pass. Where that does no harm, it makes a plan steadier.
    overshoot: f64,
    /// How far into its millisecond a wait ends. A busy-wait cannot make the clock tick inside the loop's
    /// own code or make the thread pool finish, but stopping late in a millisecond makes both likely.
    lingering: f64,
}

const SLACKS: [(f64, f64); 7] =
    [(4.0, 0.0), (0.0, 0.0), (0.0, 0.5), (1.0, 0.0), (0.0, 0.25), (0.0, 0.75), (0.0, 0.9)];

/// How many plain runs measure how steady a steered program is.
const CONFIRMATIONS: u32 = 5;

/// What steering towards one output gave.
#[derive(Default)]
pub(super) struct Steered {
    pub runs: u32,
    /// How many plain runs of the best program printed the output, if that was asked for.
    pub confirmed: Option<u32>,
    /// That program, unless no plain run repeats it.
    pub program: Option<Program>,
}

/// A real runtime, and the profile whose schedules it is steered along.
pub(super) struct Steering<'a> {
    pub forcing: &'a Forcing<'a>,
    pub profile: &'a Profile,
}

/// The argument of `steer.js`.
#[derive(Clone, Default, Serialize)]
struct Plan {
    start: f64,
    /// For how long the thread pool is kept busy.
    pool: f64,
    timers: Vec<f64>,
    prints: Vec<f64>,
    callbacks: Vec<f64>,
    script: Vec<f64>,
}

impl Plan {
    /// Each clock reading's time is awaited at the last place before it that the program controls.
    fn new(moments: &[Moment], host: Host, Slack { overshoot, lingering }: Slack) -> Self {
        // A browser's deadlines are not rounded to milliseconds, so a wait must clearly outlast them.
        let overshoot = if host == Host::Browser { overshoot + 0.3 } else { overshoot };
        let mut plan = Self { start: lingering / 2.0, ..Self::default() };
        let mut shift = 0.0;
        for (index, moment) in moments.iter().enumerate() {
            let readings =
                moments[index + 1..].iter().take_while(|next| next.place == Place::Reading);
            let (waits, awaited, lingering) = match moment.place {
                Place::TimerStart(_) => (&mut plan.timers, readings.take(1).last(), 0.0),
                Place::Print => (&mut plan.prints, readings.last(), lingering),
                Place::CallbackEnd(_) => (&mut plan.callbacks, readings.last(), lingering),
                Place::ScriptEnd => (&mut plan.script, readings.last(), lingering),
                Place::Reading | Place::Waking => continue,
            };
            if awaited.is_some_and(|reading| reading.time > moment.time) {
                shift += overshoot;
            }
            waits.push(awaited.map_or(0.0, |reading| reading.time + shift + lingering));
        }
        plan
    }

    /// The program with this plan built in. Function declarations are hoisted, so its lines keep their numbers.
    fn steer(&self, program: &Program) -> Program {
        let plan = serde_json::to_string(self).expect("a plan is plain numbers");
        let steer = STEER
            .replace("/* exported steer */\n", "")
            .replace("function steer(", "function loopdiffSteer(");
        let code = program
            .code
            .strip_prefix("#!")
            .map_or_else(|| program.code.clone(), |rest| format!("//{rest}"));
        let is_strict = ["'use strict'", "\"use strict\""]
            .iter()
            .any(|directive| code.trim_start().starts_with(directive));
        let strict = if is_strict { "'use strict'; " } else { "" };
        let code = format!(
            "{strict}const endOfScript = loopdiffSteer({plan}); {code}\n;endOfScript();\n\n{steer}"
        );
        Program { code, ..program.clone() }
    }
}

impl Steering<'_> {
    pub fn steer(&self, program: &Program, predicted: &Predicted) -> Result<Steered, ForceError> {
        let schedules = reference::alternatives(program, self.profile, predicted)?;
        let replayed = schedules
            .iter()
            .take(SCHEDULES)
            .map(|schedule| reference::replay_closely(program, self.profile, schedule));
        let runs: Vec<_> = replayed.collect::<Result<_, _>>()?;
        let host = self.profile.target.host();
        let slacks = SLACKS.map(|(overshoot, lingering)| Slack { overshoot, lingering });
        let plans = slacks.iter().flat_map(|&slack| {
            runs.iter().flat_map(move |(trace, moments)| {
                let plan = Plan::new(moments, host, slack);
                let first_answer = trace
                    .steps
                    .iter()
                    .find(|step| step.phase == "poll" && step.ran.label == "request");
                let held_back = first_answer.map(|step| Plan {
                    pool: step.time + slack.overshoot + slack.lingering + 0.1,
                    ..plan.clone()
                });
                [plan].into_iter().chain(held_back)
            })
        });

        let (output, Forcing { runtime, options, attempts, wants_programs, .. }) =
            (&predicted.output, *self.forcing);
        let mut best = Steered { confirmed: wants_programs.then_some(0), ..Steered::default() };
        for plan in plans.cycle().take(attempts as usize) {
            let steered = plan.steer(program);
            best.runs += 1;
            if runtime.run(&steered, options)?.output != *output {
                continue;
            }
            let confirmed = wants_programs.then(|| self.confirm(&steered, output)).transpose()?;
            if confirmed.is_none() || confirmed > best.confirmed {
                (best.confirmed, best.program) = (confirmed, Some(steered));
            }
            if confirmed.is_none_or(|count| count + 1 >= CONFIRMATIONS) {
                break;
            }
        }
        Ok(best)
    }

    fn confirm(&self, steered: &Program, wanted: &Output) -> Result<u32, Fault> {
        let plain = RunOptions { isolation: Isolation::Spawn, ..self.forcing.options };
        (0..CONFIRMATIONS)
            .map(|_| Ok(u32::from(self.forcing.runtime.run(steered, plain)?.output == *wanted)))
            .sum()
    }
}
