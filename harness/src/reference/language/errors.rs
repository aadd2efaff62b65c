//! Sees each error as it is made, and gives those of the engine's own making V8's message.

use super::messages::{STACK_OVERFLOW, reworded};
use crate::reference::engine::{Compiled, FILE_PREFIX};
use rquickjs::function::This;
use rquickjs::object::Property;
use rquickjs::{Ctx, FromJs, Function, Object, Result, Symbol, Value};

const ENGINE_ERRORS: [&str; 6] =
    ["TypeError", "ReferenceError", "RangeError", "SyntaxError", "URIError", "InternalError"];

/// How the messages start that the engine may throw at a line of the glue.
const ENGINE_WORDS: [&str; 4] = ["not a", "cannot ", "value is not", "Cannot convert"];

/// The engine's `Error.prepareStackTrace`, for an execution of a program. The stack that it returns
/// is the innermost frame of the program's own files, and then the innermost of any of its files.
pub(in crate::reference) fn on_error<'js>(
    ctx: &Ctx<'js>,
    (error, frames): (Object<'js>, Vec<Object<'js>>),
    compiled: &Compiled,
) -> Result<String> {
    let innermost = frames
        .iter()
        .map(place_in_program)
        .enumerate()
        .find_map(|(depth, place)| Some((depth, place?)));
    let class: Option<String> =
        error.get_prototype().and_then(|prototype| prototype.get("name").ok());
    // The engine may also come here when an old error is thrown again.
    let seen = Symbol::new_global(ctx.clone(), "__loopdiff")?;
    if class.is_some_and(|class| ENGINE_ERRORS.contains(&class.as_str()))
        && !error.contains_key(seen.clone())?
    {
        error.prop(seen, Property::from(true))?;
        let message: String = error.get("message")?;
        if message == STACK_OVERFLOW {
            compiled.has_varied.set(true);
        }
        let place = innermost.as_ref().filter(|(depth, _)| *depth == 0);
        let unit = place.and_then(|(_, (file, ..))| compiled.unit(*file).ok());
        let source = unit.as_ref().map_or("", |unit| &unit.source);
        let offset = place.and_then(|(_, (_, line, column))| offset_of(source, *line, *column));
        if offset.is_none()
            && ["private class field", "invalid brand"]
                .iter()
                .any(|words| message.starts_with(words))
        {
            let refuse: Function =
                ctx.globals().get::<_, Object>("__loopdiff")?.get("unsupported")?;
            return refuse.call(("a method of one of the runtime's objects, called on another",));
        }
        // The frames leave out a constructor, so only the true stack shows that one was called.
        let is_engine_made = ctx.script_or_module_name(0).is_some()
            || frames.first().is_none_or(is_built_in)
            || (offset.is_none() && ENGINE_WORDS.iter().any(|words| message.starts_with(words)));
        if is_engine_made {
            match reworded(&message, source, offset, compiled.profile.target) {
                Some(message) => set_message(&error, message)?,
                None => withhold_message(ctx, error)?,
            }
        }
    }
    let own =
        frames.iter().filter_map(place_in_program).find(|&(file, ..)| !compiled.is_installed(file));
    let [own, any] = [own, innermost.map(|(_, place)| place)]
        .map(|place| place.map(|(file, line, _)| format!("{file}:{line}")).unwrap_or_default());
    Ok(format!("{own};{any}"))
}

fn ask<'js, T: FromJs<'js>>(frame: &Object<'js>, method: &str) -> Option<T> {
    frame.get::<_, Function>(method).and_then(|method| method.call((This(frame.clone()),))).ok()
}

/// Text that `JSON.parse` or `eval` is reading counts as a frame of its own.
fn is_built_in(frame: &Object) -> bool {
    ask(frame, "isNative") == Some(true) || ask(frame, "getFileName") == Some("<input>".to_owned())
}

fn place_in_program(frame: &Object) -> Option<(usize, usize, usize)> {
    let file = ask::<String>(frame, "getFileName")?.strip_prefix(FILE_PREFIX)?.parse().ok()?;
    Some((file, ask(frame, "getLineNumber")?, ask(frame, "getColumnNumber")?))
}

/// QuickJS counts columns in bytes, and from 1 except on the first line.
fn offset_of(source: &str, line: usize, column: usize) -> Option<u32> {
    let line_start: usize =
        source.split_inclusive('\n').take(line.checked_sub(1)?).map(str::len).sum();
    (line_start + column.checked_sub(usize::from(line > 1))?).try_into().ok()
}

fn set_message(error: &Object, message: String) -> Result<()> {
    error.prop("message", Property::from(message).writable().configurable())
}

fn withhold_message<'js>(ctx: &Ctx<'js>, error: Object<'js>) -> Result<()> {
    let library: Function = ctx.globals().get::<_, Object>("__loopdiff")?.get("lib")?;
    let withhold: Function =
        library.call::<_, Object>(("engine-errors",))?.get("withUnknownMessage")?;
    withhold.call::<_, Value>((error,)).map(drop)
}
