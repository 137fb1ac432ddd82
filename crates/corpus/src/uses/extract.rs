//! Saving a sample as a folder of use tables.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::{self, File};
use std::io::{self, BufReader, BufWriter, Write};
use std::path::Path;

use serde::{Deserialize, Serialize};
use walkdir::WalkDir;
use xxhash_rust::xxh3::xxh3_64;

use super::UsesWriter;
use crate::input::file_name;
use crate::{Error, Result, Sample, Word};

/// Holds what the nine columns cannot: counts, documents, background and shared passages.
pub(crate) const SIDE_FILE: &str = "sensedrift-uses.json";
const FORMAT: u32 = 1;

#[derive(Serialize, Deserialize)]
pub(super) struct SideFile<S> {
    format: u32,
    /// The hash of each table as it was written.
    tables: BTreeSet<u64>,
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
/// [`read`](crate::read) restores the sample. Replaces an earlier extract only if it is unchanged.
pub fn write_uses(sample: &Sample, folder: &Path) -> Result<()> {
    check_replaceable(folder)?;
    write_staged(sample, folder).map_err(|cause| Error::io(folder.display(), cause))
}

fn check_replaceable(folder: &Path) -> Result<()> {
    let data = folder.join("data");
    if !data.exists() {
        return Ok(());
    }
    let earlier = SideFile::<serde::de::IgnoredAny>::read(folder)?;
    let written = earlier.map(|side| side.tables).unwrap_or_default();
    for entry in WalkDir::new(&data) {
        let entry = entry.map_err(|cause| Error::io(data.display(), cause.into()))?;
        let unchanged =
            || fs::read(entry.path()).is_ok_and(|bytes| written.contains(&xxh3_64(&bytes)));
        let is_ours = file_name(entry.path()) == "uses.csv" && unchanged();
        if !entry.file_type().is_dir() && !is_ours && entry.file_name() != ".DS_Store" {
            let message =
                "this was added or edited by hand, and would be lost; choose another --out";
            return Err(Error::in_file(entry.path().display(), message));
        }
    }
    Ok(())
}

/// The tables appear all at once, so that an interrupted run leaves no partial set.
fn write_staged(sample: &Sample, folder: &Path) -> io::Result<()> {
    fs::create_dir_all(folder)?;
    let staging = tempfile::Builder::new()
        .prefix(".sensedrift-")
        .tempdir_in(folder)?;
    let staged = |name: &str| staging.path().join(name);
    fs::create_dir(staged("data"))?;
    let mut tables = BTreeSet::new();
    let mut taken = BTreeMap::new();
    for word in sample.words.iter().filter(|word| !word.uses.is_empty()) {
        let table = table_of(sample, word)?;
        let word_folder = staged("data").join(folder_name(&word.name, &mut taken));
        fs::create_dir(&word_folder)?;
        fs::write(word_folder.join("uses.csv"), &table)?;
        tables.insert(xxh3_64(&table));
    }
    let mut side = BufWriter::new(File::create(staged(SIDE_FILE))?);
    serde_json::to_writer(
        &mut side,
        &SideFile {
            format: FORMAT,
            tables,
            sample,
        },
    )?;
    side.flush()?;
    drop(side);
    if folder.join("data").exists() {
        fs::rename(folder.join("data"), staged("earlier"))?;
    }
    fs::rename(staged(SIDE_FILE), folder.join(SIDE_FILE))?;
    fs::rename(staged("data"), folder.join("data"))
}

fn table_of(sample: &Sample, word: &Word) -> io::Result<Vec<u8>> {
    let mut writer = UsesWriter::new(Vec::new(), &[])?;
    word.uses
        .iter()
        .try_for_each(|word_use| writer.write(sample, word, word_use, &[]))?;
    writer.finish()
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
