//! Programs that are named on the command line.

use crate::case::{Case, article};
use crate::file::{self, BadFile, BadFiles, Text};
use crate::program::{Entry, Mask, SourceKind};
use crate::results::{Problem, Results};
use crate::text::counted;
use rayon::prelude::*;
use std::io;
use std::path::{Path, PathBuf};

/// One program: a file, standard input or `-e`.
#[derive(Clone, Debug, clap::Args)]
pub struct OneProgram {
    /// JavaScript, TypeScript, a .yaml case, a .md article with one program, or - for standard input
    #[arg(required_unless_present = "eval", conflicts_with = "eval")]
    file: Option<PathBuf>,
    #[command(flatten)]
    inline: Inline,
}

/// Any number of programs.
#[derive(Clone, Debug, clap::Args)]
pub struct Programs {
    /// JavaScript, TypeScript, .yaml cases, .md articles, or - for standard input
    #[arg(value_name = "FILE", required_unless_present = "eval")]
    files: Vec<PathBuf>,
    #[command(flatten)]
    inline: Inline,
}

#[derive(Clone, Debug, clap::Args)]
struct Inline {
    /// The program itself, in place of a file
    #[arg(short, long, value_name = "CODE", allow_hyphen_values = true)]
    eval: Option<String>,
    #[command(flatten)]
    reading: Reading,
}

/// How to take a program.
#[derive(Clone, Debug, Default, clap::Args)]
pub struct Reading {
    /// Run scripts as ES modules, whatever their file's ending
    #[arg(long)]
    module: bool,
    /// Print # in place of what this matches; may be given several times
    #[arg(long, value_name = "REGEX")]
    mask: Vec<Mask>,
    /// The program is meant not to parse
    #[arg(long)]
    syntax_error: bool,
    /// The program is meant not to load, as when a module is missing
    #[arg(long)]
    load_error: bool,
}

impl OneProgram {
    pub fn load(&self) -> Result<Case, BadFile> {
        let path = self.file.as_deref().unwrap_or("-".as_ref());
        let mut cases =
            self.inline.evaluated().unwrap_or_else(|| self.inline.reading.load(path))?;
        cases.retain(|case| !case.hosts.is_empty());
        <[Case; 1]>::try_from(cases).map(|[only]| only).map_err(|cases| {
            let message =
                format!("this command takes one program, and the article has {}", cases.len());
            BadFile::new(path, message).help("make cases of them with `loopdiff add`")
        })
    }
}

impl Programs {
    pub fn load(&self) -> Result<Vec<Case>, BadFiles> {
        let load = |path: &PathBuf| self.inline.reading.load(path);
        let cases: Vec<_> = self.files.par_iter().map(load).collect();
        Ok(BadFiles::gather(cases.into_iter().chain(self.inline.evaluated()))?.concat())
    }
}

impl Inline {
    fn evaluated(&self) -> Option<Result<Vec<Case>, BadFile>> {
        Some(self.reading.without_a_file("[eval]", self.eval.as_ref()?.as_bytes()))
    }
}

impl Reading {
    /// For a program that has been read before as that kind of source, whether it loaded or not.
    pub fn as_kind(kind: SourceKind) -> Self {
        let module = kind == SourceKind::Module;
        Self { module, syntax_error: true, load_error: true, ..Self::default() }
    }

    /// Takes code that is in no file.
    pub fn inline(&self, code: &str) -> Result<Case, BadFile> {
        Ok(self.without_a_file("[eval]", code.as_bytes())?.swap_remove(0))
    }

    /// Reads a FILE argument.
    pub fn load(&self, path: &Path) -> Result<Vec<Case>, BadFile> {
        if path == "-" {
            return self.without_a_file("[stdin]", io::stdin());
        }
        let text = Text::read(path)?;
        if file::is_yaml(path) {
            self.finish(vec![Case::from_yaml(text)?])
        } else if is_article(path) {
            self.finish(runnable(&text, article::cases(&text))?)
        } else if path.is_file() {
            self.finish(vec![Case::of(
                path,
                Entry::file(&text.content, path, self.module)?,
                "".as_ref(),
            )])
        } else {
            // A pipe, as from `<(command)`, is in no folder.
            self.without_a_file(&path.to_string_lossy(), text.content.as_bytes())
        }
    }

    fn without_a_file(&self, name: &str, reader: impl io::Read) -> Result<Vec<Case>, BadFile> {
        let (text, here) = (Text::read_from(name.as_ref(), reader)?, Path::new(""));
        let entry = Entry::inline(&text.content, here, SourceKind::module_if(self.module), false);
        self.finish(vec![Case::of(name, entry, here)])
    }

    fn finish(&self, mut cases: Vec<Case>) -> Result<Vec<Case>, BadFile> {
        for case in &mut cases {
            self.mask.iter().for_each(|mask| case.program.mask.extend(mask));
            case.syntax_error |= self.syntax_error;
            case.load_error |= self.load_error;
            if !case.is_excerpt {
                case.require_loading(|key| format!("pass --{key}"))?;
            }
        }
        Ok(cases)
    }
}

fn is_article(path: &Path) -> bool {
    ["md", "markdown", "mdx"].iter().any(|ending| file::has_ending(path, ending))
}

fn runnable(article: &Text, cases: Vec<Case>) -> Result<Vec<Case>, BadFile> {
    if cases.iter().any(|case| case.flaw.is_none()) {
        return Ok(cases);
    }
    let Some((first, flaw)) = cases.first().and_then(|case| Some((case, case.flaw.as_ref()?)))
    else {
        let bad = article.error_at(1, "the article has no block of JavaScript");
        return Err(bad.help("start each program's block with ```js"));
    };
    let (path, line) = first.place_of(flaw);
    let message =
        format!("none of {} can run; here {}", counted(cases.len(), "block"), flaw.message);
    Err(BadFile::at(&path, line, &message).help(&flaw.help))
}

/// Fails for each program that the runtimes turned out not to be able to load.
pub fn require_loaded(results: &Results) -> Result<(), BadFiles> {
    let findings = results.cases.iter().flat_map(|case| &case.findings);
    let bad = findings.filter_map(|finding| match &finding.problem {
        Problem::DidNotLoad { path, line, message } => {
            Some(Err::<(), _>(BadFile::at(path.as_ref(), *line, message).help(
                "if that is the point, pass --load-error, or add `load-error: true` to its case",
            )))
        }
        _ => None,
    });
    BadFiles::gather(bad).map(drop)
}
