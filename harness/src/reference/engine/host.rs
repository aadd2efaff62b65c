//! The native functions of the `host` object, through which the glue reaches the loop.

use super::decode::decode;
use super::readings::Reading;
use super::state::{Note, State};
use super::{glue, raw};
use crate::reference::effect::{Effect, Outcome};
use crate::reference::language::{names, on_error, prepare_text};
use crate::reference::time::MS;
use rquickjs::function::{IntoJsFunc, Rest};
use rquickjs::promise::PromiseState;
use rquickjs::{Coerced, Ctx, Exception, Function, IntoJs, Object, Promise, Result, Value};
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

    fn read_clock(&self, ctx: &Ctx, is_fine: bool) -> Result<f64> {
        let micros =
            self.update(ctx, |state| match state.readings.read(is_fine, state.program.salt) {
                Reading::Waiting(micros) => micros,
                Reading::First => {
                    state.emit(Effect::FirstReading, None);
                    0
                }
                Reading::Answered(micros) => {
                    // The loop has seen these already; that is how it knew the answer.
                    state.effects.clear();
                    micros
                }
                Reading::Unknown => {
                    state.stop(Outcome::NeedsReading);
                    0
                }
            })?;
        Ok(micros as f64 / MS as f64)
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
    b.add("readClock", |link| move |ctx: Ctx<'js>, is_fine: bool| link.read_clock(&ctx, is_fine))?;
    b.add("beginWait", |link| {
        move |has_own_start: bool| link.0.borrow_mut().readings.begin_wait(has_own_start)
    })?;
    b.add("endWait", |link| {
        move |ctx: Ctx<'js>| {
            let effect = link.0.borrow_mut().readings.end_wait();
            effect.map_or(Ok(()), |effect| link.emit(&ctx, effect))
        }
    })?;
    b.add("beginPrint", |link| move || link.0.borrow_mut().readings.begin_print())?;
    b.add("endPrint", |link| move || link.0.borrow_mut().readings.end_print())?;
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
