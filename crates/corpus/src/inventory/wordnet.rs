//! The senses in WordNet's index and data files, whose format is given in wndb(5).

use std::path::Path;

use foldhash::HashMap;

use super::Row;
use crate::error::{Error, Result};
use crate::sample::Sample;
use crate::sense_tagged::{read_text, synset_examples};
use crate::text::tags::WordClass;
use crate::word_list::split_tag;

const CLASSES: [(&str, char, WordClass); 4] = [
    ("noun", 'n', WordClass::Noun),
    ("verb", 'v', WordClass::Verb),
    ("adj", 'a', WordClass::Adjective),
    ("adv", 'r', WordClass::Adverb),
];

/// The rest of each line and its number, by its first field.
fn entries(text: &str) -> HashMap<&str, (&str, u64)> {
    let entry = |(line, number)| {
        let (first, rest) = str::split_once(line, ' ')?;
        Some((first, (rest, number)))
    };
    text.lines().zip(1..).filter_map(entry).collect()
}

/// The rows, and the indices of those of each word of the sample.
pub(super) fn read(folder: &Path, sample: &Sample) -> Result<(Vec<Row>, Vec<Vec<usize>>)> {
    let (mut rows, mut by_word) = (Vec::new(), vec![Vec::new(); sample.words.len()]);
    for (name, letter, class) in CLASSES {
        let [index_path, data_path] =
            ["index", "data"].map(|kind| folder.join(format!("{kind}.{name}")));
        let (index, data) = (read_text(&index_path)?, read_text(&data_path)?);
        let (index, data) = (entries(&index), entries(&data));
        for (word, own) in sample.words.iter().zip(&mut by_word) {
            let lemma = word.lemma.to_lowercase().replace(' ', "_");
            let wanted = split_tag(&word.name).1.unwrap_or(class);
            let is_wanted =
                wanted == class || (wanted, class) == (WordClass::Name, WordClass::Noun);
            let Some(&(entry, line)) = index
                .get(&*lemma)
                .filter(|_| is_wanted && !lemma.is_empty())
            else {
                continue;
            };
            let fault = || {
                Error::at_line(
                    index_path.display(),
                    line,
                    "its synsets are not in the data file",
                )
            };
            for (offset, number) in synsets(entry).ok_or_else(fault)?.into_iter().zip(1..) {
                let &(synset, line) = data.get(offset).ok_or_else(fault)?;
                let notes = synset.split_once(" | ").ok_or_else(fault)?.1;
                let gloss = notes.split('"').next().unwrap_or_default();
                let sense = Row {
                    place: format!("{}, line {line}", data_path.display()),
                    word: word.name.clone(),
                    sense: format!("{lemma}.{letter}.{number:02}"),
                    gloss: Some(gloss.trim_end_matches([';', ':', ' ']).to_owned())
                        .filter(|gloss| !gloss.is_empty()),
                    ..Row::default()
                };
                let examples = synset_examples(notes).map(|example| Row {
                    readings: vec![example.to_owned()],
                    ..sense.clone()
                });
                let first = rows.len();
                rows.extend([sense.clone()].into_iter().chain(examples));
                own.extend(first..rows.len());
            }
        }
    }
    Ok((rows, by_word))
}

/// The offsets that end an entry of the index, commonest sense first.
fn synsets(entry: &str) -> Option<Vec<&str>> {
    let mut fields: Vec<&str> = entry.split_whitespace().collect();
    let count: usize = fields.get(1)?.parse().ok()?;
    Some(fields.split_off(fields.len().checked_sub(count)?))
}
