//! The targets that a user names.

use std::path::Path;

use serde::{Deserialize, Serialize};

use crate::error::{Error, Result, excerpt};
use crate::file_names::{file_name, split_name};
use crate::options::ReadOptions;
use crate::table::{self, Row, Table, find_column};
use crate::text::spelling::nfc;
use crate::text::tags::WordClass;
use crate::text::words::{starts_alike, word_spans};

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
const PHRASE: [&str; 3] = ["phrase", "phrases", "exclude"];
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
    read_list(&options.words, false, options)
}

/// The phrases of `--exclude`, likewise.
pub(crate) fn read_phrases(options: &ReadOptions) -> Result<Vec<String>> {
    let phrases = read_list(&options.exclude, true, options)?.into_iter();
    Ok(phrases
        .flat_map(|phrase| [phrase.name].into_iter().chain(phrase.forms))
        .collect())
}

fn read_list(
    entries: &[String],
    of_phrases: bool,
    options: &ReadOptions,
) -> Result<Vec<ListedWord>> {
    let mut list = WordList {
        of_phrases,
        ..WordList::default()
    };
    for entry in entries {
        let path = Path::new(entry);
        let extension = split_name(entry).1;
        let is_file_name = extension == "txt" || table::EXTENSIONS.contains(&&*extension);
        if is_file_name
            || (path.is_file() && entries.len() == 1)
            || (entry.contains(['/', '\\']) && !entry.contains(','))
        {
            list.add_file(path, options)?;
        } else {
            for word in entry.split([',', ';', '\n', '，', '、']) {
                list.add(word, []).map_err(Error::Invalid)?;
            }
        }
    }
    if list.words.is_empty() && !entries.is_empty() {
        let (title, entries) = (list.title(), entries.join(","));
        return Err(Error::Invalid(format!("{title} {entries:?} is empty")));
    }
    Ok(list.words)
}

#[derive(Default)]
struct WordList {
    of_phrases: bool,
    words: Vec<ListedWord>,
    places: foldhash::HashMap<String, usize>,
}

impl WordList {
    fn title(&self) -> &'static str {
        match self.of_phrases {
            true => "the list of phrases",
            false => "the word list",
        }
    }

    fn add_file(&mut self, path: &Path, options: &ReadOptions) -> Result<()> {
        let is_typed = !table::EXTENSIONS.contains(&&*split_name(&file_name(path)).1);
        let phrase = if self.of_phrases { &PHRASE[..] } else { &[] };
        let known = if is_typed {
            Vec::new()
        } else {
            [phrase, &WORD, &FORMS].concat()
        };
        let mut table = Table::read_beside(path, &known, options)?;
        // A typed list may well hold the word "term", so only a plain first line is its header.
        let is_header = |row: &Row| {
            let names = [phrase, &["word", "words", "lemma", "target words"]].concat();
            find_column(&row.cells[..1], &names).is_some()
        };
        if is_typed && table.rows.first().is_some_and(is_header) {
            table.header = table.rows.remove(0).cells;
        }
        let Some(word) = table.column(&[phrase, &WORD].concat()) else {
            return self.add_lines(&table, is_typed);
        };
        let forms = table.column(&FORMS);
        for row in table.rows.iter().filter(|row| !row.get(0).starts_with('#')) {
            let (name, forms) = (row.get(word), row.value(forms).unwrap_or_default());
            self.add(name, split_forms(forms, name))
                .map_err(|message| table.error(row, message))?;
        }
        Ok(())
    }

    /// A list with no header. What follows a word on its line may be its forms, or more words.
    fn add_lines(&mut self, table: &Table, is_typed: bool) -> Result<()> {
        let first = Row::new(1, table.header.clone());
        let lines: Vec<(&Row, Vec<&str>)> = [&first]
            .into_iter()
            .chain(&table.rows)
            .map(|row| (row, entries(row)))
            .filter(|(_, cells)| !cells.is_empty())
            .collect();
        let unmarked = lines.iter().filter(|(_, cells)| !cells[0].contains(':'));
        let alike: Vec<bool> = unmarked
            .flat_map(|(_, cells)| cells[1..].iter().map(|cell| starts_alike(cell, cells[0])))
            .collect();
        let are_forms =
            lines.len() > 1 && 2 * alike.iter().filter(|&&alike| alike).count() >= alike.len();
        for (row, cells) in &lines {
            let added = match cells[0].split_once(':').or(are_forms.then_some((cells[0], ""))) {
                Some((name, forms)) => {
                    let forms = [forms].into_iter().chain(cells[1..].iter().copied());
                    self.add(name, forms.flat_map(|cell| split_forms(cell, name)))
                }
                None if is_typed || lines.len() == 1 || cells.len() == 1 => cells.iter().try_for_each(|name| self.add(name, [])),
                None => Err("the list has several columns; head the one with the targets \"word\", and any with their forms \"forms\"".into()),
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
            return Err(format!(
                "{} in {} is not a word",
                excerpt(&name),
                self.title()
            ));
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

/// A row's cells without comments, or the scores and row numbers that may stand beside a word.
fn entries(row: &Row) -> Vec<&str> {
    let cells = row
        .cells
        .iter()
        .map(|cell| cell.trim())
        .take_while(|cell| !cell.starts_with('#'));
    let is_number = |cell: &str| cell.parse::<f64>().is_ok_and(f64::is_finite);
    let bare = cells
        .map(|cell| cell.split(" #").next().unwrap_or(cell))
        .map(|cell| match cell.split_once(' ') {
            Some((word, score))
                if is_number(score)
                    && score.starts_with(['0', '1'])
                    && (score.len() == 1 || score.contains('.')) =>
            {
                word
            }
            _ => cell,
        });
    bare.filter(|cell| !cell.is_empty() && (row.cells.len() == 1 || !is_number(cell)))
        .collect()
}

/// A form with a space in it is a phrase, unless it plainly lists forms, as "goes gone went" does.
fn split_forms<'a>(forms: &'a str, word: &str) -> Vec<&'a str> {
    let word = word.trim();
    let is_list = |form: &str| {
        let alike = form
            .split_whitespace()
            .filter(|part| starts_alike(part, word));
        let is_word_apart =
            form.replace(' ', "").starts_with(word) && !form.trim().starts_with(word);
        !word.contains([' ', '-']) && alike.count() > 1 && !is_word_apart
    };
    let parts = |form: &'a str| {
        let is_list = is_list(form);
        form.split(move |c| c == ' ' && is_list)
    };
    forms.split([',', ';', '|', '/']).flat_map(parts).collect()
}

/// A sentence on the forms of single words that were taken for phrases, if there are any.
pub(crate) fn phrase_choice(words: &[ListedWord]) -> Option<String> {
    let single = words.iter().filter(|word| !word.name.contains(' '));
    let mut phrases = single
        .flat_map(|word| &word.forms)
        .filter(|form| form.contains(' '));
    Some(format!(
        "A form with a space in the word list, such as {}, is read as a phrase; commas part forms.",
        excerpt(phrases.next()?)
    ))
}

/// Without the quotes, bullets, numbering and stray spaces of a typed list.
fn tidy(word: &str) -> String {
    let word = word.replace(['\u{200B}', '\u{FEFF}', '\u{AD}'], "");
    let word = word.replace(char::is_control, " ");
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
    nfc(parts.join(" ").trim_matches(['"', '“', '”', ' ']))
}
