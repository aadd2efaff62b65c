//! The native functions of the `host` object, through which the glue reaches the loop.

use super::decode::decode;
use super::link::Link;
use super::state::{Cause, Note};
use super::{glue, raw};
use crate::reference::effect::Outcome;
use crate::reference::language::{names, on_error, prepare_text};
use rquickjs::function::{IntoJsFunc, Opt, Rest};
use rquickjs::promise::PromiseState;
use rquickjs::{Array, Coerced, Ctx, Function, IntoJs, Object, Promise, Result, TypedArray, Value};
use std::rc::Rc;

fn promise_state<'js>(ctx: Ctx<'js>, promise: Promise<'js>) -> Result<Vec<Value<'js>>> {
    let state = match promise.state() {
        PromiseState::Resolved => "fulfilled",
        PromiseState::Rejected => "rejected",
        PromiseState::Pending => "pending",
    };
    Ok(vec![state.into_js(&ctx)?, raw::result_of(&promise)?])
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
    let (target, host) = (program.profile.target, Object::new(ctx.clone())?);
    let project = program.program.project.as_ref();
    host.set("global", ctx.globals())?;
    host.set("major", target.node_major().unwrap_or(0))?;
    host.set("isNode", target.node_major().is_some())?;
    host.set("mayUseIoUring", target.may_use_io_uring())?;
    host.set("variantUnnoted", program.variant)?;
    host.set("fileName", program.program.kind.file_name())?;
    host.set("isModule", program.is_module)?;
    host.set("awaits", program.awaits)?;
    host.set("hasProject", project.is_some())?;
    host.set("parses", program.parses())?;
    host.set("redeclared", program.redeclared())?;
    host.set("clicks", program.program.click)?;
    host.set("traces", program.traces)?;
    host.set("followsContinuations", program.follows_continuations)?;

    let builder = Builder { host, link: link.clone() };
    builder.add_effects()?;
    builder.add_clock()?;
    builder.add_notes()?;
    builder.add_profile()?;
    builder.add_code()?;
    builder.add_values()?;
    Ok(builder.host)
}

impl<'js> Builder<'js> {
    fn add_effects(&self) -> Result<()> {
        self.add("emit", |link| {
            move |ctx: Ctx<'js>, kind: String, Opt(fields): Opt<Object<'js>>| match decode(
                &kind,
                fields.as_ref(),
            ) {
                Some(effect) => link.emit(&ctx, effect, fields.as_ref()),
                None => link.unsupported(&ctx, format!("the effect {kind}")),
            }
        })?;
        self.add("writeWellFormed", |link| {
            move |ctx: Ctx<'js>, text: String| {
                let cause = link.cause(&ctx, None);
                link.update(&ctx, |state| state.write(&text, &cause))
            }
        })?;
        self.add("exit", |link| {
            move |ctx: Ctx<'js>, code: i32, Opt(why): Opt<String>| {
                link.update(&ctx, |state| {
                    why.into_iter().for_each(|why| state.note(Note::Exit(why)));
                    state.stop(Outcome::Exited(code));
                })
            }
        })?;
        self.add("unsupported", |link| {
            move |ctx: Ctx<'js>, name: Coerced<String>| link.unsupported(&ctx, name.0)
        })?;
        self.add("variant", |link| move || link.0.borrow_mut().variant())?;
        self.add("scan", |link| {
            move |ctx: Ctx<'js>, value: Value<'js>, Opt(passes): Opt<usize>| {
                let elements = raw::length_of(&value) * passes.unwrap_or(1);
                if elements < 4096 {
                    Ok(())
                } else {
                    link.update(&ctx, |state| state.count_scan(elements))
                }
            }
        })
    }

    fn add_clock(&self) -> Result<()> {
        self.add("takeReading", |link| move |ctx: Ctx<'js>| link.take_reading(ctx))?;
        self.add("ask", |link| {
            move |ctx: Ctx<'js>,
                  from: u32,
                  to: u32,
                  operations: Vec<Array<'js>>,
                  purpose: String| { link.ask(&ctx, (from, to), &operations, &purpose) }
        })?;
        self.add("beginWait", |link| move || link.0.borrow_mut().readings.begin_wait())?;
        self.add("readInWait", |link| {
            move |is_fine: bool| link.0.borrow_mut().readings.read_in_wait(is_fine)
        })?;
        self.add("endWait", |link| {
            move |ctx: Ctx<'js>| {
                let effect = link.0.borrow_mut().readings.end_wait();
                effect.map_or(Ok(()), |effect| link.emit(&ctx, effect, None))
            }
        })
    }

    fn add_notes(&self) -> Result<()> {
        self.add("place", |link| move |ctx: Ctx<'js>| link.cause(&ctx, None).stack)?;
        for (name, note) in
            [("origin", Note::Origin as fn(Cause) -> Note), ("noteListener", Note::Listener)]
        {
            self.add(name, |link| {
                move |ctx: Ctx<'js>, label: String, stack: Option<String>| {
                    link.update(&ctx, |state| state.note(note(Cause { label: Some(label), stack })))
                }
            })?;
        }
        self.add("notePendingAwait", |link| {
            move |stack: Option<String>| {
                link.0.borrow_mut().note(Note::PendingAwait(Cause { label: None, stack }))
            }
        })
    }

    fn add_profile(&self) -> Result<()> {
        let target = self.link.0.borrow().program.profile.target;
        let known = |link: &Link, ctx: &Ctx, name: &str, answer: Option<bool>| match answer {
            Some(answer) => Ok(answer),
            None => link.unsupported(ctx, format!("the unknown rule {name}")).map(|()| false),
        };
        self.add("follows", |link| {
            move |ctx: Ctx<'js>, name: String, values: Rest<String>| {
                let answer = link.0.borrow().program.follows(&name, &values);
                known(&link, &ctx, &name, answer)
            }
        })?;
        self.add("says", |link| {
            move |ctx: Ctx<'js>, name: String| known(&link, &ctx, &name, target.has_trait(&name))
        })?;
        self.add("has", |_| move |path: String, name: String| names::has(target, &path, &name))?;
        self.add("isInDoubt", |_| {
            move |path: String, name: String| names::is_in_doubt(target, &path, &name)
        })?;
        self.add("namesOf", |_| move |path: String| Vec::from_iter(names::all(target, &path)))?;
        self.add("adjuster", |_| move |ctx: Ctx<'js>| glue::adjuster(&ctx, target))?;
        self.add("restrict", |link| {
            move |object: Object<'js>, path: String| link.guard(object, path)
        })?;
        self.add("watchMisses", |_| {
            |object: Object<'js>, on_miss: Function<'js>| raw::watch_misses(&object, on_miss)
        })
    }

    fn add_code(&self) -> Result<()> {
        let program = || Rc::clone(&self.link.0.borrow().program);
        let profile = program().profile;
        self.add("resolve", |_| |from: String, relative: String| glue::resolve(&from, &relative))?;
        self.add("compiled", |link| {
            move |ctx: Ctx<'js>, path: String| glue::load(&ctx, &link, &path)
        })?;
        self.add("evaluate", |link| move |ctx: Ctx<'js>, file: usize| link.evaluate(&ctx, file))?;
        self.add("readSource", |link| move || link.0.borrow().program.program.code.clone())?;
        self.add("describeModules", |link| {
            move || link.0.borrow().program.files().map(|files| files.descriptions.clone())
        })?;
        self.add("isInPackage", |link| move |ctx: Ctx<'js>| link.is_in_package(&ctx))?;
        // The glue has no file names, and an intercepted built-in is two calls deep.
        self.add("isCalledByProgram", |_| |ctx: Ctx<'js>| ctx.script_or_module_name(3).is_some())?;
        self.add("prepare", |link| {
            move |ctx: Ctx<'js>, text: String| {
                prepare_text(&text, &profile)
                    .or_else(|why| link.unsupported(&ctx, why.0).map(|()| None))
            }
        })?;
        let program = program();
        self.add("onError", |_| {
            move |ctx: Ctx<'js>, error: Object<'js>, frames: Vec<Object<'js>>| {
                on_error(&ctx, (error, frames), &program)
            }
        })
    }

    fn add_values(&self) -> Result<()> {
        let traces = self.link.0.borrow().program.traces;
        // A trace queues jobs of its own, and replays a run that this did not refuse.
        self.add("hasJobs", |_| move |ctx: Ctx<'js>| !traces && raw::has_jobs(&ctx))?;
        self.add("promiseState", |_| promise_state)?;
        self.add("isPromise", |_| |value: Value<'js>| value.is_promise())?;
        self.add("isProxy", |_| |value: Value<'js>| value.is_proxy())?;
        self.add("isError", |_| |value: Value<'js>| value.is_error())?;
        self.add("encode", |link| {
            move |ctx: Ctx<'js>, text: rquickjs::String<'js>| {
                let refuse = |_| {
                    link.unsupported(&ctx, "malformed UTF-8 in a Buffer".into())
                        .map(|()| String::new())
                };
                TypedArray::<u8>::new_copy(ctx.clone(), text.to_string().or_else(refuse)?)
            }
        })
    }
}
