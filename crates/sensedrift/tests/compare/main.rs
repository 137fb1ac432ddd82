//! The program as a user runs it. Most tests use a tiny random model, where meaning is no matter.

mod cache;
mod faults;
mod groups;
mod looks;
mod meaning;
mod own_senses;
mod results;
mod verdict;

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use tempfile::TempDir;

type Row = BTreeMap<String, String>;

fn repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("../..")
        .join(path)
}

/// The program, after its emulator if `scripts/test-arm` names one.
fn program() -> Vec<String> {
    let emulator = std::env::var("SENSEDRIFT_TEST_EMULATOR").into_iter();
    emulator
        .chain([env!("CARGO_BIN_EXE_sensedrift").into()])
        .collect()
}

/// A working folder with its own cache, the tiny model as `tiny`, and the invented example.
struct Desk(TempDir);

impl Desk {
    fn new() -> Self {
        let desk = Self(tempfile::tempdir().unwrap());
        desk.copy("crates/encoder/tests/fixtures/tiny-xlm-roberta", "tiny");
        desk.copy("examples/invented", "texts");
        desk
    }

    fn copy(&self, from: &str, to: &str) {
        for entry in fs::read_dir(repository(from)).unwrap().map(Result::unwrap) {
            self.write(
                &format!("{to}/{}", entry.file_name().display()),
                fs::read(entry.path()).unwrap(),
            );
        }
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), contents).unwrap();
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    fn json(&self, name: &str) -> serde_json::Value {
        serde_json::from_str(&self.read(name)).unwrap()
    }

    fn table(&self, name: &str) -> Vec<Row> {
        let text = self.read(name);
        let mut lines = text.lines().map(|line| line.split('\t').map(String::from));
        let header = lines.next().unwrap();
        lines
            .map(|cells| header.clone().zip(cells).collect())
            .collect()
    }

    /// `DATA` in an argument stands for the folder of real data.
    fn command(&self, line: &str) -> Command {
        let data = std::env::var("SENSEDRIFT_DATA").unwrap_or_default();
        let program = program();
        let mut command = Command::new(&program[0]);
        command.args(&program[1..]);
        command.args(
            line.split(' ')
                .map(|argument| argument.replace("DATA", &data)),
        );
        command
            .current_dir(self.0.path())
            .env("SENSEDRIFT_CACHE", self.path("cache"));
        command
    }

    /// All that a successful run printed.
    fn run(&self, line: &str) -> String {
        printed(&mut self.command(line), 0)
    }

    fn fail(&self, line: &str) -> String {
        printed(&mut self.command(line), 1)
    }
}

fn printed(command: &mut Command, exit_code: i32) -> String {
    let output = command.output().unwrap();
    let text = String::from_utf8([output.stderr, output.stdout].concat()).unwrap();
    assert_eq!(output.status.code(), Some(exit_code), "{text}");
    text
}

const EXAMPLE: &str = "texts/1900.txt texts/2020.txt --words mouse,cloud,bread,horse";

/// A use table from rows of word, period and a context with the target in square brackets.
fn use_table<'a>(rows: impl IntoIterator<Item = (&'a str, usize, String)>) -> String {
    let line = |(word, period, marked): (&str, usize, String)| {
        let at = |bracket| marked.chars().position(|c| c == bracket).unwrap();
        format!(
            "{word}\t{period}\t{}\t{}:{}\n",
            marked.replace(['[', ']'], ""),
            at('['),
            at(']') - 1
        )
    };
    let lines: String = rows.into_iter().map(line).collect();
    format!("lemma\tgrouping\tcontext\tindexes_target_token\n{lines}")
}

/// Distinct contexts of `bank`, in two periods.
fn many_uses(count: usize) -> String {
    let letters = |index: usize| -> String {
        index
            .to_string()
            .bytes()
            .map(|digit| char::from(digit + 49))
            .collect()
    };
    use_table((0..count).map(|index| {
        (
            "bank",
            1 + index % 2,
            format!(
                "the old {} [bank] and another {} river",
                letters(index),
                letters(index % 7)
            ),
        )
    }))
}

fn number(row: &Row, column: &str) -> f64 {
    row[column].parse().unwrap()
}
