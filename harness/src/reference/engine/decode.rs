//! The effects as the glue spells them.

use crate::reference::effect::{Callback, Effect, Hook, Priority, Readiness, TimerRequest};
use crate::reference::question::Operation;
use crate::reference::time::{MS, Micros};
use rquickjs::{Array, Coerced, Result};

fn micros(ms: f64) -> Micros {
    (ms.min(f64::from(u32::MAX)) * MS as f64) as Micros
}

/// The effect that the glue means by `host.emit(kind, ...numbers)`.
pub(super) fn decode(kind: &str, numbers: &[Coerced<f64>]) -> Option<Effect> {
    let number = |index: usize| numbers.get(index).map_or(0.0, |number| number.0);
    let id = |index| number(index) as u32;
    let flag = |index| number(index) > 0.0;
    let callback = Callback(id(0));
    Some(match kind {
        "slow" => Effect::Slow(micros(number(0))),
        "block" => Effect::Block { least: micros(number(0)), most: micros(number(0) + 1.0) },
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
        "close" => Effect::Close(Some(callback)),
        "close-silently" => Effect::Close(None),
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
