//! The targets that a user names.

use std::path::Path;

use serde::{Deserialize, Serialize};

use crate::error::excerpt;
use crate::input::split_name;
use crate::text::WordClass;
use crate::{Error, ReadOptions, Result, Row, Table, nfc, table, word_spans};

const WORD: [&str; 10] = [
    "word",
    "words",
    "lemma",
    "lemmas",
    "target",
    "targets",
    "target word",
    "target words",
    "term",
    "keyword",
];
const FORMS: [&str; 5] = ["forms", "form", "word forms", "inflections", "variants"];

/// An entry of the word list.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct ListedWord {
    pub name: String,
    /// Its other forms, if the list gives them.
    pub forms: Vec<String>,
}

/// A target's name without its part of speech: `plane` for `plane_nn`.
pub fn lemma_of(name: &str) -> &str {
    split_tag(name).0
}

pub(crate) fn split_tag(name: &str) -> (&str, Option<WordClass>) {
    const TAGS: [&str; 20] = [
        "n", "nn", "noun", "v", "vb", "vv", "verb", "a", "j", "jj", "adj", "r", "rb", "adv", "np",
        "nnp", "ne", "propn", "adja", "subst",
    ];
    match name.rsplit_once('_') {
        Some((lemma, tag)) if !lemma.is_empty() && TAGS.contains(&&*tag.to_lowercase()) => {
            (lemma, WordClass::of_tag(tag))
        }
        _ => (name, None),
    }
}

/// The words of `--words`, each once and in the order given.
pub(crate) fn read_word_list(options: &ReadOptions) -> Result<Vec<ListedWord>> {
    let mut list = WordList::default();
    for entry in &options.words {
        let path = Path::new(entry);
        let extension = split_name(entry).1;
        let is_file_name = extension == "txt" || table::EXTENSIONS.contains(&&*extension);
        if is_file_name
            || (path.is_file() && options.words.len() == 1)
            || (entry.contains(['/', '\\']) && !entry.contains(','))
        {
            list.add_table(&Table::read_beside(
                path,
                &[&WORD[..], &FORMS].concat(),
                options,
            )?)?;
        } else {
            for word in entry.split([',', ';', '\n', '，', '、']) {
                list.add(word, []).map_err(Error::Invalid)?;
            }
        }
    }
    if list.words.is_empty() && !options.words.is_empty() {
        return Err(Error::Invalid(format!(
            "the word list {:?} is empty",
            options.words.join(",")
        )));
    }
    Ok(list.words)
}

#[derive(Default)]
struct WordList {
    words: Vec<ListedWord>,
    places: foldhash::HashMap<String, usize>,
}

impl WordList {
    fn add_table(&mut self, table: &Table) -> Result<()> {
        let (word, forms) = (table.column(&WORD), table.column(&FORMS));
        // A list may well begin with the word "term" or "form".
        let first = Row::new(1, table.header.clone());
        let lone =
            table.header.len() == 1 && table.column(&["term", "form", "forms", "target"]).is_some();
        let is_data =
            !table.header.is_empty() && (word.is_none() || (lone && table.name.ends_with(".txt")));
        let word = word.filter(|_| !is_data);
        let rows: Vec<&Row> = is_data
            .then_some(&first)
            .into_iter()
            .chain(&table.rows)
            .filter(|row| !row.get(0).starts_with('#'))
            .collect();
        for row in &rows {
            let added = if let Some(word) = word {
                let forms = row.value(forms).unwrap_or_default();
                self.add(row.get(word), split_forms(forms, row.get(word)))
            } else {
                // Gold files put a score beside each word, and data frames a row number.
                let mut cells = row
                    .cells
                    .iter()
                    .map(|cell| cell.trim())
                    .filter(|cell| !cell.is_empty() && cell.parse::<f64>().is_err());
                match cells
                    .next()
                    .map(|first| first.split_once(':').unwrap_or((first, "")))
                {
                    Some((name, "")) if rows.len() == 1 => [name]
                        .into_iter()
                        .chain(cells)
                        .try_for_each(|name| self.add(name, [])),
                    Some((name, forms)) => self.add(
                        name,
                        [forms]
                            .into_iter()
                            .chain(cells)
                            .flat_map(|cell| split_forms(cell, name)),
                    ),
                    None => Ok(()),
                }
            };
            added.map_err(|message| table.error(row, message))?;
        }
        Ok(())
    }

    fn add<'a>(
        &mut self,
        name: &str,
        forms: impl IntoIterator<Item = &'a str>,
    ) -> Result<(), String> {
        let name = tidy(name);
        if name.is_empty() {
            return Ok(());
        }
        if word_spans(&name).next().is_none() || name.len() > 200 {
            return Err(format!("{} in the word list is not a word", excerpt(&name)));
        }
        let place = *self.places.entry(name.clone()).or_insert(self.words.len());
        if place == self.words.len() {
            self.words.push(ListedWord {
                name,
                forms: Vec::new(),
            });
        }
        self.words[place]
            .forms
            .extend(forms.into_iter().map(tidy).filter(|form| !form.is_empty()));
        Ok(())
    }
}

/// Spaces part the forms of a single word, but not those of a phrase.
fn split_forms<'a>(forms: &'a str, word: &str) -> Vec<&'a str> {
    let is_phrase = word.trim().contains([' ', '-']);
    forms
        .split(|c| matches!(c, ',' | ';' | '|' | '/') || (c == ' ' && !is_phrase))
        .collect()
}

/// Without the quotes, bullets, numbering and stray spaces of a typed list.
fn tidy(word: &str) -> String {
    let word = word.replace(['\u{200B}', '\u{FEFF}', '\u{AD}'], "");
    let mut parts: Vec<&str> = word.split_whitespace().collect();
    let is_marker = |part: &str| {
        ["-", "*", "•"].contains(&part)
            || part
                .strip_suffix(['.', ')'])
                .is_some_and(|number| number.parse::<u32>().is_ok())
    };
    if parts.len() > 1 && is_marker(parts[0]) {
        parts.remove(0);
    }
    nfc(parts.join(" ").trim_matches(['"', '“', '”']))
}
