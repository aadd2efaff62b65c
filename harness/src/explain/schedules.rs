//! The schedule behind each ordinary output, and the choice that sets it apart from the likeliest.

use crate::output::{Step, Trace};
use crate::program::Program;
use crate::reference::{self, Moment, Place, Prediction, Profile, Unsupported};
use crate::results::{AnySchedule, Explained};

/// Explains the likeliest outputs of a program, at most `limit` of them.
pub fn schedules(
    program: &Program,
    profile: &Profile,
    prediction: &Prediction,
    limit: usize,
) -> Result<Vec<Explained>, Unsupported> {
    let mut outputs: Vec<Explained> = Vec::new();
    let mut usual_moments = Vec::new();
    for predicted in prediction.outputs.iter().take(limit) {
        let is_racy = prediction.complete && predicted.output.stopped.is_none();
        let simplest = if is_racy {
            reference::alternatives(program, profile, predicted)?.into_iter().next()
        } else {
            None
        };
        let schedule = simplest.unwrap_or_else(|| predicted.schedule.clone());
        let (trace, moments) = reference::replay_closely(program, profile, &schedule)?;
        let because = outputs
            .first()
            .map(|usual| separate((&usual.trace, &usual_moments), (&trace, &moments)));
        if outputs.is_empty() {
            usual_moments = moments;
        }
        outputs.push(Explained { because, trace, schedule: AnySchedule::Reference(schedule) });
    }
    Ok(outputs)
}

fn separate(usual: (&Trace, &[Moment]), other: (&Trace, &[Moment])) -> String {
    match (first_delay(usual.1, other.1), overtaking(usual.0, other.0)) {
        (Some(delay), Some(order)) => format!("{delay}, so {order}"),
        (Some(only), None) | (None, Some(only)) => only,
        (None, None) => "the program reads another time from the clock".into(),
    }
}

/// The first callback that runs sooner in `other` than it usually does.
pub(super) fn overtaking(usual: &Trace, other: &Trace) -> Option<String> {
    let (loser, winner) = usual.steps.iter().zip(&other.steps).find(|(a, b)| a.ran != b.ran)?;
    let name = |step: &Step| match step.ran.place() {
        Some(place) => format!("the {} of {place}", step.ran.label),
        None => format!("the {}", step.ran.label),
    };
    Some(format!("{} runs before {}", name(winner), name(loser)))
}

/// The first stretch that takes another time in `other`, while both runs still do the same.
fn first_delay(usual: &[Moment], other: &[Moment]) -> Option<String> {
    let common =
        usual.iter().zip(other).take_while(|(usual, other)| usual.place == other.place).count();
    let index = (1..common).find(|&index| (usual[index].time - other[index].time).abs() > 0.01)?;
    let (gap, usual_gap) =
        (other[index].time - other[index - 1].time, usual[index].time - usual[index - 1].time);
    let amount = match (gap * 10.0).round() / 10.0 {
        0.0 => "no millisecond passes".into(),
        1.0 => "a millisecond passes".into(),
        gap if gap < usual_gap => format!("only {gap} ms pass"),
        gap => format!("{gap} ms pass"),
    };
    // A timer's own reading follows its start.
    let (from, to) = match other[index - 1].place {
        Place::TimerStart(line) => (&other[..index - 1], line),
        _ => (&other[..index], None),
    };
    let last =
        from.iter().rev().map(|moment| moment.place).find(|place| !matches!(place, Place::Reading));
    let last_timer = from.iter().rev().take_while(|moment| {
        matches!(moment.place, Place::Print | Place::Reading | Place::TimerStart(_))
    });
    let last_line = last_timer
        .filter_map(|moment| if let Place::TimerStart(line) = moment.place { line } else { None })
        .next();
    let place = match (other[index].place, last_line, to, last) {
        (Place::Waking, ..) => "while the loop sleeps".into(),
        (_, Some(from), Some(to), _) if from == to => format!("between two calls on line {to}"),
        (_, Some(from), Some(to), _) => format!("between lines {from} and {to}"),
        (_, None, Some(to), _) => format!("before line {to} starts its timer"),
        (.., Some(Place::ScriptEnd)) => "before the loop's first look at the clock".into(),
        (.., Some(Place::CallbackEnd(Some(line)))) => {
            format!("by the end of the callback of line {line}")
        }
        _ => "before the loop next looks at the clock".into(),
    };
    Some(format!("{amount} {place}"))
}
