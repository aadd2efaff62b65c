//! `loopdiff.yaml`: a suite's defaults, and the runtimes that its user defines.

use crate::case::HostName;
use crate::file::lenient::{self, Names, Unique};
use crate::file::{BadFile, Document, Text};
use crate::output::{Host, Product, RuntimeName};
use crate::runtime::Definition;
use schemars::JsonSchema;
use serde::{Deserialize, Deserializer};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::Duration;

/// The names under which settings are looked for, at a suite's root.
pub const FILE_NAMES: [&str; 2] = ["loopdiff.yaml", "loopdiff.yml"];

/// A suite's settings.
#[derive(Clone, Debug)]
pub struct Settings {
    /// The runtimes to use without `--on`.
    pub on: Vec<RuntimeName>,
    /// When to stop a run.
    pub timeout: Duration,
    /// The user's own runtimes.
    pub definitions: BTreeMap<String, Definition>,
    /// The runtime that each of some others should conform to.
    pub targets: BTreeMap<RuntimeName, Product>,
}

impl Default for Settings {
    fn default() -> Self {
        let node20 = Product::node(20);
        let targets =
            [(Product::Deno, node20), (Product::Bun, node20), (Product::Firefox, Product::Chrome)];
        Self {
            on: [Product::node(10), node20, Product::Chrome].map(RuntimeName::Real).into(),
            timeout: Duration::from_secs(10),
            definitions: BTreeMap::new(),
            targets: targets.map(|(own, target)| (RuntimeName::Real(own), target)).into(),
        }
    }
}

/// The settings of a loopdiff suite.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, expecting = "keys such as on, timeout and runtimes")]
#[schemars(title = "loopdiff settings")]
pub(crate) struct SettingsFile {
    /// The runtimes to use without `--on`.
    #[serde(default)]
    on: Names<RuntimeName>,
    /// When to stop a run, such as `10s` or `500ms`.
    timeout: Option<String>,
    /// Your own runtimes, by name.
    #[serde(default)]
    runtimes: Unique<String, RuntimeEntry>,
}

/// Any command, or a known runtime with scripts around the case.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename_all = "kebab-case", expecting = "keys such as command or base")]
struct RuntimeEntry {
    /// The executable and its arguments; no shell reads them. `{file}` is the case, which otherwise comes last.
    command: Option<Vec<String>>,
    /// What the command offers a program. The default is the host of `conforms-to`, or node.
    #[serde(default, deserialize_with = "some_word")]
    host: Option<HostName>,
    /// A known runtime, such as `node20`.
    #[serde(default, deserialize_with = "some_word")]
    #[schemars(with = "Option<String>")]
    base: Option<Product>,
    /// A script that `base` runs before the case.
    before: Option<PathBuf>,
    /// A script that `base` runs after the case's main body.
    after: Option<PathBuf>,
    /// The runtime whose expected outputs it should print.
    #[serde(default, alias = "conforms_to", deserialize_with = "some_word")]
    #[schemars(with = "Option<String>")]
    conforms_to: Option<Product>,
}

fn some_word<'de, D: Deserializer<'de>, T>(from: D) -> Result<Option<T>, D::Error>
where
    T: std::str::FromStr<Err: std::fmt::Display>,
{
    lenient::word(from).map(Some)
}

/// Reads a time such as `10s` or `500ms`. A bare number is seconds.
pub fn parse_duration(text: &str) -> Result<Duration, String> {
    let text = text.trim().to_lowercase();
    let seconds = text.parse().ok().and_then(|number| Duration::try_from_secs_f64(number).ok());
    let duration = seconds.or_else(|| humantime::parse_duration(&text).ok());
    duration
        .filter(|time| !time.is_zero() && time.as_secs() < 365 * 24 * 3600)
        .ok_or_else(|| format!("`{text}` is not a time such as 10s or 500ms"))
}

impl Settings {
    /// Reads the settings at a suite's root; the defaults if there are none.
    pub fn load(root: &Path) -> Result<Self, BadFile> {
        let paths = FILE_NAMES.map(|name| root.join(name));
        match (Text::read_if_present(&paths[0])?, Text::read_if_present(&paths[1])?) {
            (Some(_), Some(other)) => {
                Err(BadFile::new(other.path, format!("there is also a {}", FILE_NAMES[0]))
                    .help("keep one of the two"))
            }
            (Some(text), None) | (None, Some(text)) => Self::from_yaml(text, root),
            (None, None) => Ok(Self::default()),
        }
    }

    /// Reads settings whose relative paths start at `root`.
    pub fn from_yaml(text: Text, root: &Path) -> Result<Self, BadFile> {
        let root =
            std::path::absolute(root.join(".")).map_err(|e| BadFile::unreadable(root, &e))?;
        let document = Document::new(text)?;
        let file: SettingsFile = document.parse()?;
        let mut settings = Self::default();
        if let Some(timeout) = file.timeout {
            settings.timeout =
                parse_duration(&timeout).map_err(|why| document.error_at("timeout", why))?;
        }
        for (name, entry) in file.runtimes.0 {
            let key = format!("runtimes.{name}");
            settings.define(&name, entry, &root).map_err(|why| document.error_at(&key, why))?;
        }
        if !file.on.is_empty() {
            settings.on = file.on.0;
        }
        for name in &settings.on {
            settings.host_of(name).map_err(|why| document.error_at("on", why))?;
        }
        Ok(settings)
    }

    /// The host whose cases a runtime takes, or else why the name means nothing.
    pub fn host_of(&self, name: &RuntimeName) -> Result<Host, String> {
        if let Some(target) = self.targets.get(name) {
            return Ok(target.host());
        }
        let custom = match name {
            RuntimeName::Real(product) | RuntimeName::Reference(product) => {
                return Ok(product.host());
            }
            RuntimeName::Custom(custom) => custom,
        };
        self.definitions.get(custom).map(Definition::host).ok_or_else(|| {
            let known = ["node10", "node20", "chrome", "firefox", "deno", "bun"].into_iter();
            match crate::text::closest(
                custom,
                known.chain(self.definitions.keys().map(String::as_str)),
            ) {
                Some(meant) => format!("unknown runtime `{custom}`; did you mean `{meant}`?"),
                None => format!("unknown runtime `{custom}`; define it in {}", FILE_NAMES[0]),
            }
        })
    }

    /// The product that must be installed for a runtime to work.
    pub fn product_behind(&self, name: &RuntimeName) -> Option<Product> {
        match name {
            RuntimeName::Real(product) => Some(*product),
            RuntimeName::Custom(own) => match self.definitions.get(own)? {
                Definition::Wrapped { base, .. } => Some(*base),
                Definition::Command { .. } => None,
            },
            RuntimeName::Reference(_) => None,
        }
    }

    fn define(&mut self, name: &str, entry: RuntimeEntry, root: &Path) -> Result<(), String> {
        let name = name.parse::<RuntimeName>().map_err(|error| error.to_string())?;
        let target = entry.conforms_to;
        match (&name, entry.definition(root)?) {
            (RuntimeName::Custom(custom), Some(definition)) => {
                self.definitions.insert(custom.clone(), definition);
            }
            (RuntimeName::Custom(_), None) => {
                return Err(format!("{name} needs `command` or `base`"));
            }
            (RuntimeName::Real(_), None) => {}
            _ => return Err(format!("{name} is built in; give your runtime another name")),
        }
        if let Some(target) = target {
            // A polyfill can give a page Node's timers, but nothing gives Node a page.
            self.targets.remove(&name);
            if target.host() == Host::Browser && self.host_of(&name)? == Host::Node {
                return Err(format!("{name} cannot conform to {target}, which has another host"));
            }
            self.targets.insert(name, target);
        }
        Ok(())
    }
}

impl RuntimeEntry {
    fn definition(self, root: &Path) -> Result<Option<Definition>, String> {
        let has_scripts = self.before.is_some() || self.after.is_some();
        match (self.command, self.base) {
            (Some(_), Some(_)) => Err("give `command` or `base`, not both".into()),
            (_, None) if has_scripts => Err("`before` and `after` need `base`".into()),
            (None, _) if self.host.is_some() => Err("`host` needs `command`".into()),
            (Some(arguments), None) if arguments.is_empty() => Err("`command` is empty".into()),
            (Some(arguments), None) => {
                let host = self.host.map(|name| name.0).or(self.conforms_to.map(Product::host));
                Ok(Some(Definition::Command {
                    arguments,
                    root: root.into(),
                    host: host.unwrap_or(Host::Node),
                }))
            }
            (None, Some(base)) => {
                let [before, after] =
                    [self.before, self.after].map(|script| Some(root.join(script?)));
                Ok(Some(Definition::Wrapped { base, before, after }))
            }
            (None, None) => Ok(None),
        }
    }
}
