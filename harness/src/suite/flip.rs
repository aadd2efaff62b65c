//! `--flip`: a rule that is wrong on purpose.

use crate::reference::{Profile, Rule};
use crate::text::closest;
use std::{fmt, str::FromStr};

/// A rule of the reference that is wrong on purpose, to prove that a check can fail.
#[derive(Clone, Copy, Debug)]
pub struct Flip {
    /// The rule.
    pub rule: &'static Rule,
    /// Which of its other values it gets, counted from 0.
    pub choice: usize,
}

impl Flip {
    /// The profile with the rule flipped.
    pub fn apply(self, profile: Profile) -> Profile {
        self.rule.flipped(profile).nth(self.choice).expect("the rule has that many other values")
    }
}

impl fmt::Display for Flip {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.choice {
            0 => f.write_str(self.rule.name),
            choice => write!(f, "{}:{}", self.rule.name, choice + 1),
        }
    }
}

impl FromStr for Flip {
    type Err = String;

    /// Reads `RULE`, or `RULE:2` for the second of its other values.
    fn from_str(text: &str) -> Result<Self, String> {
        let (name, number) = text.split_once(':').unwrap_or((text, "1"));
        let rule = Rule::named(name).ok_or_else(|| {
            match closest(name, Rule::all().map(|rule| rule.name)) {
                Some(meant) => format!("no such rule; did you mean `{meant}`?"),
                None => "no such rule".into(),
            }
        })?;
        let others = rule.values.len() - 1;
        let number = number.parse::<usize>().ok().filter(|number| (1..=others).contains(number));
        number
            .map(|number| Self { rule, choice: number - 1 })
            .ok_or_else(|| format!("after the colon comes a number from 1 to {others}"))
    }
}
