//! Remembers what the program did after each sequence of actions, so that the engine runs once per
//! order of callbacks rather than once per schedule.

use super::effect::{Action, Effect, Outcome};
use super::engine::{Compiled, Engine, Stretch};
use super::question::Purpose;
use super::run::{Flow, Halt};
use super::{Progress, deadline};
use crate::output::Stop;
use rustc_hash::FxHashMap;
use std::rc::Rc;

/// A run with more actions than this counts as endless.
const MAX_ACTIONS: u32 = 250_000;

/// How many bytes of an output make one unit of effort.
const BYTES_PER_UNIT: usize = 32;

/// What it takes to hand an action to the engine again, besides the program's own work.
const REPLAY_EFFORT: u64 = 3;

/// A sequence of actions, and so a state of the program. The default is the empty sequence.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Position(u32);

struct Entry {
    parent: Position,
    action: Action,
    depth: u32,
    /// The effort of reaching it in a new engine.
    cost: u64,
    /// How much has been printed on the way to it.
    bytes: usize,
    effects: Rc<[Effect]>,
    outcome: Outcome,
    has_microtasks: bool,
    /// The last line, if it has not been ended.
    open_line: Option<String>,
}

impl Entry {
    fn looks_like(&self, other: &Self) -> bool {
        (&self.effects, &self.outcome, &self.open_line)
            == (&other.effects, &other.outcome, &other.open_line)
    }
}

pub(super) struct Memo {
    pub program: Rc<Compiled>,
    entries: Vec<Entry>,
    next: FxHashMap<(Position, Action), Position>,
    /// For each question about a number to print, where its answers have led.
    forgotten: FxHashMap<Position, Vec<Position>>,
    /// The engine that ran last, and where it stands.
    live: Option<(Position, Engine)>,
    /// How many times the program was started.
    pub executions: u32,
    /// The work that the engine has done, in about a microsecond a unit.
    pub effort: u64,
    /// The effort at which the search under way is cut short.
    pub limit: u64,
    /// How far the search for one output has got.
    pub progress: Progress,
}

impl Memo {
    pub fn new(program: Rc<Compiled>) -> Self {
        let start = Entry {
            parent: Position::default(),
            action: Action::Main,
            depth: 0,
            cost: 0,
            bytes: 0,
            effects: Rc::new([]),
            outcome: Outcome::Returned,
            has_microtasks: false,
            open_line: None,
        };
        Self {
            program,
            entries: vec![start],
            next: FxHashMap::default(),
            forgotten: FxHashMap::default(),
            live: None,
            executions: 0,
            effort: 0,
            limit: u64::MAX,
            progress: Progress::default(),
        }
    }

    fn entry(&self, position: Position) -> &Entry {
        &self.entries[position.0 as usize]
    }

    /// The entries that lead to a position, first to last.
    fn path(&self, end: Position) -> Vec<&Entry> {
        let backwards =
            std::iter::successors(Some(self.entry(end)), |entry| Some(self.entry(entry.parent)));
        let mut path: Vec<_> = backwards.take_while(|entry| entry.depth > 0).collect();
        path.reverse();
        path
    }

    pub fn is_spent(&self) -> bool {
        self.effort > self.limit || deadline::has_passed()
    }

    /// Accounts for copying out and keeping what was printed on the way to a position.
    pub fn charge_for_lines(&mut self, end: Position) {
        let Entry { depth, bytes, .. } = *self.entry(end);
        self.effort += u64::from(depth / 8) + (bytes / BYTES_PER_UNIT) as u64;
    }

    pub fn release_engine(&mut self) {
        self.live = None;
    }

    pub fn has_microtasks(&self, position: Position) -> bool {
        self.entry(position).has_microtasks
    }

    /// Everything printed on the way to a position.
    pub fn lines(&self, end: Position) -> Vec<String> {
        let effects = self.path(end).into_iter().flat_map(|entry| entry.effects.iter());
        let lines = effects
            .filter_map(|effect| if let Effect::Print(line) = effect { Some(line) } else { None });
        lines.chain(&self.entry(end).open_line).cloned().collect()
    }

    /// Moves `position` on by one action, and says what the program did.
    pub fn follow(
        &mut self,
        position: &mut Position,
        action: Action,
    ) -> Flow<(Rc<[Effect]>, Outcome)> {
        self.effort += 1;
        *position = match self.next.get(&(*position, action)) {
            Some(&known) => known,
            None => self.execute(*position, action)?,
        };
        let entry = self.entry(*position);
        Ok((Rc::clone(&entry.effects), entry.outcome.clone()))
    }

    fn execute(&mut self, from: Position, action: Action) -> Flow<Position> {
        if self.entry(from).depth >= MAX_ACTIONS {
            return Err(Halt::Runaway(Stop::Timeout));
        }
        // An engine that stopped for an answer cannot resume, so it is replayed like any other.
        let live =
            self.live.take().filter(|&(at, _)| at == from && !matches!(action, Action::Answer(_)));
        let replay_cost = if live.is_some() { 0 } else { self.entry(from).cost };
        if self.effort + replay_cost > self.limit || deadline::has_passed() {
            return Err(Halt::CutShort);
        }
        let (mut engine, mut actions) = match live {
            Some((_, engine)) => (engine, Vec::new()),
            None => {
                self.executions += 1;
                self.effort += REPLAY_EFFORT * u64::from(self.entry(from).depth);
                let engine = Engine::new(Rc::clone(&self.program)).map_err(Halt::Unsupported)?;
                (engine, self.path(from).iter().map(|entry| entry.action).collect())
            }
        };
        actions.push(action);
        let mut spent = self.entry(from).cost - replay_cost;
        let mut step = (from, action);
        for stretch in engine.perform_all(&actions) {
            self.effort +=
                stretch.effort.saturating_sub(std::mem::replace(&mut spent, stretch.effort));
            let guess = stretch.guess;
            let position = self.record(step, stretch, engine.has_microtasks());
            step = (position, guess.map_or(action, |guess| Action::Answer(guess.to_bits())));
        }
        self.live = Some((step.0, engine));
        Ok(self.next[&(from, action)])
    }

    fn record(
        &mut self,
        step: (Position, Action),
        stretch: Stretch,
        has_microtasks: bool,
    ) -> Position {
        let (from, action) = step;
        let Stretch { effects, outcome, open_line, effort: cost, .. } = stretch;
        let size =
            |effect: &Effect| if let Effect::Print(line) = effect { line.len() + 24 } else { 0 };
        let (parent, printed) = (self.entry(from), effects.iter().map(size).sum::<usize>());
        let is_forgotten = printed > 0
            && matches!(&parent.outcome, Outcome::Asks(question) if question.purpose == Purpose::Printed);
        let entry = Entry {
            parent: from,
            action,
            depth: parent.depth + 1,
            cost,
            bytes: parent.bytes + printed,
            effects: effects.into(),
            outcome,
            has_microtasks,
            open_line,
        };
        let new = Position(self.entries.len() as u32);
        let mut twin = None;
        // Numbers that print the same line, as they do under a mask, lead to the same state.
        if is_forgotten {
            let others = self.forgotten.entry(from).or_default();
            twin = others
                .iter()
                .copied()
                .find(|other| self.entries[other.0 as usize].looks_like(&entry));
            others.extend(twin.is_none().then_some(new));
        }
        if twin.is_none() {
            self.entries.push(entry);
        }
        self.next.insert(step, twin.unwrap_or(new));
        twin.unwrap_or(new)
    }
}
