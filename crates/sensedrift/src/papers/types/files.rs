//! The result folder of a type-based method.

use std::fmt::Write as _;
use std::io::Write;
use std::path::Path;

use anyhow::Result;
use rayon::prelude::*;
use sensedrift_analysis::types::Embedding;

use super::{Corpora, TypeComparison};
use crate::Output;
use crate::compare::COLUMNS;
use crate::papers::grid::{Grid, figure};

/// Rows of a word2vec file that are formatted at a time.
const ROWS_AT_ONCE: usize = 4096;

impl TypeComparison {
    /// `scores.tsv`, with the columns that these methods cannot fill left empty.
    pub fn score_table(&self) -> Grid {
        let mut grid = Grid::new("", &COLUMNS[..3], &COLUMNS[3..]);
        for row in &self.scores {
            let cell = |column: &&str| match *column {
                "n_old" => row.counts[0].to_string(),
                "n_new" => row.counts[1].to_string(),
                // Differences in frequency need many decimals.
                "score" => row
                    .score
                    .map(|score| (score as f32).to_string())
                    .unwrap_or_default(),
                "changed" => row
                    .changed
                    .map(|changed| u8::from(changed).to_string())
                    .unwrap_or_default(),
                "note" => row.note.clone(),
                _ => String::new(),
            };
            grid.push(
                &[&row.word, &row.periods[0], &row.periods[1]],
                COLUMNS[3..].iter().map(cell),
            );
        }
        grid
    }

    /// Writes `scores.tsv` and `run.json`; for skip-gram also `neighbours.tsv` and `vectors/PERIOD.vec`.
    pub fn save(
        &self,
        corpora: &Corpora,
        run: &impl serde::Serialize,
        folder: &Path,
    ) -> Result<()> {
        let output = Output::begin(folder, "compare")?;
        output.write_text("scores.tsv", &self.score_table().to_tsv())?;
        output.write_json("run.json", run)?;
        if !self.embeddings.is_empty() {
            let mut grid = Grid::new("", &["word", "period", "neighbour"], ["rank", "cosine"]);
            for list in &self.neighbours {
                for (rank, (other, cosine)) in (1..).zip(&list.nearest) {
                    grid.push(
                        &[&list.word, &list.period, other],
                        [format!("{rank}"), figure(Some(f64::from(*cosine)))],
                    );
                }
            }
            output.write_text("neighbours.tsv", &grid.to_tsv())?;
        }
        let mut taken: Vec<String> = Vec::new();
        for (period, embedding) in corpora.periods.iter().zip(&self.embeddings) {
            let mut name = period
                .name
                .replace(|c: char| !c.is_alphanumeric() && c != '-', "_");
            // Some file systems disregard case.
            while taken.contains(&name.to_lowercase()) {
                name.push('_');
            }
            taken.push(name.to_lowercase());
            output.write(&format!("vectors/{name}.vec"), |file| {
                write_word2vec(file, embedding, &corpora.vocabulary)
            })?;
        }
        output.commit()
    }
}

/// word2vec's text format, in which a word cannot hold a space.
fn write_word2vec(
    file: &mut impl Write,
    embedding: &Embedding,
    vocabulary: &[String],
) -> Result<()> {
    let vectors = embedding.vectors();
    writeln!(file, "{} {}", vectors.len(), vectors.width())?;
    let line = |row: usize| {
        let mut line =
            vocabulary[embedding.words()[row] as usize].replace(char::is_whitespace, "_");
        vectors
            .row(row)
            .iter()
            .try_for_each(|value| write!(line, " {value}"))
            .map(|()| line + "\n")
    };
    for first in (0..vectors.len()).step_by(ROWS_AT_ONCE) {
        let rows = (first..vectors.len().min(first + ROWS_AT_ONCE)).into_par_iter();
        file.write_all(rows.map(line).collect::<Result<String, _>>()?.as_bytes())?;
    }
    Ok(())
}
