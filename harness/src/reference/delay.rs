//! The rules that turn the delay a program asks for into the one it gets.

use super::rules::{DelayFraction, DelayOverflow, LoopRules, ZeroDelay};
use super::time::{MS, Micros};

const LONGEST_MS: f64 = i32::MAX as f64;

pub(super) fn effective_delay(asked_ms: f64, rules: &LoopRules) -> Micros {
    let in_range = match rules.delay_overflow {
        DelayOverflow::OneMs if asked_ms > LONGEST_MS => 1.0,
        DelayOverflow::Wraps if asked_ms.abs() > LONGEST_MS => {
            f64::from(asked_ms.trunc().rem_euclid(2f64.powi(32)) as u32 as i32)
        }
        _ => asked_ms,
    };
    if in_range.is_nan() || in_range < 1.0 {
        return match rules.zero_delay {
            ZeroDelay::OneMs => MS,
            ZeroDelay::Undelayed => 0,
        };
    }
    match rules.delay_fraction {
        DelayFraction::OwnList => (in_range * MS as f64).ceil() as Micros,
        DelayFraction::Truncated => in_range as Micros * MS,
    }
}
