//! Says a schedule's delays in the user's terms.

use crate::explore::{Delay, Schedule};
use crate::results::exploration::Departure;
use crate::runtime::control::{Entry, Journal, Site, kind_of};
use crate::text::counted;

/// The departures of a run that followed the schedule. `show` gives a site's place as the user knows it.
pub(super) fn departures(
    schedule: &Schedule,
    journal: &Journal,
    show: &dyn Fn(&str) -> String,
) -> Vec<Departure> {
    let shown = |site: &Site| Site {
        what: site.what.clone(),
        at: show(&site.at),
        via: site.via.as_deref().map(show),
    };
    let describe = |delay: &Delay| {
        let (mut site, mut after) = (None, None);
        for entry in journal.entries() {
            match entry {
                Entry::Delay { key, site: at, .. } if *key == delay.key => site = at.as_ref(),
                Entry::Late { key, after: other } if *key == delay.key => after = other.as_ref(),
                _ => {}
            }
        }
        let (site, after) = (site.map(shown), after.map(shown));
        let when = clause(delay, site.as_ref(), after.as_ref());
        let ms = if delay.turns > 0 { delay.ms.max(1) } else { delay.ms };
        match site {
            Some(Site { what, at, via }) => Departure { what, at: Some(at), via, ms, when },
            None => Departure { what: kind_of(&delay.key).into(), at: None, via: None, ms, when },
        }
    };
    let seeded = (schedule.seed != 0).then(|| Departure {
        what: "Math.random".into(),
        at: None,
        via: None,
        ms: 0,
        when: "Math.random gives other numbers".into(),
    });
    schedule.delays.iter().map(describe).chain(seeded).collect()
}

fn call(Site { what, at, via }: &Site) -> String {
    let via = via.as_ref().map(|via| format!(" (through {via})")).unwrap_or_default();
    format!("the {what} at {at}{via}")
}

fn clause(delay: &Delay, site: Option<&Site>, after: Option<&Site>) -> String {
    let Delay { ms, turns, .. } = *delay;
    let subject = |unknown: &str| site.map_or(unknown.into(), call);
    match kind_of(&delay.key) {
        "clock" => {
            let place = site.map_or("at the start".into(), |site| format!("after {}", call(site)));
            match ms {
                0 => format!("the clock does not tick {place}"),
                1 => format!("the clock ticks {place}"),
                _ => format!("{ms} ms pass {place}"),
            }
        }
        "lag" => "the program's clock ticks later than the loop's".into(),
        "timer" if turns > 0 => format!("{} fires 1 ms early by Date.now()", subject("a timer")),
        "timer" => format!("{} fires {ms} ms late", subject("a timer")),
        "spin" => format!("the process stalls for {ms} ms in a busy-wait"),
        "boot" => format!("a child process or worker takes {ms} ms longer to start"),
        "pause" if ms == 0 => "another process or thread runs first".into(),
        "pause" => format!("a process or thread is held up for {ms} ms"),
        "overtake" => {
            format!("{} runs before the synchronous call that follows it", subject("a job"))
        }
        "ready" if ms == 0 => {
            format!("an event of {} comes after the next one", subject("a socket"))
        }
        "ready" => format!("an event of {} comes {ms} ms late", subject("a socket")),
        step => {
            // One call may make several trips to the pool, as `fs.readFile` does.
            let is_only_trip = matches!(step, "work" | "lookup" | "readfile" | "writefile")
                || site.is_none_or(|site| site.what.to_lowercase().ends_with(step));
            let part = if is_only_trip { String::new() } else { format!("the {step} of ") };
            let job = format!("{part}{}", subject(&format!("a job ({step})")));
            let overtaker = after.map(|other| match site {
                Some(site) if site.what == other.what && site.at == other.at => {
                    "the one that follows it".into()
                }
                _ => call(other),
            });
            match overtaker {
                Some(other) if ms <= 1 => format!("{job} finishes after {other}"),
                _ if ms == 0 => format!("{job} misses {} of the loop", counted(turns, "turn")),
                _ => format!("{job} takes {ms} ms"),
            }
        }
    }
}
