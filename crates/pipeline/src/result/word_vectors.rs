//! Skip-gram's vectors, as `vectors/PERIOD.vec` in a result folder.

use std::fmt::Write as _;
use std::fs::File;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::Result;
use rayon::prelude::*;
use sensedrift_analysis::types::Embedding;
use sensedrift_corpus::Period;

use super::run::Run;
use crate::output::Output;
use crate::type_options::TypeMethod;

/// Rows of a word2vec file that are formatted at a time.
const ROWS_AT_ONCE: usize = 4096;

#[derive(Clone, Debug, PartialEq)]
pub enum WordVectorFiles {
    /// The vocabulary, and each period's vectors: centred, and aligned with the next period's.
    Trained(Vec<String>, Vec<Embedding>),
    /// In this result folder. They are large, and are read only to be saved again.
    Saved(PathBuf),
}

impl WordVectorFiles {
    pub(super) fn saved_in(folder: &Path, run: &Run) -> Option<Self> {
        let has_vectors = run.method == Some(TypeMethod::Sgns) && folder.join("vectors").is_dir();
        Some(Self::Saved(
            std::path::absolute(folder).ok().filter(|_| has_vectors)?,
        ))
    }

    pub(super) fn write(&self, output: &Output, periods: &[Period]) -> Result<()> {
        let mut taken: Vec<String> = Vec::new();
        for (index, period) in periods.iter().enumerate() {
            let mut name = period
                .name
                .replace(|c: char| !c.is_alphanumeric() && c != '-', "_");
            // Some file systems disregard case.
            while taken.contains(&name.to_lowercase()) {
                name.push('_');
            }
            taken.push(name.to_lowercase());
            let name = format!("vectors/{name}.vec");
            output.write(&name, |file| match self {
                Self::Trained(vocabulary, embeddings) => {
                    write_word2vec(file, &embeddings[index], vocabulary)
                }
                Self::Saved(folder) => {
                    Ok(io::copy(&mut File::open(folder.join(&name))?, file).map(drop)?)
                }
            })?;
        }
        Ok(())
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
