//! Saving a sample as a folder of use tables.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, BufReader, BufWriter, Write};
use std::path::Path;

use serde::{Deserialize, Serialize};

use super::UsesWriter;
use crate::{Error, Result, Sample};

/// Holds what the nine columns cannot: counts, documents, background and shared passages.
pub(crate) const SIDE_FILE: &str = "sensedrift-uses.json";
const FORMAT: u32 = 1;

#[derive(Serialize, Deserialize)]
pub(super) struct SideFile<S> {
    format: u32,
    pub sample: S,
}

impl<S: serde::de::DeserializeOwned> SideFile<S> {
    pub fn read(folder: &Path) -> Result<Option<Self>> {
        let path = folder.join(SIDE_FILE);
        if !path.is_file() {
            return Ok(None);
        }
        let file = File::open(&path).map_err(|cause| Error::io(path.display(), cause))?;
        match serde_json::from_reader::<_, Self>(BufReader::new(file)) {
            Ok(side) if side.format == FORMAT => Ok(Some(side)),
            _ => Err(damaged(folder)),
        }
    }
}

pub(super) fn damaged(folder: &Path) -> Error {
    let message = "this is damaged or from another version; delete it to read the tables alone";
    Error::in_file(folder.join(SIDE_FILE).display(), message)
}

/// Writes `data/WORD/uses.csv` for each word that has uses, and a side file with which
/// [`read`](crate::read) restores the sample.
pub fn write_uses(sample: &Sample, folder: &Path) -> io::Result<()> {
    fs::create_dir_all(folder)?;
    let mut taken = BTreeMap::new();
    for word in sample.words.iter().filter(|word| !word.uses.is_empty()) {
        let word_folder = folder
            .join("data")
            .join(folder_name(&word.name, &mut taken));
        fs::create_dir_all(&word_folder)?;
        let table = BufWriter::new(File::create(word_folder.join("uses.csv"))?);
        let mut writer = UsesWriter::new(table, &[])?;
        word.uses
            .iter()
            .try_for_each(|word_use| writer.write(sample, word, word_use, &[]))?;
        writer.finish()?;
    }
    let mut side = BufWriter::new(File::create(folder.join(SIDE_FILE))?);
    serde_json::to_writer(
        &mut side,
        &SideFile {
            format: FORMAT,
            sample,
        },
    )?;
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
