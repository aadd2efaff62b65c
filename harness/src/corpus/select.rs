//! Choosing cases by filter and by shard.

use super::{CASES, Listing};
use crate::file;
use crate::text::closest;
use std::{fmt, path::Path, str::FromStr};

/// Which cases to take.
#[derive(Clone, Debug, Default)]
pub struct Selection {
    /// Parts of `topic/name`, or paths of case files. With none, every case is taken.
    pub filters: Vec<String>,
    /// The share of the matching cases to take.
    pub shard: Option<Shard>,
}

/// One of several equal shares, written `2/3`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shard {
    index: usize,
    count: usize,
}

impl FromStr for Shard {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let number = |text: &str| text.trim().parse().ok();
        let parts =
            text.split_once('/').and_then(|(index, count)| number(index).zip(number(count)));
        let shard = parts.filter(|(index, count)| (1..=*count).contains(index));
        shard.map(|(index, count)| Self { index, count }).ok_or("write I/N, with I from 1 to N")
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.index, self.count)
    }
}

impl Shard {
    /// Its share of the items: every Nth, so that slow neighbours are spread out.
    pub fn take<T>(shard: Option<Self>, items: impl IntoIterator<Item = T>) -> Vec<T> {
        Self::share(shard, items.into_iter()).collect()
    }

    /// The same, of items that may never end.
    pub fn share<I: Iterator>(shard: Option<Self>, items: I) -> impl Iterator<Item = I::Item> {
        let Self { index, count } = shard.unwrap_or(Self { index: 1, count: 1 });
        items.skip(index - 1).step_by(count)
    }
}

impl Selection {
    /// The chosen cases. Choosing none is an error, and so is a filter that matches nothing.
    pub fn choose(&self, all: &[Listing]) -> Result<Vec<Listing>, String> {
        if let Some(idle) = self.filters.iter().find(|f| !all.iter().any(|case| matches(f, case))) {
            let meant = closest(idle, all.iter().map(|case| case.topic_and_name().1));
            let hint = meant.map(|name| format!("; did you mean `{name}`?")).unwrap_or_default();
            return Err(format!("no case matches `{idle}`{hint}"));
        }
        let wanted = |case: &&Listing| {
            self.filters.is_empty() || self.filters.iter().any(|f| matches(f, case))
        };
        let chosen = Shard::take(self.shard, all.iter().filter(wanted).cloned());
        if chosen.is_empty() { Err("no case is selected".into()) } else { Ok(chosen) }
    }

    /// Whether it also answers for files that belong to no case. Of several shards, the first does.
    pub fn covers_orphans(&self) -> bool {
        self.filters.is_empty() && self.shard.is_none_or(|shard| shard.index == 1)
    }
}

fn matches(filter: &str, case: &Listing) -> bool {
    let path = Path::new(filter);
    if file::is_yaml(path) {
        let own = Path::new(CASES).join(&case.relative);
        return path.ends_with(&own) || own.ends_with(path);
    }
    let filter = filter.trim_start_matches("./").to_lowercase();
    let id = case.id.to_lowercase();
    match filter.strip_prefix(CASES).filter(|rest| rest.starts_with('/')) {
        Some(folder) => format!("/{id}").starts_with(folder),
        None => id.contains(&filter),
    }
}
