//! A suite in a temporary folder.

use loopdiff::internals::output::Product;
use serde_json::Value;
use std::collections::BTreeMap;
use std::ffi::OsString;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::{fs, process};
use tempfile::TempDir;

pub const BINARY: &str = env!("CARGO_BIN_EXE_loopdiff");
pub const REFERENCES: &str = "ref:node10,ref:node20,ref:chrome";

/// Has no race. Node 10 prints `then, resumed`; Node 20 and Chrome print `resumed, then`.
pub const AWAIT: &str = "(async () => { await Promise.resolve(); console.log('resumed'); })();
Promise.resolve().then(() => console.log('then'));
";

/// Prints `timeout` and `immediate` in either order on Node.
pub const RACE: &str = "setTimeout(() => console.log('timeout'), 0);
setImmediate(() => console.log('immediate'));
";

/// The YAML of a case with this code and these further keys.
pub fn case(code: &str, more: &str) -> String {
    let block: String = code.lines().map(|line| format!("  {line}\n")).collect();
    format!("title: A case\ncode: |\n{block}{more}")
}

pub fn checkout() -> &'static Path {
    env!("CARGO_MANIFEST_DIR").as_ref()
}

pub fn node(major: u32) -> PathBuf {
    loopdiff::internals::runtime::open(Product::node(major)).unwrap().info().path.clone()
}

pub struct Sandbox {
    folder: TempDir,
    variables: BTreeMap<String, OsString>,
}

impl Sandbox {
    pub fn new() -> Self {
        Self { folder: TempDir::new().unwrap(), variables: BTreeMap::new() }
    }

    /// A folder with one file.
    pub fn with(name: &str, content: &str) -> Self {
        let sandbox = Self::new();
        sandbox.write(name, content);
        sandbox
    }

    /// A suite whose one case, `cases/t/a.yaml`, is blessed from the references.
    pub fn blessed(code: &str, more: &str) -> Self {
        let sandbox = Self::new();
        sandbox.write("cases/t/a.yaml", case(code, more));
        sandbox.run(&format!("bless --on {REFERENCES}")).exits(0);
        sandbox
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) -> &Self {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), content).unwrap();
        self
    }

    pub fn write_script(&self, name: &str, script: &str) {
        self.write(name, format!("#!/bin/sh\n{script}\n"));
        fs::set_permissions(self.path(name), fs::Permissions::from_mode(0o755)).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn edit(&self, name: &str, old: &str, new: &str) {
        let text = self.read(name);
        assert!(text.contains(old), "{name} lacks {old:?}:\n{text}");
        self.write(name, text.replace(old, new));
    }

    /// Every file and its contents.
    pub fn files(&self) -> BTreeMap<PathBuf, Vec<u8>> {
        let entries = walkdir::WalkDir::new(self.folder.path()).into_iter().map(Result::unwrap);
        let files = entries.filter(|entry| entry.file_type().is_file());
        files.map(|file| (file.path().to_owned(), fs::read(file.path()).unwrap())).collect()
    }

    pub fn set(&mut self, variable: &str, value: impl Into<OsString>) {
        self.variables.insert(variable.into(), value.into());
    }

    /// Makes a shell script stand in for a Node. What the script leaves alone goes to the real one.
    pub fn wrap_node(&mut self, major: u32, script: &str) {
        let (name, real) = (format!("bin/node{major}"), node(major));
        self.write_script(&name, &format!("{script}\nexec '{}' \"$@\"", real.display()));
        self.set(&format!("LOOPDIFF_NODE{major}"), self.path(&name));
    }

    /// Runs loopdiff with arguments that are split as a shell splits them.
    pub fn run(&self, arguments: &str) -> Ran {
        Ran::of(self.command(BINARY).args(shlex::split(arguments).unwrap()))
    }

    /// Runs a shell script in which `loopdiff` is the binary under test.
    pub fn shell(&self, script: &str) -> Ran {
        let script = format!("loopdiff() {{ \"$0\" \"$@\"; }}\n{script}");
        Ran::of(self.command("sh").args(["-c", &script, BINARY]))
    }

    fn command(&self, program: &str) -> process::Command {
        let mut command = process::Command::new(program);
        command.env_remove("CLICOLOR_FORCE").env_remove("NO_COLOR");
        command.current_dir(self.folder.path()).envs(&self.variables);
        command
    }
}

/// A finished command.
#[derive(Debug)]
pub struct Ran {
    pub code: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Ran {
    pub fn of(command: &mut process::Command) -> Self {
        let output = command.output().unwrap();
        let [stdout, stderr] =
            [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Self { code: output.status.code(), stdout, stderr }
    }

    fn text(&self) -> String {
        format!("{}{}", self.stdout, self.stderr)
    }

    #[track_caller]
    pub fn exits(self, code: i32) -> Self {
        assert_eq!(self.code, Some(code), "{}", self.text());
        self
    }

    #[track_caller]
    pub fn says(self, phrase: &str) -> Self {
        assert!(self.text().contains(phrase), "no {phrase:?} in:\n{}", self.text());
        self
    }

    #[track_caller]
    pub fn never_says(self, phrase: &str) -> Self {
        assert!(!self.text().contains(phrase), "{phrase:?} in:\n{}", self.text());
        self
    }

    #[track_caller]
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.stdout)
            .unwrap_or_else(|error| panic!("{error}:\n{}", self.text()))
    }

    /// The first case of JSON results.
    #[track_caller]
    pub fn first_case(&self) -> Value {
        self.json()["cases"][0].take()
    }
}
