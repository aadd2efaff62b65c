//! An expected file as YAML, with equal runtimes grouped.

use super::{Entry, Expected, Key, Origin};
use crate::file::lenient::Names;
use crate::file::{BadFile, Document, Text, to_yaml};
use crate::output::{Output, Stop, same_set};
use serde::{Deserialize, Serialize};

const HEADER: &str = "# Written by `loopdiff bless`.\n";

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields, expecting = "the keys program and expect")]
struct ExpectedFile {
    program: String,
    expect: Vec<Group>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Group {
    runtimes: Names<Key>,
    #[serde(default, skip_serializing_if = "is_default")]
    from: Origin,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    program: Option<String>,
    outputs: Vec<Marked>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Marked {
    lines: Vec<String>,
    #[serde(default, skip_serializing_if = "is_default")]
    exit: i32,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    stopped: Option<Stop>,
    #[serde(default, skip_serializing_if = "is_default")]
    slow: bool,
    #[serde(default, skip_serializing_if = "Names::is_empty")]
    seen: Names<Key>,
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

impl Marked {
    fn output(&self) -> Output {
        match self.stopped {
            Some(why) => Output::stopped(self.lines.clone(), why),
            None => Output::exited(self.lines.clone(), self.exit),
        }
    }
}

impl Expected {
    /// Reads an expected file.
    pub fn from_yaml(text: Text) -> Result<Self, BadFile> {
        let document = Document::new(text)?;
        let file: ExpectedFile = document.parse()?;
        let mut expected = Self { program: file.program.to_lowercase(), ..Self::default() };
        for (index, group) in file.expect.iter().enumerate() {
            let error = |message| document.error_at(&format!("expect.{index}"), message);
            let outputs = |slow| {
                let chosen = group.outputs.iter().filter(|marked| marked.slow == slow);
                chosen.map(Marked::output).collect::<Vec<_>>()
            };
            if outputs(false).is_empty() {
                return Err(error("the entry allows no output at all".into()));
            }
            for key in &group.runtimes.0 {
                let seen = group.outputs.iter().filter(|marked| marked.seen.0.contains(key));
                let entry = Entry {
                    origin: group.from,
                    outputs: outputs(false),
                    slow: outputs(true),
                    older_program: group.program.as_deref().map(str::to_lowercase),
                    seen: seen.map(Marked::output).collect(),
                };
                if expected.entries.insert(key.clone(), entry).is_some() {
                    return Err(error(format!("{key} has two entries")));
                }
            }
        }
        Ok(expected)
    }

    /// The file's text.
    pub fn to_yaml(&self) -> String {
        let mut groups: Vec<Vec<(&Key, &Entry)>> = Vec::new();
        for (key, entry) in &self.entries {
            let is_alike =
                |other: &Entry| other.same_set(entry) && same_set(&other.slow, &entry.slow);
            match groups.iter_mut().find(|group| is_alike(group[0].1)) {
                Some(group) => group.push((key, entry)),
                None => groups.push(vec![(key, entry)]),
            }
        }
        let expect = groups.iter().map(|members| group(members)).collect();
        HEADER.to_owned() + &to_yaml(&ExpectedFile { program: self.program.clone(), expect })
    }
}

fn group(members: &[(&Key, &Entry)]) -> Group {
    let those = |wanted: &dyn Fn(&Entry) -> bool| {
        Names(
            members
                .iter()
                .filter(|member| wanted(member.1))
                .map(|member| member.0.clone())
                .collect(),
        )
    };
    let first = members[0].1;
    let outputs = first.outputs.iter().chain(&first.slow).map(|output| Marked {
        slow: first.slow.contains(output),
        lines: output.lines.clone(),
        exit: output.exit.unwrap_or(0),
        stopped: output.stopped,
        seen: those(&|entry| entry.seen.contains(output)),
    });
    Group {
        runtimes: those(&|_| true),
        from: first.origin,
        program: first.older_program.clone(),
        outputs: outputs.collect(),
    }
}
