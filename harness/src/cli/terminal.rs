//! Standard output, standard error, colour and the progress bar.

use crate::report::text::layout::{YELLOW, paint};
use crate::report::text::{Printer, View};
use crate::report::{self, Format, json};
use crate::results::Results;
use crate::suite::Progress;
use crate::text::{joined, visible};
use anstream::AutoStream;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use miette::{MietteHandlerOpts, Result, miette};
use serde::Serialize;
use std::io::{self, BufWriter, IsTerminal, Write};

pub fn set_up(colour: clap::ColorChoice) {
    match colour {
        clap::ColorChoice::Auto => anstream::ColorChoice::Auto,
        clap::ColorChoice::Always => anstream::ColorChoice::Always,
        clap::ColorChoice::Never => anstream::ColorChoice::Never,
    }
    .write_global();
    // Unwrapped, so that a path or a command can be copied whole.
    let handler = |_: &_| -> Box<dyn miette::ReportHandler> {
        let coloured = AutoStream::choice(&io::stderr()) != anstream::ColorChoice::Never;
        let options = MietteHandlerOpts::new().force_graphical(true).color(coloured).unicode(true);
        Box::new(options.wrap_lines(false).context_lines(0).build())
    };
    miette::set_hook(Box::new(handler)).expect("the hook is set once");
}

/// Prints an error. Those that point into a file have already made their text visible.
pub fn error(mut error: miette::Report) {
    if let Some(plain) = error.downcast_mut::<miette::MietteDiagnostic>() {
        plain.message = joined(plain.message.lines().map(visible), "\n");
    }
    anstream::eprintln!("{error:?}");
}

/// A remark on standard error.
pub fn note(message: impl ToString) {
    anstream::eprintln!("{} {}", paint(YELLOW, "note:"), visible(&message.to_string()));
}

/// Writes to standard output just as it is.
pub fn print_data(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
    print_to(io::stdout().lock(), write)
}

/// Writes styled text to standard output.
pub fn print_text(verbose: bool, write: impl FnOnce(&mut Printer) -> io::Result<()>) -> Result<()> {
    let width =
        terminal_size::terminal_size_of(io::stdout()).map(|(width, _)| usize::from(width.0));
    let view = View { width: width.unwrap_or(View::default().width), verbose };
    print_to(anstream::stdout().lock(), |out| write(&mut Printer { out, view }))
}

fn print_to(
    stream: impl Write,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> Result<()> {
    let mut out = BufWriter::new(stream);
    match write(&mut out).and_then(|()| out.flush()) {
        // A reader that has seen enough, as `head` has, is no failure.
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err(miette!("cannot write the output: {error}"))
        }
        _ => Ok(()),
    }
}

/// The options of a command that prints [`Results`].
#[derive(Clone, Copy, Debug, clap::Args)]
#[command(next_help_heading = "Output")]
pub struct OutputArgs {
    /// What to print
    #[arg(long, value_enum, default_value = "text")]
    pub format: Format,
    /// Show every case, output and line
    #[arg(long, short)]
    pub verbose: bool,
    /// Put the reference's traces into the JSON
    #[arg(long)]
    traces: bool,
}

impl OutputArgs {
    /// Whether the results need traces.
    pub fn wants_traces(&self) -> bool {
        self.traces || self.format.shows_traces()
    }

    pub fn print(&self, results: &Results) -> Result<()> {
        match self.format {
            Format::Text => print_text(self.verbose, |printer| printer.results(results)),
            format => print_data(|out| report::write(results, format, out)),
        }
    }
}

/// The `--format` of a command whose answer is not [`Results`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum TextOrJson {
    #[default]
    Text,
    Json,
}

impl TextOrJson {
    pub fn print(
        self,
        value: &impl Serialize,
        as_text: impl FnOnce(&mut Printer) -> io::Result<()>,
    ) -> Result<()> {
        match self {
            Self::Text => print_text(false, as_text),
            Self::Json => print_data(|out| json::write(value, out)),
        }
    }
}

/// A progress bar on standard error, if that is a terminal. It clears itself when it is dropped.
pub struct Bar(pub ProgressBar);

impl Bar {
    pub fn new() -> Self {
        let style = ProgressStyle::with_template("{prefix}{msg:>10} [{bar:40}] {pos}/{len}")
            .expect("the template is valid");
        Self(
            ProgressBar::no_length()
                .with_style(style.progress_chars("=> "))
                .with_finish(ProgressFinish::AndClear),
        )
    }
}

impl Progress for Bar {
    fn begin(&self, stage: &'static str, steps: usize) {
        self.0.set_position(0);
        self.0.set_length(steps as u64);
        self.0.set_message(stage);
    }

    fn step(&self) {
        self.0.inc(1);
    }
}

/// A progress bar below the results so far, which are drawn anew as real runs come in.
pub struct LiveResults {
    pub bar: Bar,
    /// Whether there are results that a person is waiting to read.
    pub is_wanted: bool,
}

impl Progress for LiveResults {
    fn begin(&self, stage: &'static str, steps: usize) {
        self.bar.begin(stage, steps);
    }

    fn step(&self) {
        self.bar.step();
    }

    fn wants_previews(&self) -> bool {
        self.is_wanted && !self.bar.0.is_hidden() && io::stdout().is_terminal()
    }

    fn preview(&self, results: &Results) {
        let Some((width, height)) = terminal_size::terminal_size_of(io::stderr()) else { return };
        let mut text = AutoStream::new(Vec::new(), AutoStream::choice(&io::stderr()));
        let mut printer =
            Printer { out: &mut text, view: View { width: width.0.into(), verbose: false } };
        results
            .cases
            .iter()
            .try_for_each(|case| printer.case(case))
            .expect("memory can be written to");
        let text = text.into_inner();
        let text = String::from_utf8_lossy(&text);
        // What scrolls off the screen could not be drawn over.
        self.bar.0.set_prefix(String::from_iter(
            text.split_inclusive('\n').take(usize::from(height.0).saturating_sub(2)),
        ));
        self.bar.0.force_draw();
    }
}
