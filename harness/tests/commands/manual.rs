//! The commands and YAML in the manual and in `--help` work, and the published schemas are current.

use crate::sandbox::{AWAIT, RACE, REFERENCES, Sandbox, case, checkout};
use clap::{CommandFactory, Parser};
use loopdiff::internals::case::Case;
use loopdiff::internals::cli::Cli;
use loopdiff::internals::expected::Expected;
use loopdiff::internals::file::Text;
use loopdiff::internals::settings::Settings;
use pulldown_cmark::{CodeBlockKind, Event, Tag};
use regex::Regex;
use std::fs;
use std::path::PathBuf;
use walkdir::WalkDir;

/// The page, language and text of every fenced block.
fn blocks() -> Vec<(PathBuf, String, String)> {
    let pages =
        fs::read_dir(checkout().join("docs")).unwrap().chain(fs::read_dir(checkout()).unwrap());
    let pages = pages
        .map(|entry| entry.unwrap().path())
        .filter(|path| path.extension().is_some_and(|e| e == "md"));
    let mut blocks = Vec::new();
    for page in pages {
        let markdown = fs::read_to_string(&page).unwrap();
        let events: Vec<_> =
            pulldown_cmark::TextMergeStream::new(pulldown_cmark::Parser::new(&markdown)).collect();
        for pair in events.windows(2) {
            if let [
                Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(language))),
                Event::Text(text),
            ] = pair
            {
                blocks.push((page.clone(), language.to_string(), text.to_string()));
            }
        }
    }
    blocks
}

fn yaml_with(phrase: &str) -> String {
    let found = blocks()
        .into_iter()
        .find(|(_, language, text)| language == "yaml" && text.contains(phrase));
    found.unwrap_or_else(|| panic!("no YAML with {phrase:?}")).2
}

/// Parses every `loopdiff` command in the text, and says how many there were.
fn parse_commands(text: &str) -> usize {
    let text = text.replace("\\\n", " ");
    let lines =
        text.lines().map(|line| line.trim().trim_start_matches("$ ").trim_start_matches("- run: "));
    let parse = |line: &str| {
        let line = line.replace("${{ matrix.shard }}", "1");
        let words = shlex::split(&line).unwrap_or_else(|| panic!("{line}: bad quoting"));
        let own = words.into_iter().take_while(|word| !word.starts_with(['>', '<', '|', '&']));
        if let Some(error) = Cli::try_parse_from(own).err().filter(clap::Error::use_stderr) {
            panic!("{line}\n{error}");
        }
    };
    lines.filter(|line| line.starts_with("loopdiff ")).map(parse).count()
}

#[test]
fn every_documented_command_parses() {
    let scripts = blocks()
        .into_iter()
        .filter(|(_, language, _)| ["sh", "console", "yaml"].contains(&language.as_str()));
    assert!(scripts.map(|(_, _, text)| parse_commands(&text)).sum::<usize>() >= 20);
}

/// Words by which a command needs more than the default runtimes, a project of its own, or minutes. It is only parsed.
const BEYOND_A_QUICK_TEST: [&str; 8] =
    ["node22", "after.json", "--builtin", "fuzz", "install", "bisect", "npm test", "replay"];

#[test]
fn documented_commands_do_their_job() {
    let is_quick = |text: &&str| !BEYOND_A_QUICK_TEST.iter().any(|word| text.contains(word));
    let mut ran = 0;
    for (page, language, script) in blocks() {
        if language != "sh" || !script.starts_with("loopdiff ") {
            continue;
        }
        let suite = with_timers_batching();
        suite
            .write("cases/t/other.yaml", case(AWAIT, ""))
            .run(&format!("bless --on {REFERENCES}"))
            .exits(0);
        suite.write("script.js", "setTimeout(() => console.log('once'));").write("race.js", RACE);
        suite.write("output.txt", "once");
        for line in script.lines().filter(is_quick) {
            let result = suite.shell(line);
            assert_eq!(result.code, Some(0), "{}: {line}\n{result:?}", page.display());
            ran += 1;
        }
    }
    assert!(ran >= 15, "only {ran} commands ran");
}

fn with_timers_batching() -> Sandbox {
    let (suite, path) = (Sandbox::new(), "cases/timers/timers-batching.yaml");
    suite.write(path, fs::read(checkout().join(path)).unwrap());
    suite
}

#[test]
fn the_readme_shows_what_its_example_prints() {
    let (_, _, example) = blocks()
        .into_iter()
        .find(|(page, language, _)| page.ends_with("README.md") && language == "console")
        .unwrap();
    let (command, shown) = example.trim_start_matches("$ ").split_once('\n').unwrap();
    // Which way a race went differs from run to run, and moves the columns.
    let counts = Regex::new(r"\((seen on|node20) .*\)|\s").unwrap();
    let printed = with_timers_batching().shell(command).exits(0).stdout;
    assert!(
        counts.replace_all(&printed, "").starts_with(&*counts.replace_all(shown, "")),
        "{printed}"
    );
}

#[test]
fn modules_import_only_those_that_the_manual_lists_before_them() {
    let page = fs::read_to_string(checkout().join("docs/architecture.md")).unwrap();
    let rows = page.split("\n\n").find(|part| part.starts_with("| Module")).unwrap().lines();
    let first_cells = rows.filter_map(|row| row.split('|').nth(1));
    let order: Vec<_> = first_cells.flat_map(|cell| cell.split('`').skip(1).step_by(2)).collect();
    let source = checkout().join("harness/src");
    for file in WalkDir::new(&source).into_iter().map(|entry| entry.unwrap().into_path()) {
        let top = file.strip_prefix(&source).unwrap().with_extension("");
        let Some(module) =
            top.iter().next().filter(|name| file.is_file() && *name != "lib" && *name != "main")
        else {
            continue;
        };
        let place = order.iter().position(|listed| module == *listed);
        let later = &order[place.unwrap_or_else(|| panic!("{module:?} is not listed")) + 1..];
        let upward =
            Regex::new(&format!(r"crate::(\{{[^;]*)?\b({})\b(?:::|[;,}}])", later.join("|")))
                .unwrap();
        let text = fs::read_to_string(&file).unwrap();
        assert_eq!(upward.find(&text).map(|import| import.as_str()), None, "{}", file.display());
    }
}

#[test]
fn data_modules_know_no_reference_and_reports_no_command() {
    for (module, others) in [
        ("runtime", "reference"),
        ("case", "reference"),
        ("expected", "reference"),
        ("report", "suite|explain|bisect|survey|force|fuzz"),
    ] {
        let import =
            Regex::new(&format!(r"crate::(\{{[^;]*)?\b({others})\b(?:::|[;,}}])")).unwrap();
        let entries = WalkDir::new(checkout().join("harness/src").join(module)).into_iter();
        for file in entries.map(|entry| entry.unwrap().into_path()).filter(|it| it.is_file()) {
            assert!(!import.is_match(&fs::read_to_string(&file).unwrap()), "{}", file.display());
        }
    }
}

#[test]
fn every_command_has_examples_that_parse_and_a_place_in_the_manual() {
    let manual = fs::read_to_string(checkout().join("docs/commands.md")).unwrap();
    let cli = Cli::command();
    for command in cli.get_subcommands().chain([&cli]) {
        let examples = command.get_after_help().map(ToString::to_string).unwrap_or_default();
        assert!(parse_commands(&examples) > 0, "{command} has no example");
        assert!(
            command.get_name() == "loopdiff" || manual.contains(&format!("`{command}")),
            "{command} is not in the manual"
        );
    }
}

#[test]
fn every_documented_file_reads() {
    for (page, _, yaml) in blocks().into_iter().filter(|(_, language, _)| language == "yaml") {
        let text = Text::read_from(&page, yaml.as_bytes()).unwrap();
        let has = |key: &str| yaml.lines().any(|line| line.starts_with(key));
        if has("title:") || has("code:") {
            Case::from_yaml(text).unwrap();
        } else if has("program:") {
            Expected::from_yaml(text).unwrap();
        } else if !has("jobs:") && (has("runtimes:") || has("on:")) {
            Settings::from_yaml(text, checkout()).unwrap();
        } else {
            serde_yaml::from_str::<serde_yaml::Value>(&yaml).unwrap();
        }
    }
}

#[test]
fn the_documented_case_passes_against_the_documented_expected_file() {
    let suite = Sandbox::new();
    suite.write("cases/t/a.yaml", yaml_with("title: A tick and a promise"));
    suite.write("expected/t/a.yaml", yaml_with("program: "));
    suite.run("check").exits(0);
}

#[test]
fn the_documented_runtime_is_scored_on_the_built_in_corpus() {
    let mut suite = Sandbox::new();
    let node = crate::sandbox::node(20);
    let path = std::env::var("PATH").unwrap();
    suite.set("PATH", format!("{}:{path}", node.parent().unwrap().display()));
    suite.write("loopdiff.yaml", yaml_with("jitless:"));
    suite.run("check --builtin await-versus-then-quiz --on jitless").exits(0).says("1/1 (100%)");
}

#[test]
fn the_published_schemas_are_those_of_the_code() {
    for kind in ["case", "settings", "results"] {
        let path = format!("docs/schemas/{kind}.schema.json");
        let generated = Sandbox::new().run(&format!("schema {kind}")).exits(0).stdout;
        let published = fs::read_to_string(checkout().join(&path)).unwrap();
        assert!(generated == published, "run `loopdiff schema {kind} > {path}`");
    }
}

#[test]
fn bash_completes_commands() {
    let script = "source done.bash; COMP_WORDS=(loopdiff ble); COMP_CWORD=1; _loopdiff loopdiff ble loopdiff; echo ${COMPREPLY[@]}";
    let ran = Sandbox::new()
        .shell(&format!("loopdiff completions bash > done.bash && bash -c '{script}'"));
    assert_eq!(ran.exits(0).stdout, "bless\n");
}
