//! The native functions of the `host` object, through which the glue reaches the loop.

use super::readings::Reading;
use super::state::{Note, State};
use super::{glue, raw};
use crate::reference::Target;
use crate::reference::effect::{
    Callback, Effect, Hook, Outcome, Priority, Readiness, TimerRequest,
};
use crate::reference::language::{Difference, names, on_error, prepare_text};
use crate::reference::time::{MS, Micros};
use rquickjs::function::{IntoJsFunc, Rest};
use rquickjs::object::{Accessor, Filter};
use rquickjs::promise::PromiseState;
use rquickjs::{Coerced, Ctx, Error, Exception, Function, IntoJs, Object, Promise, Result, Value};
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

    fn target(&self) -> Target {
        self.0.borrow().program.profile.target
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

    /// Makes `object` stand for the real one at `path`: it loses the names that the real one lacks,
    /// and those that only the real one has become unsupported.
    fn guard<'js>(&self, object: Object<'js>, path: String) -> Result<Object<'js>> {
        let (target, is_known) = (self.target(), names::knows(&path));
        for key in object.own_keys::<String>(Filter::new().string()).filter(|_| is_known) {
            let key = key?;
            let is_built_in =
                ["constructor", "prototype", "name", "length"].contains(&key.as_str());
            if !is_built_in && !names::has(target, &path, &key) {
                object.remove(key)?;
            }
        }
        let owner = path.trim_start_matches("require:").to_owned();
        // A class's prototype is what `super()` calls, so nothing can be put in between.
        if object.is_function() {
            for name in names::all(target, &path) {
                if !object.contains_key(name)? {
                    self.trap(&object, name, format!("{owner}.{name}"))?;
                }
            }
            return Ok(object);
        }
        let link = self.clone();
        let on_miss = move |ctx: Ctx<'js>, key: Value<'js>| {
            let Some(name) = key.as_string().map(rquickjs::String::to_string_lossy).transpose()?
            else {
                return Ok(());
            };
            // Of an object that was not recorded, all that is known is that it is no promise.
            let may_exist =
                if is_known { names::has(target, &path, &name) } else { name != "then" };
            if may_exist { link.unsupported(&ctx, format!("{owner}.{name}")) } else { Ok(()) }
        };
        raw::watch_misses(&object, Function::new(object.ctx().clone(), on_miss)?)?;
        Ok(object)
    }

    /// Makes reading or writing a property unsupported.
    fn trap<'js>(&self, object: &Object<'js>, name: &str, label: String) -> Result<()> {
        let link = self.clone();
        let touch = move |ctx: Ctx<'js>| link.unsupported(&ctx, label.clone());
        object.prop(name, Accessor::new(touch.clone(), touch).configurable())
    }

    /// Deletes or traps the built-ins in which QuickJS differs from the profile's V8.
    pub fn adjust_builtins<'js>(&self, ctx: &Ctx<'js>) -> Result<()> {
        let program = Rc::clone(&self.0.borrow().program);
        if program.differences.iter().any(|&(path, ..)| path == "Symbol") {
            glue::load(ctx, "reference/symbol.js")?.ok_or(Error::Unknown)?.call::<_, ()>(())?;
        }
        for &(path, name, difference) in &program.differences {
            let mut steps = path.split('.').filter(|&step| step != "global");
            let owner: Object = steps.try_fold(ctx.globals(), |object, step| object.get(step))?;
            match difference {
                Difference::Absent => owner.remove(name)?,
                Difference::Unmodelled => {
                    let label =
                        if path == "global" { name.into() } else { format!("{path}.{name}") };
                    self.trap(&owner, name, label)?;
                }
            }
        }
        Ok(())
    }
}

fn micros(ms: f64) -> Micros {
    (ms.min(f64::from(u32::MAX)) * MS as f64) as Micros
}

/// The effect that the glue means by `host.emit(kind, ...numbers)`.
fn decode(kind: &str, numbers: &[Coerced<f64>]) -> Option<Effect> {
    let number = |index: usize| numbers.get(index).map_or(0.0, |number| number.0);
    let id = |index| number(index) as u32;
    let flag = |index| number(index) > 0.0;
    let callback = Callback(id(0));
    Some(match kind {
        "slow" => Effect::Slow(micros(number(0))),
        "block" => Effect::Block(micros(number(0)), micros(number(0) + 1.0)),
        "timer" => Effect::Timer(TimerRequest {
            callback,
            delay: number(1),
            repeats: flag(2),
            keeps_alive: flag(3),
            private: flag(4),
        }),
        "immediate" => Effect::Immediate(callback),
        "tick" => Effect::Tick(callback),
        "task" => Effect::Task(callback, Priority(id(1) as u8), micros(number(2))),
        "continue" => Effect::Continue(callback),
        "frame" => Effect::Frame(callback),
        "layout" => Effect::Layout(callback),
        "idle" => Effect::Idle(callback),
        "cancel" => Effect::Cancel(callback),
        "ref" => Effect::Ref(callback, flag(1)),
        "request" => Effect::Request(callback, id(1) as u8),
        "readable" => Effect::Socket(callback, id(1), Readiness::Readable),
        "hung-up" => Effect::Socket(callback, id(1), Readiness::HungUp),
        "writable" => Effect::Socket(callback, id(1), Readiness::Writable),
        "watch" => Effect::Watch(id(0), flag(1)),
        "pending" => Effect::Pending(callback, flag(1)),
        "close" => Effect::Close(callback),
        "hold" => Effect::Hold(flag(0)),
        "port" => Effect::Port(id(0), flag(1)),
        "message" => Effect::Message { callback, port: id(1), urgent: flag(2) },
        "port-closed" => Effect::PortClosed(id(0)),
        "on-rejections" => Effect::Hook(Hook::Rejections, callback),
        "on-quiet" => Effect::Hook(Hook::Quiet, callback),
        "on-exit" => Effect::Hook(Hook::Exit, callback),
        "end-drain" => Effect::EndDrain,
        _ => return None,
    })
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
    let (major, libuv) = match profile.target {
        Target::Node { major, libuv } => (major, libuv.0),
        Target::Chrome => (0, 0),
    };
    host.set("global", ctx.globals())?;
    host.set("major", major)?;
    host.set("libuv", libuv)?;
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
