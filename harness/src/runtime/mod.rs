//! Real runtimes: finding, installing and driving them.

mod browser;
mod cache;
mod command;
pub mod control;
mod find;
mod identify;
mod install;
mod node;
mod process;
mod scripts;
mod transcript;

pub use install::install;

use crate::output::{Host, Libuv, Output, Product, RuntimeName};
use crate::program::Program;
use crate::text::own_command;
use browser::{Browser, Chrome, Firefox};
use command::Command;
use node::Node;
use scripts::Scripts;
use std::{io, path::PathBuf, time::Duration};

/// The most bytes of memory that one of a program's processes may hold before it is stopped.
pub const MAX_MEMORY: u64 = 512 << 20;

/// Something that runs programs. It starts its processes on first use, ends them on drop, and may
/// be called from many threads at once.
pub trait Runtime: Send + Sync {
    /// What it is.
    fn info(&self) -> &Info;

    /// Runs the program once. The output is normalised and masked.
    fn run(&self, program: &Program, options: RunOptions) -> Result<Run, Fault>;

    /// How many runs at once keep one core busy, given that programs also sleep.
    fn runs_per_core(&self) -> usize;

    /// The same runtime under a chosen schedule, if it is a Node on Linux.
    fn controlled(&self) -> Option<&dyn control::Controlled> {
        None
    }

    /// Something that the user should be told once, such as that forking is not possible here.
    fn notice(&self) -> Option<String> {
        None
    }

    /// Why it did not start, if a run has found that it does not.
    fn failure_to_start(&self) -> Option<Fault> {
        None
    }
}

/// A runtime's identity.
#[derive(Clone, Debug)]
pub struct Info {
    /// The name that it was asked for by.
    pub name: RuntimeName,
    /// The environment that it gives a program.
    pub host: Host,
    /// Its version as it reports it, such as `20.20.2`; empty for a user's command.
    pub version: String,
    /// The libuv of a Node.
    pub libuv: Option<Libuv>,
    /// The executable.
    pub path: PathBuf,
}

/// How to do one run.
#[derive(Clone, Copy, Debug)]
pub struct RunOptions {
    /// When to stop it.
    pub timeout: Duration,
    /// Whether the run may take a short cut to its fresh start.
    pub isolation: Isolation,
}

/// Where a program on Node or Chrome gets its fresh start from. Other runtimes ignore it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Isolation {
    /// A fork of a Node that has already booted, or a document that Chrome swaps in without a
    /// navigation, where that works.
    Fork,
    /// A plain process, or a page that is navigated to.
    Spawn,
}

/// One finished run.
#[derive(Clone, Debug)]
pub struct Run {
    /// What it printed.
    pub output: Output,
    /// How it was really isolated.
    pub isolation: Isolation,
}

/// The harness could not run the program, so there is no output to judge.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{0}")]
pub struct Fault(pub String);

impl From<io::Error> for Fault {
    fn from(error: io::Error) -> Self {
        Self(error.to_string())
    }
}

/// A runtime that the user defines.
#[derive(Clone, Debug)]
pub enum Definition {
    /// Any command. `{file}` in an argument becomes the program's path; without it the path comes last.
    Command {
        /// The executable and its arguments.
        arguments: Vec<String>,
        /// The folder that relative paths start from.
        root: PathBuf,
        /// The environment that it gives a program.
        host: Host,
    },
    /// A known runtime, with scripts around the program.
    Wrapped {
        /// The runtime.
        base: Product,
        /// A script that runs before the program.
        before: Option<PathBuf>,
        /// A script that runs after the program's main body.
        after: Option<PathBuf>,
    },
}

impl Definition {
    /// The environment that it gives a program.
    pub fn host(&self) -> Host {
        match self {
            Self::Command { host, .. } => *host,
            Self::Wrapped { base, .. } => base.host(),
        }
    }
}

/// Why a runtime cannot be used. The message says how to get it.
#[derive(Debug, thiserror::Error)]
pub enum OpenError {
    /// It is not installed.
    #[error("{name} is not installed; run `{}`", own_command(["runtimes", "install", &name.to_string()]))]
    Missing {
        /// The runtime.
        name: RuntimeName,
    },
    /// The binary is there, but is something else or does not start.
    #[error("{0}")]
    Unusable(String),
}

/// Finds a known runtime and asks it for its version.
pub fn open(product: Product) -> Result<Box<dyn Runtime>, OpenError> {
    Ok(driver(product, find::find(product)?, Scripts::default()))
}

fn driver(product: Product, info: Info, scripts: Scripts) -> Box<dyn Runtime> {
    match product {
        Product::Chrome => Box::new(Browser::new(&Chrome, info, scripts)),
        Product::Firefox => Box::new(Browser::new(&Firefox, info, scripts)),
        Product::Node(_) => Box::new(Node::new(info, scripts)),
        Product::Deno => Box::new(Command::deno(info, scripts)),
        Product::Bun => Box::new(Command::bun(info, scripts)),
    }
}

/// Prepares a runtime that the user defines.
pub fn open_custom(name: &str, definition: &Definition) -> Result<Box<dyn Runtime>, OpenError> {
    let name = RuntimeName::Custom(name.into());
    match definition {
        Definition::Command { arguments, root, host } => {
            Ok(Box::new(Command::custom(name, arguments, root, *host)?))
        }
        Definition::Wrapped { base, before, after } => {
            let scripts = Scripts::read(before.as_deref(), after.as_deref())?;
            Ok(driver(*base, Info { name, ..find::find(*base)? }, scripts))
        }
    }
}
