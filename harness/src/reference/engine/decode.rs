//! The effects as the glue spells them.

use crate::reference::effect::{Callback, Effect, Hook, Priority, Readiness, TimerRequest};
use crate::reference::question::Operation;
use crate::reference::time::{MS, Micros};
use rquickjs::{Array, Coerced, Object, Result};

fn micros(ms: f64) -> Micros {
    (ms.min(f64::from(u32::MAX)) * MS as f64) as Micros
}

/// The effect that the glue means by `host.emit(kind, fields)`. A missing field is 0 or false.
pub(super) fn decode(kind: &str, fields: Option<&Object>) -> Option<Effect> {
    let number = |name| {
        let value = fields.and_then(|fields| fields.get::<_, Option<Coerced<f64>>>(name).ok()?);
        value.map_or(0.0, |number| number.0)
    };
    let id = |name| number(name) as u32;
    let flag = |name| number(name) > 0.0;
    let callback = Callback(id("callback"));
    let socket = |readiness| Effect::Socket { callback, socket: id("socket"), readiness };
    Some(match kind {
        "slow" => Effect::Slow(micros(number("ms"))),
        "block" => Effect::Block { least: micros(number("ms")), most: micros(number("ms") + 1.0) },
        "timer" => Effect::Timer(TimerRequest {
            callback,
            delay: number("delay"),
            repeats: flag("repeats"),
            keeps_alive: flag("keepsAlive"),
            private: flag("isPrivate"),
        }),
        "read-clock" => Effect::ReadClock,
        "immediate" => Effect::Immediate(callback),
        "tick" => Effect::Tick(callback),
        "task" => Effect::Task {
            callback,
            priority: Priority(id("priority") as u8),
            delay: micros(number("delay")),
        },
        "continue" => Effect::Continue(callback),
        "frame" => Effect::Frame(callback),
        "layout" => Effect::Layout(callback),
        "idle" => Effect::Idle(callback),
        "cancel" => Effect::Cancel(callback),
        "ref" => Effect::Ref { callback, keeps_alive: flag("keepsAlive") },
        "request" => Effect::Request { callback, trips: id("trips") as u8 },
        "readable" => socket(Readiness::Readable),
        "hung-up" => socket(Readiness::HungUp),
        "writable" => socket(Readiness::Writable),
        "watch" => Effect::Watch { socket: id("socket"), is_new: flag("isNew") },
        "pending" => Effect::Pending { callback, follows_poll: flag("followsPoll") },
        "close" => Effect::Close(Some(callback)),
        "close-silently" => Effect::Close(None),
        "hold" => Effect::Hold(flag("holds")),
        "port" => Effect::Port { port: id("port"), is_started: flag("isStarted") },
        "message" => Effect::Message { callback, port: id("port"), urgent: flag("isUrgent") },
        "port-closed" => Effect::PortClosed(id("port")),
        "on-rejections" => Effect::Hook(Hook::Rejections, callback),
        "on-quiet" => Effect::Hook(Hook::Quiet, callback),
        "on-exit" => Effect::Hook(Hook::Exit, callback),
        "end-drain" => Effect::EndDrain,
        _ => return None,
    })
}

/// A step of arithmetic, which `lib/readings.js` spells as a name and an operand.
pub(super) fn operation(pair: &Array) -> Result<Operation> {
    let operand = pair.get::<Option<f64>>(1)?.unwrap_or_default();
    Ok(match pair.get::<String>(0)?.as_str() {
        "add" => Operation::Add(operand),
        "multiply" => Operation::Multiply(operand),
        "divide" => Operation::Divide(operand),
        "floor" => Operation::Floor,
        "ceil" => Operation::Ceil,
        "round" => Operation::Round,
        "trunc" => Operation::Trunc,
        "fixed" => Operation::Fixed(operand as usize),
        "below" => Operation::Below(operand),
        "at-most" => Operation::AtMost(operand),
        _ => return Err(rquickjs::Error::Unknown),
    })
}
