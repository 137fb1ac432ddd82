//! A result folder: writing it, and opening it again.

use std::fs::File;
use std::io::{BufReader, Write};
use std::path::Path;

use anyhow::{Context, Result, ensure};
use sensedrift_analysis::measures::Measure;
use sensedrift_corpus::{Sample, UsesWriter, Word};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::{Comparison, FORMAT, Run, Sense, WordResult};
use crate::Output;

pub const RESULT_FILES: [&str; 5] = [
    "scores.tsv",
    "report.html",
    "senses.tsv",
    "result.json",
    "run.json",
];

pub(crate) const COLUMNS: [&str; 13] = [
    "word",
    "old",
    "new",
    "n_old",
    "n_new",
    "score",
    "score_low",
    "score_high",
    "changed",
    "p",
    "q",
    "apd",
    "note",
];

/// Cells as they stand in `scores.tsv`.
pub struct Table {
    pub header: Vec<String>,
    pub rows: Vec<Vec<String>>,
}

/// The contents of `result.json`.
#[derive(Serialize, Deserialize)]
struct Details<S, W> {
    sample: S,
    words: W,
}

impl Comparison {
    pub fn scores(&self) -> Table {
        let mut header: Vec<String> = COLUMNS.map(String::from).into();
        let mut extra: Vec<Measure> = Vec::new();
        for &measure in &self.run.settings.measure {
            if !header.contains(&measure.column()) {
                header.push(measure.column());
                extra.push(measure);
            }
        }
        let decimal = |value: f64| format!("{value:.6}");
        let cells = |row: super::Ranked| {
            let mut cells: Vec<String> = [row.name, row.periods[0], row.periods[1]]
                .map(String::from)
                .into();
            cells.extend(row.result.uses.map(|count| count.to_string()));
            let figures = row.result.figures.as_ref();
            cells.extend(figures.map_or_else(Default::default, |f| {
                let changed = u8::from(f.changed).to_string();
                [
                    decimal(f.score),
                    decimal(f.score_low),
                    decimal(f.score_high),
                    changed,
                    decimal(f.p.max(1e-6)),
                    decimal(f.q.max(1e-6)),
                    decimal(f.apd),
                ]
            }));
            cells.push(self.note(&row));
            cells.extend(extra.iter().map(|measure| {
                match figures.and_then(|f| f.measures.get(&measure.column())) {
                    Some(value) if measure.is_binary() => value.to_string(),
                    value => value.copied().map(decimal).unwrap_or_default(),
                }
            }));
            cells
        };
        Table {
            header,
            rows: self.ranking().into_iter().map(cells).collect(),
        }
    }

    /// Writes all of [`RESULT_FILES`], or none.
    pub fn save(&self, folder: &Path) -> Result<()> {
        let output = Output::begin(folder, "compare")?;
        output.write("scores.tsv", |file| {
            let Table { header, rows } = self.scores();
            for row in std::iter::once(header).chain(rows) {
                let cells: Vec<_> = row
                    .iter()
                    .map(|cell| cell.replace(char::is_control, " "))
                    .collect();
                writeln!(file, "{}", cells.join("\t"))?;
            }
            Ok(())
        })?;
        output.write("senses.tsv", |file| {
            let mut writer = UsesWriter::new(file, &["sense"])?;
            for (word, result) in self.sample.words.iter().zip(&self.words) {
                for (word_use, found) in word.uses.iter().zip(&result.uses) {
                    let sense = found.map(|found| (found.sense + 1).to_string());
                    writer.write(&self.sample, word, word_use, &[&sense.unwrap_or_default()])?;
                }
            }
            Ok(())
        })?;
        let details = Details {
            sample: &self.sample,
            words: &self.words,
        };
        output.write("result.json", |file| {
            Ok(serde_json::to_writer(file, &details)?)
        })?;
        output.write_text("report.html", &self.report_html())?;
        output.write_json("run.json", &self.run)?;
        output.commit()
    }

    /// Opens a folder that [`save`](Self::save) wrote.
    pub fn load(folder: &Path) -> Result<Self> {
        #[derive(Deserialize)]
        struct Version {
            format_version: u32,
            method: Option<String>,
        }
        let Version {
            format_version,
            method,
        } = read_json(folder, "run.json")?;
        ensure!(
            method.is_none(),
            "{} holds the scores of a type-based --method, which has no uses or senses",
            folder.display()
        );
        ensure!(
            format_version <= FORMAT,
            "{} was written by a later version of sensedrift",
            folder.display()
        );
        let run: Run = read_json(folder, "run.json")?;
        let Details::<Sample, Vec<WordResult>> { sample, words } =
            read_json(folder, "result.json")?;
        let comparison = Self { run, sample, words };
        ensure!(
            comparison.is_consistent(),
            "run.json and result.json in {} are damaged, or not from the same run",
            folder.display()
        );
        Ok(comparison)
    }

    fn is_consistent(&self) -> bool {
        let Self { run, sample, words } = self;
        let periods = sample.periods.len();
        let holds = |(result, word): (&WordResult, &Word)| {
            let changes = result
                .pairs
                .iter()
                .flat_map(|pair| pair.gained.iter().chain(&pair.lost).copied());
            let mut senses = result
                .uses
                .iter()
                .flatten()
                .map(|found| found.sense as usize)
                .chain(changes);
            let is_whole = |sense: &Sense| {
                sense.counts.len() == periods
                    && sense.typical.iter().all(|&index| index < word.uses.len())
            };
            (result.pairs.len(), result.uses.len()) == (run.pairs.len(), word.uses.len())
                && senses.all(|sense| sense < result.senses.len())
                && result.senses.iter().all(is_whole)
                && result
                    .largest_shift
                    .is_none_or(|pair| pair < run.pairs.len())
        };
        sample.is_consistent()
            && (&run.periods, words.len()) == (&sample.periods, sample.words.len())
            && run
                .pairs
                .iter()
                .flat_map(|pair| pair.periods)
                .all(|period| period < periods)
            && words.iter().zip(&sample.words).all(holds)
    }
}

fn read_json<T: DeserializeOwned>(folder: &Path, name: &str) -> Result<T> {
    let path = folder.join(name);
    let file = File::open(&path).with_context(|| {
        format!(
            "{} holds no result of compare: cannot open {name}",
            folder.display()
        )
    })?;
    serde_json::from_reader(BufReader::with_capacity(1 << 16, file))
        .with_context(|| format!("{} is damaged", path.display()))
}
