//! One execution of a program on QuickJS, driven action by action.

mod compiled;
mod decode;
mod files;
mod glue;
mod host;
mod instrument;
mod link;
mod names;
mod raw;
mod readings;
mod state;

pub(super) use compiled::{Compiled, FILE_PREFIX};
pub(super) use state::{Cause, Note, Stretch};

use super::effect::{Action, Outcome};
use link::Link;
use rquickjs::context::intrinsic;
use rquickjs::{Context, Ctx, Function, Object, Persistent, Result, Runtime, Undefined, Value};
use state::{ACTION_COST, State};
use std::cell::{Cell, RefCell};
use std::rc::Rc;

const MEMORY_LIMIT: usize = 128 << 20;

/// Most executions end below this many bytes, and so never collect garbage.
const FIRST_COLLECTION: usize = 2 << 20;

/// Lets a program recurse about as deep as V8 does.
pub(super) const STACK_LIMIT: usize = 7 << 20;

/// The language's built-ins. The glue supplies everything that belongs to a host.
type Intrinsics = (
    intrinsic::Date,
    intrinsic::Eval,
    intrinsic::RegExp,
    intrinsic::Json,
    intrinsic::Proxy,
    intrinsic::MapSet,
    intrinsic::TypedArrays,
    intrinsic::Promise,
    intrinsic::WeakRef,
);

pub(super) struct Engine {
    /// What `reference/boot.js` exports. It must be dropped before the context.
    entries: Persistent<Object<'static>>,
    context: Context,
    link: Link,
}

impl Engine {
    /// A fresh runtime with the program's globals in place.
    pub fn new(program: Rc<Compiled>) -> std::result::Result<Self, String> {
        Self::boot(program).map_err(|error| format!("an engine that does not start ({error})"))
    }

    fn boot(program: Rc<Compiled>) -> Result<Self> {
        // How deep a program can recurse differs between the two variants, so that an output which shows it is noticed.
        let stack_limit = STACK_LIMIT - usize::from(program.variant) * STACK_LIMIT / 4;
        let state = State::new(program);
        let budget = raw::Budget { bytes_left: MEMORY_LIMIT, meter: Rc::clone(&state.meter) };
        let link = Link(Rc::new(RefCell::new(state)));
        let runtime = Runtime::new_with_alloc(budget)?;
        runtime.set_max_stack_size(stack_limit);
        runtime.set_gc_threshold(FIRST_COLLECTION);
        let context = Context::custom::<Intrinsics>(&runtime)?;

        let (entries, stop_calls) = context.with(|ctx| -> Result<_> {
            let entries = Object::new(ctx.clone())?;
            let boot = glue::load(&ctx, &link, "reference/boot.js")?;
            boot.call::<_, ()>((Undefined, Undefined, entries.clone(), host::build(&ctx, &link)?))?;
            Ok((Persistent::save(&ctx, entries), raw::call_stopper(&ctx)))
        })?;

        let interrupted = link.clone();
        runtime.set_interrupt_handler(Some(Box::new(move || {
            let mut state = interrupted.0.borrow_mut();
            if state.is_halted() {
                stop_calls();
            }
            state.count_interrupt();
            state.is_halted()
        })));
        runtime.set_host_promise_rejection_tracker(Some(Box::new(
            |ctx, promise, reason, is_handled| {
                let track = ctx
                    .globals()
                    .get("__loopdiff")
                    .and_then(|own: Object| own.get::<_, Function>("trackRejection"));
                // The only errors are halts, and those stick.
                if track
                    .and_then(|track| track.call::<_, ()>((promise, reason, is_handled)))
                    .is_err()
                {
                    ctx.catch();
                }
            },
        )));
        Ok(Self { entries, context, link })
    }

    pub fn has_microtasks(&self) -> bool {
        self.context.runtime().is_job_pending()
    }

    /// The notes of an execution that traces, and then what is left over.
    pub fn into_notes(self) -> Vec<Note> {
        self.context.with(|ctx| {
            let mut state = self.link.0.borrow_mut();
            state.is_listing_jobs = true;
            state.note(Note::End);
            // The glue still has to run, and nothing else can do any harm now.
            let ending = state.halt.take();
            drop(state);
            let _ = self.entry(&ctx, "notePendingAwaits").and_then(|note| note.call::<_, ()>(()));
            if matches!(ending, Some(Outcome::Exited(_))) {
                self.link.0.borrow_mut().halt = ending;
                self.list_jobs(&ctx);
            }
        });
        std::mem::take(&mut self.link.0.borrow_mut().notes)
    }

    /// Starts each microtask that is queued. It stops as soon as it has said where it came from.
    fn list_jobs(&self, ctx: &Ctx) {
        let is_done = Rc::new(Cell::new(false));
        let last = Rc::clone(&is_done);
        let queued =
            Function::new(ctx.clone(), move || last.set(true)).and_then(|last| last.defer(()));
        while queued.is_ok() && !is_done.get() {
            self.link.0.borrow_mut().note(Note::Job);
            is_done.set(matches!(raw::run_job(ctx), Ok(false)) | is_done.get());
        }
        self.link.0.borrow_mut().notes.pop();
    }

    fn entry<'js>(&self, ctx: &Ctx<'js>, name: &str) -> Result<Function<'js>> {
        self.entries.clone().restore(ctx)?.get(name)
    }

    /// In a trace, asks where a microtask came from that did something without saying so.
    fn name_job(&self, ctx: &Ctx) {
        let state = self.link.0.borrow();
        let mut notes = state
            .notes
            .iter()
            .rev()
            .take_while(|note| !matches!(note, Note::Job | Note::Marker))
            .peekable();
        let is_nameless =
            notes.peek().is_some() && !notes.any(|note| matches!(note, Note::Origin(_)));
        let is_due = is_nameless && state.halt.is_none() && !ctx.has_exception();
        drop(state);
        if is_due {
            let _ = self.entry(ctx, "nameJob").and_then(|name| name.call::<_, ()>(()));
        }
    }

    /// Performs the actions, and says what the last one did: in several stretches if the engine
    /// guessed the answers to questions.
    pub fn perform_all(&mut self, actions: &[Action]) -> Vec<Stretch> {
        let mut outcome = Outcome::Returned;
        self.context.with(|ctx| {
            for group in actions.chunk_by(|_, next| matches!(next, Action::Answer(_))) {
                let answers = group.iter().filter_map(|&action| {
                    if let Action::Answer(bits) = action {
                        Some(f64::from_bits(bits))
                    } else {
                        None
                    }
                });
                let mut state = self.link.0.borrow_mut();
                state.effects.clear();
                state.readings.answers = answers.collect();
                drop(state);
                outcome = self.perform(&ctx, group[0]);
            }
        });
        let mut state = self.link.0.borrow_mut();
        let last = state.end_stretch(outcome, None);
        state.guessed.drain(..).chain([last]).collect()
    }

    fn perform<'js>(&self, ctx: &Ctx<'js>, action: Action) -> Outcome {
        let entry = |name| self.entry(ctx, name);
        let result = match action {
            Action::Main => self.step(ctx, || entry("main")?.call(())),
            Action::Call(callback) => self.step(ctx, || entry("call")?.call((callback.0,))),
            Action::Uncaught => self.step(ctx, || entry("reportThrown")?.call(())),
            Action::Microtasks => self.run_microtasks(ctx),
            Action::Answer(_) => Ok(()),
        };
        let thrown: Option<Value> = result.is_err().then(|| ctx.catch());
        let halt = {
            let mut state = self.link.0.borrow_mut();
            state.count_blocks();
            state.forget_readings();
            state.is_halted().then(|| state.halt.clone()).flatten()
        };
        match (halt, thrown) {
            (Some(halt), _) => halt,
            (None, None) => Outcome::Returned,
            (None, Some(error)) => match self
                .entries
                .clone()
                .restore(ctx)
                .and_then(|entries| entries.set("thrown", error))
            {
                Ok(()) if action != Action::Uncaught => Outcome::Threw,
                _ => Outcome::Unsupported("an error while reporting an error".into()),
            },
        }
    }

    fn step(&self, ctx: &Ctx, call: impl FnOnce() -> Result<()>) -> Result<()> {
        self.link.0.borrow_mut().note(Note::Action);
        self.link.0.borrow_mut().spend(ACTION_COST);
        let result = call();
        self.queue_marker(ctx)?;
        result
    }

    fn run_microtasks(&self, ctx: &Ctx) -> Result<()> {
        while !self.link.0.borrow_mut().is_halted() {
            self.link.0.borrow_mut().note(Note::Job);
            let result = raw::run_job(ctx);
            if matches!(result, Ok(false)) {
                self.link.0.borrow_mut().notes.pop();
                break;
            }
            self.link.0.borrow_mut().count_job();
            self.name_job(ctx);
            if !matches!(self.link.0.borrow().notes.last(), Some(Note::Marker)) {
                self.queue_marker(ctx)?;
            }
            result?;
        }
        Ok(())
    }

    /// QuickJS does not tell of new microtasks. In a trace, a marker behind them shows who queued them.
    fn queue_marker(&self, ctx: &Ctx) -> Result<()> {
        if !self.link.0.borrow().program.traces {
            return Ok(());
        }
        let link = self.link.clone();
        let mark =
            move || link.0.borrow_mut().notes.last_mut().map(|job| *job = Note::Marker).is_some();
        Function::new(ctx.clone(), mark)?.defer(())
    }
}
