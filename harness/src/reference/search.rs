//! Drives a loop through one schedule or through all of them.

use super::memo::{Memo, Position};
use super::rules::LoopRules;
use super::run::{EventLoop, Halt, Phase, ProgramState, Run};
use super::time::{Clock, Explorer, Jitter, Micros, Time, Timeline, Zone};
use rustc_hash::{FxHashMap, FxHashSet};
use std::rc::Rc;

/// A single run is cut short after this many steps.
const MAX_STEPS: u32 = 2_000_000;

/// How many matrix cells make one unit of effort.
const CELLS_PER_UNIT: usize = 40;

/// The memory for visited states after which a search is cut short, and about what one takes besides its zone.
const MAX_BYTES: usize = 96 << 20;
const STATE_BYTES: usize = 1000;

/// The settings of a run or a search.
#[derive(Clone, Copy)]
pub(super) struct Setup<'a> {
    pub rules: LoopRules,
    pub is_module: bool,
    pub jitter: Jitter,
    pub stall: Micros,
    /// Follow only schedules that print these lines.
    pub wanted: Option<&'a [String]>,
}

/// Where and how a run ended.
#[derive(Clone, Debug)]
pub(super) struct Ending {
    pub position: Position,
    pub halt: Halt,
}

#[derive(Clone, PartialEq, Eq, Hash)]
struct State<L> {
    program: ProgramState,
    clock: Clock,
    event_loop: L,
}

impl<L: EventLoop> State<L> {
    fn new() -> Self {
        Self { program: ProgramState::default(), clock: Clock::new(), event_loop: L::new() }
    }

    fn step(
        &mut self,
        setup: Setup,
        memo: &mut Memo,
        timeline: &mut dyn Timeline,
    ) -> Result<(), Ending> {
        let mut run = Run {
            rules: setup.rules,
            is_module: setup.is_module,
            time: Time {
                clock: &mut self.clock,
                timeline,
                jitter: setup.jitter,
                stall: setup.stall,
            },
            memo,
            program: &mut self.program,
            phase: Phase::Script,
            wanted: setup.wanted,
            continuation: None,
            ends_drain: false,
        };
        let stepped = self.event_loop.step(&mut run);
        stepped.map_err(|halt| Ending { position: self.program.position, halt })
    }
}

/// Runs to the end on a timeline that makes its own choices.
pub(super) fn run_once<L: EventLoop>(
    setup: Setup,
    memo: &mut Memo,
    timeline: &mut dyn Timeline,
) -> Ending {
    let mut state = State::<L>::new();
    let ending = (0..MAX_STEPS).find_map(|_| state.step(setup, memo, timeline).err());
    ending.unwrap_or(Ending { position: state.program.position, halt: Halt::CutShort })
}

/// The choices that lead to a state, shared between the states that have them in common.
#[derive(Default)]
struct History {
    /// For each step: the step before it, and its own choices.
    steps: Vec<(Option<usize>, Vec<i64>)>,
}

impl History {
    fn extend(&mut self, parent: Option<usize>, choices: Vec<i64>) -> Option<usize> {
        if choices.is_empty() {
            return parent;
        }
        self.steps.push((parent, choices));
        Some(self.steps.len() - 1)
    }

    fn choices(&self, last: Option<usize>) -> Vec<i64> {
        let backwards: Vec<_> = std::iter::successors(last, |&step| self.steps[step].0).collect();
        backwards.into_iter().rev().flat_map(|step| self.steps[step].1.iter().copied()).collect()
    }
}

/// Tries every schedule, depth first, and tells `found` of each new ending until it returns false.
/// A state is not explored again within a zone that it has been explored in. True if nothing was
/// left out.
pub(super) fn explore<L: EventLoop>(
    setup: Setup,
    memo: &mut Memo,
    found: &mut dyn FnMut(&Memo, Ending, Vec<i64>) -> bool,
) -> bool {
    let mut complete = true;
    let mut stored = 0;
    let mut history = History::default();
    let mut endings = FxHashSet::default();
    let mut visited: FxHashMap<Rc<State<L>>, Vec<Rc<Zone>>> = FxHashMap::default();
    let mut stack = vec![(Rc::new(State::<L>::new()), Rc::new(Zone::new()), None, Vec::new())];

    while let Some((start, zone, past, mut forks)) = stack.pop() {
        if memo.is_spent() || stored > MAX_BYTES {
            return false;
        }
        let mut state = State::clone(&start);
        let mut explorer = Explorer::new(Zone::clone(&zone), &mut forks);
        let stepped = state.step(setup, memo, &mut explorer);
        let Explorer { zone: reached, choices, complete: skipped_none, .. } = explorer;
        complete &= skipped_none;
        memo.effort += 2 + (reached.size() / CELLS_PER_UNIT + choices.len() / 2) as u64;
        if Explorer::advance(&mut forks) {
            stack.push((start, zone, past, forks));
        }

        match stepped {
            Ok(()) => {
                let reached =
                    state.clock.retain(&reached, |visit| state.event_loop.instants(visit));
                let state = Rc::new(state);
                let zones = visited.entry(Rc::clone(&state)).or_default();
                memo.effort += zones.len() as u64 / 16;
                if !zones.iter().any(|known| known.includes(&reached)) {
                    stored += reached.size() * size_of::<Micros>()
                        + if zones.is_empty() { STATE_BYTES } else { 0 };
                    let reached = Rc::new(reached);
                    zones.retain(|known| !reached.includes(known));
                    zones.push(Rc::clone(&reached));
                    stack.push((state, reached, history.extend(past, choices), Vec::new()));
                }
            }
            Err(Ending { halt: Halt::DeadEnd, .. }) => {}
            Err(Ending { halt: Halt::CutShort, .. }) => return false,
            Err(ending) => {
                complete &= !matches!(ending.halt, Halt::Runaway(_) | Halt::Unsupported(_));
                if endings.insert((ending.position, ending.halt.clone())) {
                    let last = history.extend(past, choices);
                    memo.charge_for_lines(ending.position);
                    if !found(memo, ending, history.choices(last)) {
                        return false;
                    }
                }
            }
        }
    }
    complete
}
