//! What the native functions do with the state of their execution.

use super::decode::operation;
use super::raw;
use super::state::{Cause, State};
use crate::reference::effect::{Effect, Outcome};
use crate::reference::question::{Purpose, Question, Reading};
use crate::reference::time::{MS, Micros};
use rquickjs::function::This;
use rquickjs::{Array, Ctx, Exception, Function, Object, Result, Value};
use std::{cell::RefCell, rc::Rc};

/// The most that Node takes to find and read a file, and how fast it takes one in.
const FILE_COST: Micros = 2 * MS;
const LOADED_BYTES_PER_MICRO: Micros = 5;

/// The execution's state, as every native function holds it.
#[derive(Clone)]
pub(super) struct Link(pub Rc<RefCell<State>>);

impl Link {
    /// Changes the state, and unwinds the program if that ended the execution.
    pub fn update<T>(&self, ctx: &Ctx, change: impl FnOnce(&mut State) -> T) -> Result<T> {
        let result = change(&mut self.0.borrow_mut());
        let is_halted = self.0.borrow_mut().is_halted();
        if is_halted { Err(raw::abort(ctx)) } else { Ok(result) }
    }

    pub fn unsupported(&self, ctx: &Ctx, name: String) -> Result<()> {
        self.update(ctx, |state| state.stop(Outcome::Unsupported(name)))
    }

    /// The stack, as `on_error` writes it.
    fn stack(ctx: &Ctx) -> Option<String> {
        let error = Exception::from_message(ctx.clone(), "").ok()?;
        let read: Function =
            ctx.globals().get::<_, Object>("__loopdiff").ok()?.get("stackOf").ok()?;
        read.call((This(error),)).ok()
    }

    /// Where the program is, if this execution traces.
    pub fn cause(&self, ctx: &Ctx, label: Option<String>) -> Cause {
        let traces = self.0.borrow().program.traces;
        Cause { label, stack: traces.then(|| Self::stack(ctx)).flatten() }
    }

    /// Whether the innermost of the program's files on the stack is one of an installed package.
    pub fn is_in_package(&self, ctx: &Ctx) -> bool {
        let program = Rc::clone(&self.0.borrow().program);
        let file = || Self::stack(ctx)?.split([';', ':']).nth_back(1)?.parse().ok();
        program.files().is_some() && file().is_some_and(|file| program.is_installed(file))
    }

    pub fn emit(&self, ctx: &Ctx, effect: Effect, fields: Option<&Object>) -> Result<()> {
        let traces = self.0.borrow().program.traces;
        let cause =
            self.cause(ctx, fields.filter(|_| traces).and_then(|fields| fields.get("label").ok()?));
        self.update(ctx, |state| state.emit(effect, cause))
    }

    /// Runs one of the program's files, and gives its last value.
    pub fn evaluate<'js>(&self, ctx: &Ctx<'js>, file: usize) -> Result<Value<'js>> {
        let program = Rc::clone(&self.0.borrow().program);
        let evaluated = program.unit(file).map_err(|why| why.0).and_then(|unit| {
            if file > 0 {
                let size = unit.source.len();
                let mut state = self.0.borrow_mut();
                state.count_loading(size);
                state.emit(
                    Effect::Slow(FILE_COST + size as Micros / LOADED_BYTES_PER_MICRO),
                    Cause::default(),
                );
            }
            unit.evaluate(ctx, file).map_err(|_| {
                let reason =
                    ctx.catch().as_exception().and_then(Exception::message).unwrap_or_default();
                format!("syntax that the embedded engine refuses ({reason})")
            })
        });
        evaluated
            .unwrap_or_else(|why| self.unsupported(ctx, why).and_then(|()| Err(raw::abort(ctx))))
    }

    /// Takes a reading, which lasts as long as the function that gives its number.
    pub fn take_reading<'js>(&self, ctx: Ctx<'js>) -> Result<Function<'js>> {
        let held = self.update(&ctx, |state| {
            let held = state.readings.take();
            state.forget_readings();
            state.emit(Effect::Reading(held.reading), Cause::default());
            held
        })?;
        Function::new(ctx, move || held.number())
    }

    pub fn ask(
        &self,
        ctx: &Ctx,
        (from, to): (u32, u32),
        operations: &[Array],
        purpose: &str,
    ) -> Result<f64> {
        let question = Question {
            from: Reading(from),
            to: Reading(to),
            operations: operations.iter().map(operation).collect::<Result<_>>()?,
            purpose: match purpose {
                "printed" => Purpose::Printed,
                "loop" => Purpose::Wait,
                "microtasks" if !raw::has_jobs(ctx) => Purpose::Wait,
                "ticks" => Purpose::WaitByTicks,
                _ => Purpose::Kept,
            },
        };
        self.update(ctx, |state| state.ask(question))
    }
}
