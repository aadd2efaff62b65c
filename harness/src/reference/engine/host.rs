//! The native functions of the `host` object, through which the glue reaches the loop.

use super::decode::{decode, operation};
use super::state::{Note, State};
use super::{glue, raw};
use crate::reference::effect::{Effect, Outcome};
use crate::reference::language::{names, on_error, prepare_text};
use crate::reference::question::{Purpose, Question, Reading};
use rquickjs::function::{IntoJsFunc, Rest};
use rquickjs::promise::PromiseState;
use rquickjs::{Array, Coerced, Ctx, Exception, Function, IntoJs, Object, Promise, Result, Value};
use std::{cell::RefCell, rc::Rc};

/// The execution's state, as every native function holds it.
#[derive(Clone)]
pub(super) struct Link(pub Rc<RefCell<State>>);

impl Link {
    /// Changes the state, and unwinds the program if that ended the execution.
    fn update<T>(&self, ctx: &Ctx, change: impl FnOnce(&mut State) -> T) -> Result<T> {
        let result = change(&mut self.0.borrow_mut());
        let is_halted = self.0.borrow_mut().is_halted();
        if is_halted { Err(raw::abort(ctx)) } else { Ok(result) }
    }

    pub fn unsupported(&self, ctx: &Ctx, name: String) -> Result<()> {
        self.update(ctx, |state| state.stop(Outcome::Unsupported(name)))
    }

    /// The innermost line of the program on the stack, if this execution traces.
    fn source_line(&self, ctx: &Ctx) -> Option<u32> {
        let program = Rc::clone(&self.0.borrow().program);
        let stack =
            program.traces.then(|| Exception::from_message(ctx.clone(), ""))?.ok()?.stack()?;
        let (_, position) = stack.split_once(&format!("{}:", program.program.kind.file_name()))?;
        position.split(':').next()?.parse().ok()
    }

    fn emit(&self, ctx: &Ctx, effect: Effect) -> Result<()> {
        let line = self.source_line(ctx);
        self.update(ctx, |state| state.emit(effect, line))
    }

    /// Takes a reading, which lasts as long as the function that gives its number.
    fn take_reading<'js>(&self, ctx: Ctx<'js>) -> Result<Function<'js>> {
        let held = self.update(&ctx, |state| {
            let held = state.readings.take();
            state.forget_readings();
            state.emit(Effect::Reading(held.reading), None);
            held
        })?;
        Function::new(ctx, move || held.number())
    }

    fn ask(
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

fn promise_state<'js>(ctx: Ctx<'js>, promise: Promise<'js>) -> Result<Vec<Value<'js>>> {
    let (state, value) = match (promise.state(), promise.result::<Value>()) {
        (PromiseState::Resolved, Some(value)) => ("fulfilled", Some(value?)),
        (PromiseState::Rejected, _) => ("rejected", Some(ctx.catch())),
        _ => ("pending", None),
    };
    Ok([state.into_js(&ctx)?].into_iter().chain(value).collect())
}

struct Builder<'js> {
    host: Object<'js>,
    link: Link,
}

impl<'js> Builder<'js> {
    fn add<P, F: IntoJsFunc<'js, P> + 'js>(
        &self,
        name: &str,
        native: impl FnOnce(Link) -> F,
    ) -> Result<()> {
        self.host.set(name, Function::new(self.host.ctx().clone(), native(self.link.clone()))?)
    }
}

/// Makes the `host` object. `reference/boot.js` adds what is simpler in JavaScript.
pub(super) fn build<'js>(ctx: &Ctx<'js>, link: &Link) -> Result<Object<'js>> {
    let program = Rc::clone(&link.0.borrow().program);
    let (profile, host) = (program.profile, Object::new(ctx.clone())?);
    host.set("global", ctx.globals())?;
    host.set("major", profile.target.node_major().unwrap_or(0))?;
    host.set("isNode", profile.target.node_major().is_some())?;
    host.set("variant", program.salt)?;
    host.set("libuv", profile.target.libuv().map_or(0, |libuv| libuv.0))?;
    host.set("fileName", program.program.kind.file_name())?;
    host.set("isModule", program.is_module)?;
    host.set("parses", program.source.is_some())?;
    host.set("clicks", program.program.click)?;
    host.set("followsContinuations", program.follows_continuations)?;

    let b = Builder { host, link: link.clone() };
    b.add("emit", |link| {
        move |ctx: Ctx<'js>, kind: String, numbers: Rest<Coerced<f64>>| match decode(
            &kind, &numbers,
        ) {
            Some(effect) => link.emit(&ctx, effect),
            None => link.unsupported(&ctx, format!("the effect {kind}")),
        }
    })?;
    b.add("salt", |link| move || link.0.borrow_mut().salt())?;
    b.add("readSource", |link| move || link.0.borrow().program.program.code.clone())?;
    b.add("exit", |link| {
        move |ctx: Ctx<'js>, code: i32| link.update(&ctx, |state| state.stop(Outcome::Exited(code)))
    })?;
    b.add("unsupported", |link| {
        move |ctx: Ctx<'js>, name: Coerced<String>| link.unsupported(&ctx, name.0)
    })?;
    b.add("takeReading", |link| move |ctx: Ctx<'js>| link.take_reading(ctx))?;
    b.add("ask", |link| {
        move |ctx: Ctx<'js>, from: u32, to: u32, operations: Vec<Array<'js>>, purpose: String| {
            link.ask(&ctx, (from, to), &operations, &purpose)
        }
    })?;
    b.add("beginWait", |link| move || link.0.borrow_mut().readings.begin_wait())?;
    b.add("readInWait", |link| {
        move |is_fine: bool| link.0.borrow_mut().readings.read_in_wait(is_fine)
    })?;
    b.add("endWait", |link| {
        move |ctx: Ctx<'js>| {
            let effect = link.0.borrow_mut().readings.end_wait();
            effect.map_or(Ok(()), |effect| link.emit(&ctx, effect))
        }
    })?;
    b.add("write", |link| {
        move |ctx: Ctx<'js>, text: rquickjs::String<'js>| {
            let (text, line) = (text.to_string_lossy()?, link.source_line(&ctx));
            link.update(&ctx, |state| state.write(&text, line))
        }
    })?;
    b.add("sourceLine", |link| move |ctx: Ctx<'js>| link.source_line(&ctx))?;
    b.add("origin", |link| {
        move |label: String, line: Option<u32>| link.0.borrow_mut().note(Note::Origin(label, line))
    })?;
    b.add("restrict", |link| move |object: Object<'js>, path: String| link.guard(object, path))?;
    b.add("watchMisses", |_| {
        |object: Object<'js>, on_miss: Function<'js>| raw::watch_misses(&object, on_miss)
    })?;
    b.add("has", |_| move |path: String, name: String| names::has(profile.target, &path, &name))?;
    b.add("rule", |link| move |name: String| link.0.borrow().program.consult(&name))?;
    b.add("prepare", |link| {
        move |ctx: Ctx<'js>, text: String| {
            prepare_text(&text, &profile)
                .or_else(|why| link.unsupported(&ctx, why.0).map(|()| None))
        }
    })?;
    b.add("onError", |_| {
        let program = Rc::clone(&program);
        move |ctx: Ctx<'js>, error: Object<'js>, frames: Vec<Object<'js>>| {
            on_error(
                &ctx,
                (error, frames),
                program.source.as_deref().unwrap_or_default(),
                profile.target,
                || program.is_salted.set(true),
            )
        }
    })?;
    b.add("promiseState", |_| promise_state)?;
    b.add("resolve", |_| |from: String, relative: String| glue::resolve(&from, &relative))?;
    b.add("compiled", |_| |ctx: Ctx<'js>, path: String| glue::load(&ctx, &path))?;
    b.add("evaluate", |link| {
        move |ctx: Ctx<'js>| {
            program.evaluate(&ctx).unwrap_or_else(|_| {
                let reason =
                    ctx.catch().as_exception().and_then(Exception::message).unwrap_or_default();
                link.unsupported(
                    &ctx,
                    format!("syntax that the embedded engine refuses ({reason})"),
                )?;
                Err(raw::abort(&ctx))
            })
        }
    })?;
    Ok(b.host)
}
