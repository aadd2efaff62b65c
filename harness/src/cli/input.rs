//! Programs that are named on the command line.

use crate::case::Case;
use crate::file::{self, BadFile, BadFiles, Text};
use crate::program::SourceKind;
use rayon::prelude::*;
use std::io;
use std::path::{Path, PathBuf};

/// One program: a file, standard input or `-e`.
#[derive(Clone, Debug, clap::Args)]
pub struct OneProgram {
    /// A .js, .cjs, .mjs or .yaml file, or - for standard input
    #[arg(required_unless_present = "eval", conflicts_with = "eval")]
    file: Option<PathBuf>,
    #[command(flatten)]
    inline: Inline,
}

/// Any number of programs.
#[derive(Clone, Debug, clap::Args)]
pub struct Programs {
    /// .js, .cjs, .mjs or .yaml files, or - for standard input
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
    /// Run scripts as ES modules, whatever their file's ending
    #[arg(long)]
    module: bool,
}

impl OneProgram {
    pub fn load(&self) -> Result<Case, BadFile> {
        self.inline.evaluated().unwrap_or_else(|| {
            load(self.file.as_deref().unwrap_or("-".as_ref()), self.inline.module)
        })
    }
}

impl Programs {
    pub fn load(&self) -> Result<Vec<Case>, BadFiles> {
        let load = |path: &PathBuf| load(path, self.inline.module);
        let cases: Vec<_> = self.files.par_iter().map(load).collect();
        BadFiles::gather(cases.into_iter().chain(self.inline.evaluated()))
    }
}

impl Inline {
    fn evaluated(&self) -> Option<Result<Case, BadFile>> {
        let text = Text::read_from("[eval]".as_ref(), self.eval.as_ref()?.as_bytes());
        Some(text.map(|text| script(text, self.module)))
    }
}

/// Reads a FILE argument.
pub fn load(path: &Path, as_module: bool) -> Result<Case, BadFile> {
    let text = if path == "-" {
        Text::read_from("[stdin]".as_ref(), io::stdin())?
    } else {
        Text::read(path)?
    };
    if file::is_yaml(path) { Case::from_yaml(text) } else { Ok(script(text, as_module)) }
}

fn script(text: Text, as_module: bool) -> Case {
    let is_module = as_module || file::has_ending(text.path, "mjs");
    Case::from_script(text, SourceKind::module_if(is_module))
}
