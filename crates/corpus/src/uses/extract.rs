//! Saving a sample as a folder of use tables.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::Path;

use super::columns::{LEMMA_TOKEN, LEMMAS};
use super::side_file::{SideFile, lemmas_of};
use super::write::UsesWriter;
use crate::manifest::SIDE_FILE;
use crate::sample::Sample;

/// Writes `data/WORD/uses.csv` for each word that has uses, and a side file with which
/// [`read`](crate::read) restores the sample. What a row says is in its table alone, so that
/// deleting the row deletes it.
pub fn write_uses(sample: &Sample, folder: &Path) -> io::Result<()> {
    fs::create_dir_all(folder)?;
    let mut taken = BTreeMap::new();
    let has_lemmas = sample
        .passages
        .iter()
        .any(|passage| lemmas_of(passage).is_some());
    let extra = &[LEMMAS[0], LEMMA_TOKEN[0]][..if has_lemmas { 2 } else { 0 }];
    let fields = sample.field_columns(extra);
    for word in sample.words.iter().filter(|word| !word.uses.is_empty()) {
        let word_folder = folder
            .join("data")
            .join(folder_name(&word.name, &mut taken));
        fs::create_dir_all(&word_folder)?;
        let table = BufWriter::new(File::create(word_folder.join("uses.csv"))?);
        let mut writer = UsesWriter::with_fields(table, extra, fields.clone())?.for_durel();
        for word_use in &word.uses {
            let lemmas = lemmas_of(sample.passage_of(word_use));
            let span = word_use
                .details
                .as_ref()
                .and_then(|details| details.lemma_span);
            let token = span
                .zip(lemmas)
                .map(|(span, lemmas)| span.tokens_around(lemmas)[0].to_string());
            let cells = [lemmas.unwrap_or(" "), token.as_deref().unwrap_or(" ")];
            writer.write(sample, word, word_use, &cells[..extra.len()])?;
        }
        writer.finish()?;
    }
    let mut side = BufWriter::new(File::create(folder.join(SIDE_FILE))?);
    serde_json::to_writer(&mut side, &SideFile::of(sample, fields))?;
    side.flush()
}

/// The word itself, if every file system allows it. Otherwise the name has a `%` in it, which
/// tells the reader to take the word from the table.
fn folder_name(word: &str, taken: &mut BTreeMap<String, usize>) -> String {
    let is_safe = |c: char| !c.is_control() && !r#"/\:*?"<>|%~"#.contains(c);
    let short = &word[..word.floor_char_boundary(100)];
    let safe = short.trim_matches(['.', ' ']).replace(|c| !is_safe(c), "_");
    // Some systems ignore case, and Windows reserves the names of its devices.
    let key = safe.to_uppercase().to_lowercase();
    let device = key
        .split('.')
        .next()
        .unwrap_or_default()
        .trim_end_matches(|c: char| c.is_ascii_digit());
    let is_reserved = ["con", "prn", "aux", "nul", "com", "lpt", "__macosx"].contains(&device);
    let number = *taken
        .entry(key.clone())
        .and_modify(|count| *count += 1)
        .or_insert(1);
    match (is_reserved, safe == word && number == 1) {
        (false, true) => safe,
        (false, false) => format!("{safe}%{number}"),
        (true, _) => format!("%{safe}%{number}"),
    }
}
