//! A case as YAML.

use super::scope::{HostName, PerRuntime};
use super::{BOTH_HOSTS, Case, Claim};
use crate::file::lenient::{Either, Names, Texts};
use crate::file::{BadFile, Document, Text, to_yaml};
use crate::output::{Host, Output, Stop};
use crate::program::{Entry, Flaw, Mask, Program, SourceKind};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use std::ops::Not;
use std::path::{Path, PathBuf};

/// One program whose order of output loopdiff checks.
#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename_all = "kebab-case", expecting = "keys such as title and code")]
#[schemars(title = "loopdiff case")]
pub struct CaseFile {
    /// What the case shows, in one line.
    title: String,
    /// Where it comes from.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    source: Option<String>,
    /// More about it, in prose.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    about: Option<String>,
    /// Where it can run. The default is both hosts.
    #[serde(default, skip_serializing_if = "Names::is_empty")]
    hosts: Names<HostName>,
    /// Run it as an ES module.
    #[serde(default, skip_serializing_if = "Not::not")]
    module: bool,
    /// In a browser, send a real click to the first button once the page is idle.
    #[serde(default, skip_serializing_if = "Not::not")]
    click: bool,
    /// Regular expressions whose matches become `#` in the output.
    #[serde(default, skip_serializing_if = "Texts::is_empty")]
    mask: Texts,
    /// With `false`, the case is judged by the real runtimes alone.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    reference: Option<bool>,
    /// The code is meant not to parse.
    #[serde(default, alias = "syntax_error", skip_serializing_if = "Not::not")]
    syntax_error: bool,
    /// The program is meant not to load, as when a module is missing.
    #[serde(default, alias = "load_error", skip_serializing_if = "Not::not")]
    load_error: bool,
    /// The folder that the program starts in, from the case's folder.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    cwd: Option<PathBuf>,
    /// In place of `code`: the program's path, from the case's folder.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    file: Option<PathBuf>,
    /// The JavaScript. What it loads is found from the case's folder.
    #[serde(default, deserialize_with = "even_if_empty", skip_serializing_if = "Option::is_none")]
    code: Option<String>,
    /// The allowed outputs, for runtimes on which the reference cannot answer.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    outputs: Option<PerRuntime<Vec<Listed>>>,
    /// What sources say that it prints.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    claims: Vec<Claim>,
}

fn even_if_empty<'de, D: serde::Deserializer<'de>>(from: D) -> Result<Option<String>, D::Error> {
    String::deserialize(from).map(Some)
}

/// One allowed output: its lines, or its lines and its ending.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Listed(Either<Vec<Line>, Ended>);

/// One printed line.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(transparent)]
#[schemars(inline, extend("type" = ["string", "number", "boolean", "null"]))]
struct Line(String);

/// An output that does not end with exit code 0.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Ended {
    /// The printed lines.
    lines: Texts,
    /// The exit code.
    #[serde(default)]
    exit: i32,
    /// Why the run is stopped.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    stopped: Option<Stop>,
}

impl Listed {
    pub(super) fn output(&self) -> Output {
        match self.0.clone() {
            Either::Short(lines) => Output::exited(
                Texts(lines.into_iter().map(|line| line.0).collect()).into_lines(),
                0,
            ),
            Either::Long(Ended { lines, stopped: Some(why), .. }) => {
                Output::stopped(lines.into_lines(), why)
            }
            Either::Long(Ended { lines, exit, .. }) => Output::exited(lines.into_lines(), exit),
        }
    }
}

impl CaseFile {
    /// The entry's text, its program, and what keeps that from loading.
    fn load_program(
        &self,
        document: &Document,
        hosts: &[Host],
    ) -> Result<(String, Program, Option<Flaw>), BadFile> {
        let folder = document.text.path.parent().unwrap_or(Path::new(""));
        let working_folder = folder.join(self.cwd.as_deref().unwrap_or(Path::new(".")));
        if self.cwd.is_some() && !working_folder.is_dir() {
            return Err(document.error_at("cwd", "`cwd` is not a folder"));
        }
        let text;
        let entry = match (&self.code, &self.file) {
            (Some(code), None) => {
                Entry::inline(code, folder, SourceKind::module_if(self.module), false)
            }
            (None, Some(file)) => {
                let path = folder.join(file);
                text = Text::read(&path).map(|text| text.content).map_err(|bad| {
                    document
                        .error_at("file", bad.to_string())
                        .help("the path starts at the case's folder")
                })?;
                Entry::file(&text, &path, self.module)?
            }
            (Some(_), Some(_)) => {
                return Err(document.error_at("file", "give `code` or `file`, not both"));
            }
            (None, None) => {
                let bad = document.error_at("title", "missing field `code`");
                return Err(bad.help("add `code` or `file`, and check the indentation"));
            }
        };
        let text = entry.text.to_owned();
        let (program, flaw) = entry.load(&working_folder, hosts);
        Ok((text, program, flaw))
    }
}

impl Case {
    /// Reads a case from its YAML.
    pub fn from_yaml(text: Text) -> Result<Self, BadFile> {
        let document = Document::new(text)?;
        let file: CaseFile = document.parse()?;
        for (key, value) in [("title", Some(&file.title)), ("code", file.code.as_ref())] {
            if value.is_some_and(|value| value.trim().is_empty()) {
                return Err(document.error_at(key, format!("`{key}` is empty")));
            }
        }
        let mask = Mask::new(&file.mask.0).map_err(|error| {
            let reason = error.to_string();
            let reason = reason.lines().last().unwrap_or_default().trim_start_matches("error: ");
            document.error_at("mask", format!("`mask` has a bad regular expression: {reason}"))
        })?;
        let named = |host: &Host| file.hosts.is_empty() || file.hosts.0.contains(&HostName(*host));
        let hosts: Vec<_> = BOTH_HOSTS.into_iter().filter(named).collect();
        let (text, program, flaw) = file.load_program(&document, &hosts)?;
        let case = Self {
            title: file.title.trim().into(),
            source: file.source,
            about: file.about,
            hosts,
            file: file.file,
            cwd: file.cwd,
            text,
            first_line: document.first_line_of("code"),
            flaw,
            reference: file.reference != Some(false),
            syntax_error: file.syntax_error,
            load_error: file.load_error,
            outputs: file.outputs,
            claims: file.claims,
            ..Self::new(document.text.path, Program { click: file.click, mask, ..program })
        };
        case.require_loading(|key| format!("add `{key}: true` to the case"))?;
        case.check_scopes(&document)?;
        Ok(case)
    }

    /// Refuses what could never be checked, since it would pass whatever it said.
    fn check_scopes(&self, document: &Document) -> Result<(), BadFile> {
        let mut named = Vec::new();
        for (scope, outputs) in self.outputs.iter().flat_map(PerRuntime::entries) {
            if outputs.is_empty() {
                return Err(document.error_at("outputs", "`outputs` allows no output at all"));
            }
            named.extend(scope.map(|scope| ("outputs".to_owned(), scope)));
        }
        for (index, claim) in self.claims.iter().enumerate() {
            let key = format!("claims.{index}");
            if let Some(flaw) = claim.flaw() {
                return Err(document.error_at(&key, flaw));
            }
            named.extend(claim.scopes().map(|(field, scope)| (format!("{key}.{field}"), scope)));
        }
        match named.into_iter().find(|(_, scope)| !self.hosts.contains(&scope.host())) {
            Some((key, scope)) => Err(document
                .error_at(&key, format!("the case never runs on {scope}"))
                .help(format!("remove it, or add {} to `hosts`", HostName(scope.host())))),
            None => Ok(()),
        }
    }

    /// The case as YAML that people can read and edit.
    pub fn to_yaml(&self) -> String {
        let hosts = self.hosts.iter().filter(|_| self.hosts != BOTH_HOSTS);
        let mut file = CaseFile {
            title: self.title.clone(),
            source: self.source.clone(),
            about: self.about.clone(),
            hosts: Names(hosts.copied().map(HostName).collect()),
            module: self.program.kind == SourceKind::Module,
            click: self.program.click,
            mask: Texts(self.program.mask.patterns().map(String::from).collect()),
            reference: (!self.reference).then_some(false),
            syntax_error: self.syntax_error,
            load_error: self.load_error,
            cwd: self.cwd.clone(),
            file: self.file.clone(),
            code: self.file.is_none().then(String::new),
            outputs: self.outputs.clone(),
            claims: self.claims.clone(),
        };
        // serde_yaml puts code on one quoted line as soon as it has a tab or a trailing space.
        match literal_block(&self.program.code) {
            Some(block) => to_yaml(&file).replacen("\ncode: ''\n", &format!("\ncode: {block}"), 1),
            None => {
                file.code = file.code.map(|_| self.program.code.clone());
                to_yaml(&file)
            }
        }
    }
}

/// The text as a YAML block, which always ends in one line end, unless a block cannot hold it.
fn literal_block(text: &str) -> Option<String> {
    let unfit = |c: char| {
        (c.is_control() && !"\t\n".contains(c))
            || "\u{2028}\u{2029}\u{feff}\u{fffe}\u{ffff}".contains(c)
    };
    let header = if text.starts_with(char::is_whitespace) { "|2\n" } else { "|\n" };
    let indented = |line: &str| if line.is_empty() { "\n".into() } else { format!("  {line}\n") };
    let lines = text.trim_end_matches('\n').split('\n').map(indented);
    (!text.contains(unfit)).then(|| header.to_owned() + &lines.collect::<String>())
}
