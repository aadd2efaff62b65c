//! The name of an entry, such as `node20` or `node20 with libuv before 1.45`.

use crate::output::{Libuv, RuntimeName};
use std::{fmt, str::FromStr};

/// A runtime, or one variant of a Node whose set depends on its libuv.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Key {
    runtime: RuntimeName,
    era: Option<Libuv>,
}

impl Key {
    /// The key of a runtime. A reference and an exact release share that of their major version.
    pub fn of(name: &RuntimeName) -> Self {
        let runtime = match *name {
            RuntimeName::Real(product) | RuntimeName::Reference(product) => {
                RuntimeName::Real(product.newest())
            }
            RuntimeName::Custom(_) => name.clone(),
        };
        Self { runtime, era: None }
    }

    /// The same runtime's variant for a libuv; without one, the runtime itself.
    pub fn on_libuv(&self, libuv: Option<Libuv>) -> Self {
        Self { runtime: self.runtime.clone(), era: libuv.map(Libuv::era) }
    }

    /// The runtime.
    pub fn runtime(&self) -> &RuntimeName {
        &self.runtime
    }
}

fn era_label(era: Libuv) -> String {
    match Libuv::ERAS.into_iter().find(|&later| later > era) {
        None => format!("{era}+"),
        Some(next) if era == Libuv::ERAS[0] => format!("before {next}"),
        Some(next) => format!("{era} to {}", Libuv(next.0 - 1)),
    }
}

impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.era {
            Some(era) => write!(f, "{} with libuv {}", self.runtime, era_label(era)),
            None => self.runtime.fmt(f),
        }
    }
}

impl FromStr for Key {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let text = text.to_lowercase();
        let (name, label) = text.split_once(" with libuv ").unwrap_or((&text, ""));
        let era = Libuv::ERAS.into_iter().find(|&era| era_label(era) == label);
        if era.is_none() && !label.is_empty() {
            return Err(format!(
                "`{label}` is not a range of libuv versions that loopdiff tells apart"
            ));
        }
        Ok(Self::of(&name.parse::<RuntimeName>().map_err(|error| error.to_string())?).on_libuv(era))
    }
}
