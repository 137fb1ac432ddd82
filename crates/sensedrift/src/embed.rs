//! `embed`: a vector for each use, as NumPy reads it, beside a table of those uses.

use std::io::Write;
use std::path::Path;

use anyhow::Result;
use sensedrift_corpus::{Input, UsesWriter};

use crate::{Embedded, Model, Output, Purpose, Session, SpaceChoice};

const FILES: [&str; 3] = ["vectors.npy", "uses.tsv", "embed.json"];

/// Returns the number of vectors written.
pub fn embed(session: &Session, inputs: &[Input], folder: &Path) -> Result<usize> {
    Output::check(folder, "embed", &FILES)?;
    session.install(|| {
        let sample = session.read(inputs)?;
        let sample = sample.preprocessed(session.settings.preprocess)?;
        let mut model = Model::open(session)?;
        let choice = SpaceChoice::of(&model)?;
        let embedded = Embedded::new(&mut model, &sample, &choice, Purpose::Vectors)?;
        let words = 0..sample.words.len();
        let rows: usize = words.clone().map(|word| embedded.uses_of(word).len()).sum();

        let output = Output::begin(folder, "embed")?;
        output.write("vectors.npy", |file| {
            file.write_all(&npy_header(rows, embedded.width()))?;
            for word in words {
                let vectors = embedded.word(word, 0)?.vectors;
                vectors
                    .values()
                    .iter()
                    .try_for_each(|value| file.write_all(&value.to_le_bytes()))?;
            }
            Ok(())
        })?;
        output.write("uses.tsv", |file| {
            let mut writer = UsesWriter::new(file, &[])?;
            for (index, word) in sample.words.iter().enumerate() {
                embedded
                    .uses_of(index)
                    .into_iter()
                    .try_for_each(|at| writer.write(&sample, word, &word.uses[at], &[]))?;
            }
            Ok(())
        })?;
        let skipped: Vec<_> = sample
            .skipped
            .iter()
            .cloned()
            .chain(embedded.dropped(session))
            .collect();
        let record = serde_json::json!({
            "format_version": crate::compare::FORMAT,
            "sensedrift": env!("CARGO_PKG_VERSION"),
            "settings": choice.filled_in(&model.settings()),
            "model_revision": model.checkpoint.revision()?,
            "skipped": skipped,
            "work": model.work,
        });
        output.write_json("embed.json", &record)?;
        output.commit()?;
        Ok(rows)
    })
}

/// Version 1.0 of the format, padded to 128 bytes.
fn npy_header(rows: usize, width: usize) -> Vec<u8> {
    let description =
        format!("{{'descr': '<f4', 'fortran_order': False, 'shape': ({rows}, {width}), }}");
    [
        b"\x93NUMPY\x01\x00\x76\x00",
        format!("{description:<117}\n").as_bytes(),
    ]
    .concat()
}
