//! A result folder: writing it, and opening it again.

use std::fs::File;
use std::io::BufReader;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use sensedrift_analysis::findings::{Contrast, Mover, Sense, WordResult};
use sensedrift_corpus::{Sample, Word};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::comparison::Comparison;
use super::format_1;
use super::run::{FORMAT, Run};
use super::word_vectors::WordVectorFiles;
use crate::output::{self, Output};

pub const RESULT_FILES: [&str; 11] = [
    "inventory.tsv",
    "contexts.tsv",
    "groups.tsv",
    "left_out.tsv",
    "words.tsv",
    "shares.tsv",
    "scores.tsv",
    "report.html",
    "senses.tsv",
    "result.json",
    "run.json",
];

/// The contents of `result.json`.
#[derive(Serialize, Deserialize)]
struct Details<S, W> {
    sample: S,
    words: W,
}

impl Comparison {
    /// Claims `folder` for a result, so that a long run cannot be wasted.
    pub fn output(folder: &Path) -> Result<Output> {
        Output::begin(folder, "compare", &RESULT_FILES)
    }

    /// Writes all its files, or none.
    pub fn save(&self, output: Output, report: Option<String>) -> Result<()> {
        for name in self.table_names() {
            let file = format!("{name}.tsv");
            match name {
                // It is large, so it goes straight to its file.
                "senses" => output.write(&file, |file| Ok(self.write_uses(file)?))?,
                _ => output.write_text(&file, &self.table(name).expect("it is listed").to_tsv())?,
            }
        }
        self.vectors
            .iter()
            .try_for_each(|vectors| vectors.write(&output, &self.run.periods))?;
        let details = Details {
            sample: &self.sample,
            words: &self.words,
        };
        output.write("result.json", |file| {
            Ok(serde_json::to_writer(file, &details)?)
        })?;
        report
            .iter()
            .try_for_each(|report| output.write_text("report.html", report))?;
        output.write_json("run.json", &self.run)?;
        output.commit()
    }

    /// Opens a folder that this or an earlier release saved.
    pub fn load(folder: &Path) -> Result<Self> {
        #[derive(Deserialize)]
        struct Version {
            format_version: u32,
        }
        output::recover(folder)?;
        let Version { format_version } = read_json(folder, "run.json")?;
        ensure!(
            format_version <= FORMAT,
            "{} was written by a later version of sensedrift",
            folder.display()
        );
        let mut run: Run = read_json(folder, "run.json")?;
        let (sample, words) = match (format_version, run.method) {
            (1, Some(method)) => {
                format_1::type_based(folder, &mut run, method, read_json(folder, "run.json")?)?
            }
            _ => read_json(folder, "result.json")
                .map(|Details::<Sample, _> { sample, words }| (sample, words))?,
        };
        run.format_version = FORMAT;
        let vectors = WordVectorFiles::saved_in(folder, &run);
        let mut comparison = Self {
            run,
            sample,
            words,
            vectors,
        };
        let damaged = || {
            format!(
                "run.json and result.json in {} are damaged, or not from the same run",
                folder.display()
            )
        };
        ensure!(comparison.has_sound_uses(), damaged());
        comparison.number_unnamed_senses();
        if format_version == 1 {
            format_1::complete(&mut comparison);
        }
        ensure!(comparison.has_sound_verdicts(), damaged());
        Ok(comparison)
    }

    /// Senses that were stored without names went by their numbers.
    fn number_unnamed_senses(&mut self) {
        for word in &mut self.words {
            for (number, sense) in (1..).zip(&mut word.senses) {
                if sense.name.is_empty() {
                    sense.name = format!("{number}");
                }
            }
        }
    }

    fn has_sound_uses(&self) -> bool {
        let Self {
            run, sample, words, ..
        } = self;
        let holds = |(result, word): (&WordResult, &Word)| {
            let is_whole = |sense: &Sense| {
                sense.counts.len() == sample.periods.len()
                    && sense
                        .typical
                        .iter()
                        .chain(&sense.first)
                        .all(|&index| index < word.uses.len())
                    && sense.groups.len() == word.group_counts.len()
                    && sense.groups.iter().all(|own| {
                        [own.counts.len(), own.shares.len()] == [sample.periods.len(); 2]
                    })
            };
            result.uses.len() == word.uses.len()
                && result
                    .uses
                    .iter()
                    .flatten()
                    .all(|found| (found.sense as usize) < result.senses.len())
                && result.senses.iter().all(is_whole)
        };
        sample.is_consistent()
            && (&run.periods, words.len()) == (&sample.periods, sample.words.len())
            && words.iter().zip(&sample.words).all(holds)
    }

    fn has_sound_verdicts(&self) -> bool {
        let is_period = |period: &usize| *period < self.run.periods.len();
        let holds = |result: &WordResult| {
            let is_sound = |contrast: &Contrast| {
                contrast
                    .sides
                    .iter()
                    .all(|side| !side.is_empty() && side.iter().all(is_period))
                    && (contrast.gained.iter().chain(&contrast.lost))
                        .all(|&sense| sense < result.senses.len())
            };
            let overall = (!self.run.senses_only).then_some(&result.overall);
            let groups = result.groups.iter().map(|verdict| &verdict.overall);
            let is_whole = |mover: &Mover| {
                mover.counts.len() == self.run.periods.len()
                    && (mover.sense as usize) < result.senses.len()
            };
            result
                .pairs
                .iter()
                .chain(overall)
                .chain(groups)
                .all(is_sound)
                && result.groups.len() <= self.sample.groups.len()
                && result.context.iter().all(|shift| {
                    shift.rose.iter().chain(&shift.fell).all(is_whole)
                        && shift.sides.iter().flatten().all(is_period)
                })
                && result
                    .senses
                    .iter()
                    .all(|sense| sense.shares.len() == sense.counts.len())
                && result
                    .appeared
                    .iter()
                    .chain(&result.vanished)
                    .all(|event| is_period(&event.period))
        };
        self.run.pairs.is_empty() == self.run.senses_only
            && self
                .run
                .pairs
                .iter()
                .flat_map(|pair| &pair.periods)
                .all(is_period)
            && self.words.iter().all(holds)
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
