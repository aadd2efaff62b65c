//! Makes the engine's objects have the names that the real runtime's have: each is modelled, absent
//! or unsupported.

use super::link::Link;
use super::raw;
use crate::reference::Target;
use crate::reference::language::names;
use rquickjs::object::{Accessor, Filter};
use rquickjs::{Ctx, Function, Object, Result, Value};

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
            // A name that is in doubt is unsupported, like one that is not modelled.
            if !is_built_in
                && (!names::has(target, &path, &key) || names::is_in_doubt(target, &path, &key))
            {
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
        let on_miss = move |ctx: Ctx<'js>, key: Value<'js>, watcher: Object<'js>| {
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
            if !may_exist {
                return Ok(());
            }
            let label = format!("{owner}.{name}");
            // The look-up goes on behind the watcher, where a package finds a stand-in.
            match watcher.get_prototype().filter(|_| name != "toJSON" && link.is_in_package(&ctx)) {
                Some(behind) => link.trap(&behind, &name, label),
                None => link.unsupported(&ctx, label),
            }
        };
        if self.0.borrow().program.files().is_some() {
            let behind = Object::new(object.ctx().clone())?;
            behind.set_prototype(object.get_prototype().as_ref())?;
            object.set_prototype(Some(&behind))?;
        }
        raw::watch_misses(&object, Function::new(object.ctx().clone(), on_miss)?)?;
        Ok(object)
    }

    /// Makes writing a property unsupported, and reading it too, as `lib/packages.js` sees fit.
    fn trap<'js>(&self, object: &Object<'js>, name: &str, label: String) -> Result<()> {
        let (link, written) = (self.clone(), label.clone());
        let set = move |ctx: Ctx<'js>| link.unsupported(&ctx, written.clone());
        let get = move |ctx: Ctx<'js>| -> Result<Value<'js>> {
            let library: Function = ctx.globals().get::<_, Object>("__loopdiff")?.get("lib")?;
            library
                .call::<_, Object>(("packages",))?
                .get::<_, Function>("unmodelled")?
                .call((&label,))
        };
        object.prop(name, Accessor::new(get, set).configurable())
    }
}
