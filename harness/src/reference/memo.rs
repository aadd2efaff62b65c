//! Remembers what the program did after each sequence of actions, so that the engine runs once per
//! order of callbacks rather than once per schedule.

use super::effect::{Action, Effect, Outcome};
use super::engine::{Compiled, Engine};
use super::run::{Flow, Halt};
use crate::output::Stop;
use rustc_hash::FxHashMap;
use std::rc::Rc;

/// A run with more actions than this counts as endless.
const MAX_ACTIONS: u32 = 250_000;

/// A sequence of actions, and so a state of the program. The default is the empty sequence.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Position(u32);

struct Entry {
    parent: Position,
    action: Action,
    depth: u32,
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
    program: Rc<Compiled>,
    entries: Vec<Entry>,
    next: FxHashMap<(Position, Action), Position>,
    /// For each clock reading, where the values have led that the program printed and forgot.
    forgotten: FxHashMap<Position, Vec<Position>>,
    /// The engine that ran last, and where it stands.
    live: Option<(Position, Engine)>,
    /// How many times the program was started.
    pub executions: u32,
    /// The work that the engine has done, in about a microsecond a unit.
    pub effort: u64,
}

impl Memo {
    pub fn new(program: Rc<Compiled>) -> Self {
        let start = Entry {
            parent: Position::default(),
            action: Action::Main,
            depth: 0,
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
        let depth = self.entry(from).depth + 1;
        if depth > MAX_ACTIONS {
            return Err(Halt::Runaway(Stop::Timeout));
        }
        // An engine that stopped for a clock reading cannot resume, so it is replayed like any other.
        let (mut engine, mut actions) = match self.live.take() {
            Some((at, engine)) if at == from && !matches!(action, Action::Reading(_)) => {
                (engine, Vec::new())
            }
            stale => {
                drop(stale);
                self.executions += 1;
                let engine = Engine::new(Rc::clone(&self.program)).map_err(Halt::Unsupported)?;
                (engine, self.path(from).iter().map(|entry| entry.action).collect())
            }
        };
        actions.push(action);
        let (effects, outcome) = engine.perform_all(&actions);
        self.effort += engine.take_effort();

        let (has_microtasks, open_line) = (engine.has_microtasks(), engine.open_line());
        let entry = Entry {
            parent: from,
            action,
            depth,
            effects: effects.into(),
            outcome,
            has_microtasks,
            open_line,
        };
        let mut position = Position(self.entries.len() as u32);
        let mut twin = None;
        if matches!(action, Action::Reading(_)) && engine.has_forgotten_reading() {
            let others = self.forgotten.entry(from).or_default();
            twin = others
                .iter()
                .copied()
                .find(|other| self.entries[other.0 as usize].looks_like(&entry));
            others.extend(twin.is_none().then_some(position));
        }
        match twin {
            Some(twin) => position = twin,
            None => self.entries.push(entry),
        }
        self.next.insert((from, action), position);
        self.live = Some((position, engine));
        Ok(position)
    }
}
