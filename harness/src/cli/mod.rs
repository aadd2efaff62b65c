//! The command line: one file for each command, and one for each group of options that they share.

mod add;
mod bisect;
mod bless;
mod check;
mod context;
mod corpus_args;
mod explain;
mod explore;
mod force;
mod fuzz;
mod init;
mod input;
mod interrupt;
mod replay;
mod report;
mod run;
mod runtime_args;
mod runtimes;
mod shrink;
mod terminal;

use crate::report::json;
use crate::schema;
use clap::{ColorChoice, CommandFactory, Parser, Subcommand};
use context::Context;
use std::{path::PathBuf, process::ExitCode};

const EXAMPLES: &str = "Examples:
  loopdiff run -e 'setTimeout(() => console.log(1)); setImmediate(() => console.log(2))'
  loopdiff run script.js --on node10,node20
  loopdiff explore -- npm test
  loopdiff check timers
  loopdiff report --out report

Exit codes: 0 fine; 1 a mismatch or finding; 2 bad usage, a bad file, a missing runtime or an empty selection.";

/// Which orders can a JavaScript program print, where do runtimes disagree, and why?
#[derive(Debug, Parser)]
#[command(name = "loopdiff", version, after_help = EXAMPLES, max_term_width = 100)]
pub struct Cli {
    #[command(subcommand)]
    command: Command,
    /// The suite's folder [default: the nearest one with loopdiff.yaml or cases/]
    #[arg(long, global = true, value_name = "DIR", display_order = 100)]
    root: Option<PathBuf>,
    /// When to use colour; auto respects NO_COLOR
    #[arg(long, global = true, value_name = "WHEN", default_value = "auto", display_order = 100)]
    color: ColorChoice,
}

#[derive(Debug, Subcommand)]
enum Command {
    Run(run::Args),
    Check(check::Args),
    Bless(bless::Args),
    Add(add::Args),
    Explain(explain::Args),
    Explore(explore::Args),
    Replay(replay::Args),
    Report(report::Args),
    Force(force::Args),
    Fuzz(fuzz::Args),
    Shrink(shrink::Args),
    Bisect(bisect::Args),
    Runtimes(runtimes::Args),
    Init(init::Args),
    /// Print the JSON Schema of a file format
    #[command(after_help = "Example:\n  loopdiff schema case > case.schema.json")]
    Schema {
        /// The format
        kind: schema::Kind,
    },
    /// Print a completion script for a shell
    #[command(
        after_help = "Example:\n  loopdiff completions bash > ~/.local/share/bash-completion/completions/loopdiff"
    )]
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
}

/// How a command that could do its job ends. An error ends with 2.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Exit {
    Fine,
    Finding,
    /// With the code of the program that it ran.
    Passed(u8),
}

impl Exit {
    fn fine_if(passed: bool) -> Self {
        if passed { Self::Fine } else { Self::Finding }
    }
}

/// Runs the command that the process was started with.
pub fn main() -> ExitCode {
    let cli = Cli::parse();
    terminal::set_up(cli.color);
    match execute(cli) {
        Ok(Exit::Fine) => ExitCode::SUCCESS,
        Ok(Exit::Finding) => ExitCode::FAILURE,
        Ok(Exit::Passed(code)) => ExitCode::from(code),
        Err(error) => {
            terminal::error(error);
            ExitCode::from(2)
        }
    }
}

fn execute(cli: Cli) -> miette::Result<Exit> {
    let context = || Context::find(cli.root.as_deref());
    match cli.command {
        Command::Run(args) => run::execute(args, &context()?),
        Command::Check(args) => check::execute(args, &context()?),
        Command::Bless(args) => bless::execute(args, &context()?),
        Command::Add(args) => add::execute(args, &context()?),
        Command::Explain(args) => explain::execute(args, &context()?),
        Command::Explore(args) => explore::execute(args, &context()?),
        Command::Replay(args) => replay::execute(args, &context()?),
        Command::Force(args) => force::execute(args, &context()?),
        Command::Report(args) => report::execute(args, &context()?),
        Command::Fuzz(args) => fuzz::execute(args, &context()?),
        Command::Shrink(args) => shrink::execute(args, &context()?),
        Command::Bisect(args) => bisect::execute(args, &context()?),
        Command::Runtimes(args) => runtimes::execute(args, &context()?),
        Command::Init(_) => init::execute(&cli.root.unwrap_or_default()),
        Command::Schema { kind } => {
            terminal::print_data(|out| json::write(&schema::of(kind), out)).map(|()| Exit::Fine)
        }
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "loopdiff", &mut script);
            terminal::print_data(|out| out.write_all(&script)).map(|()| Exit::Fine)
        }
    }
}
