//! Makes the engine's objects have the names that the real runtime's have: each is modelled, absent
//! or unsupported.

use super::host::Link;
use super::{glue, raw};
use crate::reference::Target;
use crate::reference::language::{Difference, names};
use rquickjs::object::{Accessor, Filter};
use rquickjs::{Ctx, Error, Function, Object, Result, Value};
use std::rc::Rc;

fn to_string_tag<'js>(ctx: &Ctx<'js>) -> Result<Value<'js>> {
    ctx.globals().get::<_, Object>("Symbol")?.get("toStringTag")
}

impl Link {
    fn target(&self) -> Target {
        self.0.borrow().program.profile.target
    }

    /// Makes `object` stand for the real one at `path`: it loses the names that the real one lacks,
    /// and those that only the real one has become unsupported.
    pub fn guard<'js>(&self, object: Object<'js>, path: String) -> Result<Object<'js>> {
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
            if key.is_symbol() && key == to_string_tag(&ctx)? {
                return link.unsupported(&ctx, format!("{owner} as text"));
            }
            let Some(name) = key.as_string().map(rquickjs::String::to_string_lossy).transpose()?
            else {
                return Ok(());
            };
            // Of an object that was not recorded, all that is known is that it is no promise.
            let may_exist =
                if is_known { names::has(target, &path, &name) } else { name != "then" };
            // `JSON.stringify` asks for it before it lists the object's properties.
            let may_exist = may_exist || name == "toJSON";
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
