//! `embed`: a vector for each use, as NumPy reads it, beside a table of those uses.

use std::io::Write;
use std::path::Path;

use anyhow::Result;
use sensedrift_corpus::{Input, UsesWriter};

use crate::output::Output;
use crate::reading;
use crate::result::Run;
use crate::session::Session;
use crate::space::{self, SpaceChoice};
use crate::vectors::Purpose;

const FILES: [&str; 3] = ["vectors.npy", "uses.tsv", "embed.json"];

/// Returns the number of vectors written.
pub fn embed(session: &Session, inputs: &[Input], folder: &Path) -> Result<usize> {
    let output = Output::begin(folder, "embed", &FILES)?;
    session.install(|| {
        let sample = reading::read(session, inputs)?;
        let sample = sample.preprocessed(session.settings.preprocess)?;
        let (mut model, choice) = SpaceChoice::open(session)?;
        let (stored, space) = space::encode(&mut model, &sample, &choice, Purpose::Vectors)?;
        let words = 0..sample.words.len();
        let rows: usize = words.clone().map(|word| stored.uses_of(word).len()).sum();

        output.write("vectors.npy", |file| {
            file.write_all(&npy_header(rows, space.width()))?;
            for word in words {
                let vectors = space.for_measures(&stored, word, 0)?.vectors;
                vectors
                    .values()
                    .iter()
                    .try_for_each(|value| file.write_all(&value.to_le_bytes()))?;
            }
            Ok(())
        })?;
        output.write("uses.tsv", |file| {
            let mut writer = UsesWriter::with_fields(file, &[], sample.field_columns(&[]))?;
            for (index, word) in sample.words.iter().enumerate() {
                stored
                    .uses_of(index)
                    .into_iter()
                    .try_for_each(|at| writer.write(&sample, word, &word.uses[at], &[]))?;
            }
            Ok(())
        })?;
        let run = Run::of_encoding(inputs, &sample, &model, &choice, &stored, &space)?;
        output.write_json("embed.json", &run)?;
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
