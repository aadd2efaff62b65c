//! The points at which a run can depart from the calm schedule, and what happens at each.

use crate::board::{Quoted, Run};
use crate::plan::Delay;
use crate::system;
use std::collections::BTreeMap;
use std::rc::Rc;

/// All the random delays of one test add up to no more than this many stalls, so that they do not
/// trip its timeout. Under a runner that is not known, a test lasts from one long timer to the next.
const STALLS_PER_TEST: i64 = 3;

/// The place in the user's code that something comes from, as `control.js` describes it.
pub struct Site {
    /// Empty where the code is a test runner's own, which is never delayed.
    key: String,
    /// A JSON object, for people.
    pub label: String,
}

impl Site {
    /// Reads a key and a label with a tab between them.
    pub fn parse(text: &str) -> Option<Rc<Self>> {
        let (key, label) = text.split_once('\t')?;
        Some(Rc::new(Self { key: key.into(), label: label.into() }))
    }

    /// Its file and test, if the key names a test between its file and its line.
    fn test(&self) -> Option<&str> {
        self.key.rsplit_once(" > ").map(|(test, _)| test).filter(|test| test.contains(" > "))
    }
}

/// One occasion for a delay.
pub struct Point {
    pub key: String,
    pub site: Option<Rc<Site>>,
    /// What the plan says of it, or what the dice did.
    pub delay: Option<Delay>,
}

/// What the dice may choose at a point.
#[derive(Clone, Copy)]
pub struct Bounds {
    /// The most milliseconds on an idle machine.
    pub ms: i64,
    pub can_stall: bool,
    pub can_yield: bool,
}

#[derive(Default)]
struct Account {
    /// How many milliseconds its delays have taken.
    spent: i64,
    /// How many of its points a sweep has passed.
    swept: u64,
}

impl Account {
    /// The longest delay that it can afford next.
    fn most(&self, stall: i64) -> i64 {
        ((STALLS_PER_TEST * stall - self.spent) / 2).clamp(0, stall)
    }

    fn spend(&mut self, ms: i64, stall: i64) {
        self.spent = (self.spent + ms).min(STALLS_PER_TEST * stall);
    }

    /// Gives back a tenth of a stall.
    fn refill(&mut self, stall: i64) {
        self.spent = (self.spent - 1 - stall / 10).max(0);
    }
}

/// A delay of the whole process hides the races within it.
fn holds_up_process(key: &str) -> bool {
    ["clock", "timer", "pause"].iter().any(|kind| key.starts_with(kind))
}

pub struct Chooser {
    run: &'static Run,
    counts: BTreeMap<String, u64>,
    /// For each test, and for what is outside them.
    accounts: BTreeMap<Option<String>, Account>,
    has_seen_timeouts: bool,
}

/// Mixes a text into a number, so that a draw depends on its key and not on the draws before it.
pub fn hash(seed: u64, text: &[u8]) -> u64 {
    let mix = |state: u64, byte: &u8| {
        let state = (state ^ u64::from(*byte)).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        state ^ (state >> 29)
    };
    text.iter().chain(&[0, 1, 2]).fold(seed.wrapping_add(0x2545_f491_4f6c_dd1d), mix)
}

impl Chooser {
    pub fn new(run: &'static Run) -> Self {
        Self { run, counts: BTreeMap::new(), accounts: BTreeMap::new(), has_seen_timeouts: false }
    }

    /// A long timer has started, as it does for each test that has a timeout.
    pub fn renew_credit(&mut self) {
        self.accounts.entry(None).or_default().spent = 0;
        self.has_seen_timeouts = true;
    }

    /// The next point of a kind. Points are counted within their site if the plan says so, and
    /// otherwise within `scope`.
    pub fn point(
        &mut self,
        kind: &str,
        scope: &str,
        site: Option<Rc<Site>>,
        bounds: Bounds,
    ) -> Option<Point> {
        let plan = &self.run.plan;
        let scope = if plan.keys_by_site { &site.as_ref()?.key } else { scope };
        let family = (!scope.is_empty()).then(|| format!("{kind} {scope}"))?;
        let count = self.counts.entry(family.clone()).or_default();
        *count += 1;
        let key = format!("{family} #{count}");
        if plan.lists_points {
            let (key, at, printed) = (Quoted(&key), self.run.board.now.get(), system::printed());
            self.run
                .note("point", format_args!(",\"key\":{key},\"at\":{at},\"printed\":{printed}"));
        }
        let family = if plan.keys_by_site { &family } else { kind };
        let test = site.as_ref().and_then(|site| site.test());
        // Where no timeout marks off the tests, credit comes back by and by.
        if !self.has_seen_timeouts {
            self.accounts.entry(None).or_default().refill(plan.stall);
        }
        let drawn = plan.dice.and_then(|dice| self.draw(dice, [family, &key], test, bounds));
        let swept = plan.sweep.and_then(|sweep| self.sweep(sweep, &key, test, bounds));
        Some(Point { delay: plan.delays.get(&key).copied().or(drawn).or(swept), key, site })
    }

    /// Most races need just one thing to be slow, which the runs of a sweep try in turn.
    fn sweep(
        &mut self,
        (which, of): (u64, u64),
        key: &str,
        test: Option<&str>,
        bounds: Bounds,
    ) -> Option<Delay> {
        if holds_up_process(key) || !bounds.can_stall {
            return None;
        }
        let account = self.accounts.entry(test.map(Into::into)).or_default();
        let stall = self.run.plan.stall;
        let ms = if account.swept % of == which { account.most(stall) } else { 0 };
        account.swept += 1;
        account.spend(ms, stall);
        (ms > 0).then_some(Delay { ms, turns: 0 })
    }

    /// The dice's lowest bit mirrors every draw, so that of two things which race, each comes first
    /// in one run of a pair. The next two choose a style, as in swarm testing (Groce and others,
    /// 2012): some races need much to be slow, and some only one thing.
    fn draw(
        &mut self,
        dice: u64,
        [family, key]: [&str; 2],
        test: Option<&str>,
        bounds: Bounds,
    ) -> Option<Delay> {
        let plan = &self.run.plan;
        let [luck, familys_luck] = [key, family].map(|text| {
            let share = (hash(dice >> 1, text.as_bytes()) >> 11) as f64 / (1_u64 << 53) as f64;
            if dice & 1 == 0 { share } else { 1.0 - share }
        });
        let is_broad = holds_up_process(key);
        // Most delays are short where many things have one, and long where few do.
        let (threshold, bias) = match (dice >> 1) % 4 {
            0 => (if is_broad { 0.9 } else { 0.2 }, Some(3)),
            1 if familys_luck > 0.5 => (if is_broad { 0.6 } else { 0.4 }, Some(1)),
            2 => (if is_broad { 0.7 } else { 0.4 }, None),
            3 if familys_luck > 0.5 => (if is_broad { 0.5 } else { 0.7 }, Some(0)),
            _ => return None,
        };
        let size = Some((luck - threshold) / (1.0 - threshold)).filter(|&size| size > 0.0)?;
        let account = self.accounts.entry(test.map(Into::into)).or_default();
        let stall = if bounds.can_stall { account.most(plan.stall) } else { 0 };
        let most = if plan.keys_by_site { stall } else { bounds.ms + stall };
        if bounds.can_yield && (most == 0 || bias.is_none()) {
            return Some(Delay { ms: 0, turns: 1 + (size * size * 4.0) as i64 });
        }
        let ms = bias.map_or(1, |bias| 1 + (size.powi(bias) * 1.5 * most as f64) as i64);
        let ms = Some(ms.min(most)).filter(|&ms| ms > 0)?;
        account.spend(ms, plan.stall);
        Some(Delay { ms, turns: 0 })
    }

    /// Puts a departure from the calm schedule into the journal, from which a schedule is made.
    pub fn record(&self, point: &Point, Delay { ms, turns }: Delay) {
        let (key, site) = (Quoted(&point.key), label(&point.site));
        let printed = system::printed();
        let members = format_args!(
            ",\"key\":{key},\"ms\":{ms},\"turns\":{turns},\"site\":{site},\"printed\":{printed}"
        );
        self.run.note("delay", members);
    }
}

/// The site as JSON.
pub fn label(site: &Option<Rc<Site>>) -> &str {
    site.as_ref().map_or("null", |site| &site.label)
}

/// A finished job or a ready descriptor, until a poll hands it to the loop.
pub struct Hold {
    pub point: Option<Point>,
    pub not_before: i64,
    /// After this it no longer waits for others.
    pub limit: i64,
    pub turns: i64,
    /// Whether it has let another go first, and nothing has happened since.
    pub has_yielded: bool,
}

impl Hold {
    pub fn new(point: Option<Point>, now: i64, most_ms: i64) -> Self {
        let Delay { ms, turns } = point.as_ref().and_then(|point| point.delay).unwrap_or_default();
        Self {
            point,
            not_before: now + ms,
            limit: now + most_ms.max(ms),
            turns,
            has_yielded: false,
        }
    }

    pub fn is_delayed(&self) -> bool {
        self.point.as_ref().is_some_and(|point| point.delay.is_some())
    }

    pub fn key(&self) -> Quoted<'_> {
        Quoted(self.point.as_ref().map_or("", |point| &point.key))
    }

    /// When a sleeping loop must wake for it.
    pub fn due(&self) -> i64 {
        if self.has_yielded { self.limit } else { self.not_before }
    }

    /// Uses up one of its turns, if it has any left.
    pub fn yields(&mut self) -> bool {
        self.has_yielded = self.turns > 0;
        self.turns -= i64::from(self.has_yielded);
        self.has_yielded
    }
}
