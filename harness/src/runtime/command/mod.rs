//! Runtimes that are simply a command: Deno, Bun and the user's own.

mod dialect;

use super::process::{Deadline, Launch, Scratch, Workspace, run_to_end};
use super::scripts::Scripts;
use super::{Fault, Info, Isolation, OpenError, Run, RunOptions, Runtime, transcript};
use crate::output::{Host, RuntimeName};
use crate::program::Program;
use std::{env, io, path::Path};

const PLACEHOLDER: &str = "{file}";

enum Kind {
    Deno,
    Bun,
    /// The arguments after the executable, one of which holds the placeholder.
    Custom(Vec<String>),
}

/// A command that gets a process of its own for each run.
pub struct Command {
    kind: Kind,
    info: Info,
    scripts: Scripts,
}

impl Command {
    /// Deno.
    pub fn deno(info: Info, scripts: Scripts) -> Self {
        Self { kind: Kind::Deno, info, scripts }
    }

    /// Bun.
    pub fn bun(info: Info, scripts: Scripts) -> Self {
        Self { kind: Kind::Bun, info, scripts }
    }

    /// The user's command, whose relative paths start from `root`.
    pub fn custom(
        name: RuntimeName,
        command: &[String],
        root: &Path,
        host: Host,
    ) -> Result<Self, OpenError> {
        let unusable = |why: String| OpenError::Unusable(format!("{name}: {why}"));
        let (executable, arguments) =
            command.split_first().ok_or_else(|| unusable("its command is empty".into()))?;
        let root = std::path::absolute(root.join(".")).map_err(|e| unusable(e.to_string()))?;
        let path = which::which_in(executable, env::var_os("PATH"), &root).map_err(|_| {
            unusable(format!("{executable:?} is not an executable file or on PATH"))
        })?;
        let mut arguments: Vec<_> = arguments.iter().map(|word| anchored(word, &root)).collect();
        if !arguments.iter().any(|argument| argument.contains(PLACEHOLDER)) {
            arguments.push(PLACEHOLDER.into());
        }
        let info = Info { name, host, version: String::new(), libuv: None, path };
        Ok(Self { kind: Kind::Custom(arguments), info, scripts: Scripts::default() })
    }

    fn launch(&self, file: &Path) -> io::Result<Launch> {
        let workspace = Workspace::get()?.root();
        let launch = Launch::new(&self.info.path);
        Ok(match &self.kind {
            // Nothing of ours is preloaded, since any preload changes the order of Deno's first turn.
            Kind::Deno => {
                let launch = launch
                    .variable("DENO_DIR", workspace.join("deno"))
                    .variable("DENO_NO_UPDATE_CHECK", "1")
                    .with(["run", "--allow-all", "--no-lock"]);
                self.scripts.preload(launch, "--require")?.with([file])
            }
            Kind::Bun => {
                let launch = launch
                    .variable("DO_NOT_TRACK", "1")
                    .variable("BUN_RUNTIME_TRANSPILER_CACHE_PATH", "0")
                    .with(["--no-install", "--preload"])
                    .with([workspace.join("bun.js")]);
                self.scripts.preload(launch, "--preload")?.with([file])
            }
            Kind::Custom(arguments) => {
                let file = file.to_string_lossy();
                // A command that turns out to start Node then words its errors as the others do.
                let report = workspace.join("report.js").display().to_string();
                let report = if report.contains(' ') { format!("{report:?}") } else { report };
                launch
                    .variable("PATH", env::var_os("PATH").unwrap_or_default())
                    .variable("NODE_OPTIONS", format!("--require {report}"))
                    .with(arguments.iter().map(|argument| argument.replace(PLACEHOLDER, &file)))
            }
        })
    }
}

/// The command runs in the program's scratch folder, so a relative path is made absolute. That is
/// an argument, or the value of an `--option=`, that has a dot or a slash and exists in `root`.
fn anchored(argument: &str, root: &Path) -> String {
    let option = argument.starts_with('-').then(|| argument.find('=')).flatten();
    let (option, value) = argument.split_at(option.map_or(0, |equals| equals + 1));
    let path = root.join(value);
    if value.contains(['.', '/']) && path.exists() {
        format!("{option}{}", path.display())
    } else {
        argument.into()
    }
}

impl Runtime for Command {
    fn info(&self) -> &Info {
        &self.info
    }

    fn run(&self, program: &Program, options: RunOptions) -> Result<Run, Fault> {
        let (scratch, file) = Scratch::holding(&self.scripts.with_call_to_after(program))?;
        let mut output =
            run_to_end(&self.launch(&file)?, &scratch, Deadline::FromLaunch(options.timeout))?;
        output.lines = match self.kind {
            Kind::Deno if output.exit == Some(1) => {
                dialect::deno_warnings(dialect::deno_error(output.lines))
            }
            Kind::Deno => dialect::deno_warnings(output.lines),
            Kind::Bun => dialect::bun_errors(output.lines),
            _ => output.lines,
        };
        let output = transcript::normalise(output, scratch.location(), &program.mask);
        Ok(Run { output, isolation: Isolation::Spawn })
    }

    fn runs_per_core(&self) -> usize {
        4
    }
}
