//! Results that were saved as JSON.

use super::{FORMAT, Problem, Results, RuntimeInfo, Verdict};
use crate::file::BadFile;
use std::collections::{BTreeMap, HashMap};
use std::{fs, path::Path};

impl Results {
    /// Reads what `--format json` printed.
    pub fn load(path: &Path) -> Result<Self, BadFile> {
        let text = fs::read_to_string(path).map_err(|error| BadFile::unreadable(path, &error))?;
        let mut saved: Self =
            serde_json::from_str(text.trim_start_matches('\u{feff}')).map_err(|error| {
                let bad = BadFile::new(path, format!("these are not loopdiff's results: {error}"));
                bad.on_line(error.line()).help("save them with `loopdiff check --format json`")
            })?;
        if saved.format != FORMAT {
            return Err(BadFile::new(
                path,
                format!("it has format {}, and this loopdiff reads {FORMAT}", saved.format),
            ));
        }
        // Results of format 1 may have no verdicts, but have the divergences that those come from.
        for case in saved.cases.iter_mut().filter(|case| !case.divergences.is_empty()) {
            case.verdict = Some(Verdict::Diverge);
        }
        saved.findings.retain(|finding| !matches!(finding.problem, Problem::MissingShards { .. }));
        Ok(Self {
            shards: saved.shards,
            ..Self::new(saved.checked, saved.runtimes, saved.cases, saved.findings)
        })
    }

    /// Joins the results of shards. A case may be in only one of them, and a missing shard is a finding.
    pub fn merge<'a>(shards: impl IntoIterator<Item = (&'a Path, Self)>) -> Result<Self, BadFile> {
        let mut checked = false;
        let mut runtimes: BTreeMap<_, RuntimeInfo> = BTreeMap::new();
        let (mut cases, mut findings) = (Vec::new(), Vec::new());
        let mut covered = Vec::new();
        let mut homes = HashMap::new();
        for (path, shard) in shards {
            for case in &shard.cases {
                // Each machine may have its checkout elsewhere, so a check's cases go by name.
                let identity = if shard.checked { &case.name } else { &case.path };
                if let Some(other) = homes.insert((identity.clone(), case.line), path) {
                    let message = format!("the case {} is also in {}", case.name, other.display());
                    return Err(BadFile::new(path, message)
                        .help("to compare two runs, give one as --baseline"));
                }
            }
            for (name, info) in shard.runtimes {
                runtimes.entry(name).or_default().absorb(info);
            }
            checked |= shard.checked;
            covered.extend(shard.shards);
            cases.extend(shard.cases);
            findings.extend(shard.findings);
        }
        cases.sort_by(|a, b| (&a.topic, &a.name).cmp(&(&b.topic, &b.name)));
        covered.sort();
        let count = covered.len();
        if (1..=count).all(|index| covered.contains(&format!("{index}/{count}"))) {
            covered.clear();
        } else {
            findings.push(Problem::MissingShards { present: covered.clone() }.into());
        }
        Ok(Self { shards: covered, ..Self::new(checked, runtimes, cases, findings) })
    }
}

impl RuntimeInfo {
    /// Takes in another shard's account of the same runtime. Versions that differ are both kept.
    fn absorb(&mut self, other: Self) {
        for (own, other) in [(&mut self.version, other.version), (&mut self.libuv, other.libuv)] {
            *own = match (own.take(), other) {
                (Some(own), Some(other)) if !own.split(" and ").any(|known| known == other) => {
                    Some(format!("{own} and {other}"))
                }
                (own, other) => own.or(other),
            };
        }
        self.conforms_to = self.conforms_to.take().or(other.conforms_to);
        self.missing = self.missing.take().or(other.missing);
    }
}
