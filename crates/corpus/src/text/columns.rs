//! The columns of a corpus with a token on each line.

use foldhash::HashSet;

use super::lemmas::{is_blank, lemmas_in, split_lempos};
use super::tags::WordClass;

const WORD: [&str; 6] = ["word", "form", "token", "wordform", "orth", "w"];
const LEMMA: [&str; 5] = ["lemma", "baseform", "lemmacomp", "hw", "lem"];
const LEMPOS: [&str; 2] = ["lempos", "lemmapos"];
const TAG: [&str; 7] = ["upos", "pos", "tag", "xpos", "postag", "cpostag", "msd"];
const TEXT: [&str; 3] = ["textid", "docid", "documentid"];
/// The name of a column that is not read.
const OTHER: &str = "-";
/// More columns than this are not looked at.
pub(crate) const MAX_COLUMNS: usize = 100;
/// So many running words cannot all be their own lemmas by chance.
const ENOUGH_ROWS: usize = 200;

/// Where each thing stands on a token's line.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Columns {
    pub word: usize,
    /// Numbers the documents of a file.
    pub text: Option<usize>,
    /// Numbers the tokens.
    pub id: Option<usize>,
    lemma: Option<usize>,
    lempos: Option<usize>,
    /// Best first.
    tags: Vec<usize>,
}

impl Columns {
    /// `None` if no name is the word's.
    pub fn named(names: &[impl AsRef<str>]) -> Option<Self> {
        let key = |name: &str| {
            name.to_lowercase()
                .replace(|c: char| !c.is_alphanumeric(), "")
        };
        let keys: Vec<String> = names.iter().map(|name| key(name.as_ref())).collect();
        let position = |name: &&str| keys.iter().position(|key| key == name);
        let find = |names: &[&str]| names.iter().find_map(position);
        Some(Self {
            word: find(&WORD)?,
            text: find(&TEXT),
            id: find(&["id"]),
            lemma: find(&LEMMA),
            lempos: find(&LEMPOS),
            tags: TAG.iter().filter_map(position).collect(),
        })
    }

    pub fn conllu() -> Self {
        Self {
            id: Some(0),
            word: 1,
            lemma: Some(2),
            tags: vec![3, 4],
            text: None,
            lempos: None,
        }
    }

    /// How many cells it takes to hold the word, its lemma and its tag.
    pub fn needed(&self) -> usize {
        let others = [self.lemma, self.lempos, self.tags.first().copied()];
        1 + others.into_iter().flatten().fold(self.word, usize::max)
    }

    /// The columns that a line names, if it is a header and no token.
    pub fn of_header(cells: &[impl AsRef<str>]) -> Option<Self> {
        // The word "form" has the lemma "form", but not "lemma" or a tag "pos".
        Self::named(cells).filter(|columns| {
            columns.lemma.or(columns.lempos).is_some()
                || columns
                    .tags
                    .iter()
                    .any(|&tag| cells[tag].as_ref() != "POS" || cells.len() == 2)
        })
    }

    pub fn lemma<'a>(&self, cells: &'a [impl AsRef<str>]) -> Option<&'a str> {
        let lempos = cell(cells, self.lempos);
        cell(cells, self.lemma)
            .or(lempos.map(|both| split_lempos(both).map_or(both, |(lemma, _)| lemma)))
    }

    pub fn tag<'a>(&self, cells: &'a [impl AsRef<str>]) -> Option<&'a str> {
        let own = self.tags.iter().find_map(|&tag| cell(cells, Some(tag)));
        // In `lempos`, "a" is an adverb for some languages and an adjective for others.
        own.or_else(|| Some(split_lempos(cell(cells, self.lempos)?)?.1).filter(|&tag| tag != "a"))
    }
}

fn cell(cells: &[impl AsRef<str>], column: Option<usize>) -> Option<&str> {
    Some(cells.get(column?)?.as_ref().trim()).filter(|cell| !is_blank(cell))
}

/// Names the columns from what they hold. `files` are the first lines of some files.
pub(crate) fn name_columns(files: &[Vec<&str>]) -> Vec<String> {
    let split = |line| {
        str::split(line, '\t')
            .take(MAX_COLUMNS)
            .map(str::trim)
            .collect()
    };
    let files: Vec<Vec<Vec<&str>>> = files
        .iter()
        .map(|lines| lines.iter().copied().map(split).collect())
        .collect();
    let (declared, bare): (Vec<_>, Vec<_>) = files.iter().partition(|rows| {
        rows.first()
            .is_some_and(|first| Columns::of_header(first).is_some())
    });
    if let (Some(rows), true) = (declared.first(), bare.is_empty()) {
        return rows[0].iter().map(|name| name.to_string()).collect();
    }
    let rows: Vec<&Vec<&str>> = bare.iter().copied().flatten().collect();
    let width = rows.iter().map(|row| row.len()).max().unwrap_or(1);
    let is_id = |column: &usize| {
        let cells = rows.iter().filter_map(|row| row.get(*column));
        10 * cells
            .filter(|cell| cell.contains(|c: char| c.is_ascii_digit()))
            .count()
            > 9 * rows.len()
    };
    let word = (0..width).find(|column| !is_id(column)).unwrap_or(0);
    let mut names = vec![OTHER; width];
    names[word] = "word";
    // A number that stays the same for longer than any sentence is the document's.
    let pairs = bare.iter().flat_map(|rows| rows.windows(2));
    if word > 0 && ENOUGH_ROWS * pairs.filter(|pair| pair[0][0] != pair[1][0]).count() < rows.len()
    {
        names[0] = "text_id";
    }
    let is_word = |row: &&Vec<&str>| {
        row.get(word)
            .is_some_and(|form| form.starts_with(char::is_alphabetic))
    };
    let words: Vec<&Vec<&str>> = rows.iter().copied().filter(is_word).collect();
    let profiles: Vec<Profile> = (word + 1..width)
        .map(|column| Profile::of(&words, word, column))
        .collect();
    // Of the columns that resemble the word, a lemma joins the most forms: more than a normalised
    // or lower-case spelling does.
    let lemmas = profiles.iter().filter(|profile| {
        3 * profile.alike > words.len() && (profile.changed > 0 || words.len() < ENOUGH_ROWS)
    });
    let lemma = lemmas.min_by_key(|profile| {
        (
            profile.spread,
            usize::MAX - profile.changed,
            profile.is_lempos,
        )
    });
    let tags = profiles
        .iter()
        .rev()
        .filter(|profile| 3 * profile.tags > words.len() && profile.tags > profile.alike);
    if let Some(tag) = tags.max_by_key(|profile| profile.tags) {
        names[tag.column] = "pos";
    }
    if let Some(lemma) = lemma {
        names[lemma.column] = if lemma.is_lempos { "lempos" } else { "lemma" };
    }
    names.into_iter().map(String::from).collect()
}

/// How a column's values relate to the words, as counts of rows.
struct Profile {
    column: usize,
    is_lempos: bool,
    /// Those that start like the word.
    alike: usize,
    /// Those that differ from it in more than case.
    changed: usize,
    /// Distinct values, with the word in place of a blank.
    spread: usize,
    tags: usize,
}

impl Profile {
    fn of(rows: &[&Vec<&str>], word: usize, column: usize) -> Self {
        let given = || {
            rows.iter()
                .filter_map(|row| Some((row[word], cell(row, Some(column))?)))
        };
        let is_lempos = 10
            * given()
                .filter(|(_, cell)| split_lempos(cell).is_some())
                .count()
            > 9 * given().count();
        let is_tag = |cell: &str| {
            !cell.contains('=')
                && (WordClass::of_tag(cell).is_some() || cell.eq_ignore_ascii_case("x"))
        };
        let (mut alike, mut changed, mut values) = (0, 0, HashSet::default());
        for row in rows {
            let form = row[word].to_lowercase();
            let value = cell(row, Some(column)).and_then(|cell| {
                let bare = split_lempos(cell)
                    .filter(|_| is_lempos)
                    .map_or(cell, |(lemma, _)| lemma);
                Some(lemmas_in(bare, row[word]).first()?.to_lowercase())
            });
            if let Some(value) = &value {
                alike += usize::from(form.chars().take(3).eq(value.chars().take(3)));
                changed += usize::from(*value != form);
            }
            values.insert(value.unwrap_or(form));
        }
        Self {
            column,
            is_lempos,
            alike,
            changed,
            spread: values.len(),
            tags: given().filter(|(_, cell)| is_tag(cell)).count(),
        }
    }
}
