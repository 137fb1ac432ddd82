//! The user's own senses: a dictionary table, an edited `senses.tsv`, or WordNet.
//!
//! `table` and `wordnet` read a source into `Row`s. A row is then one of the sample's uses
//! (`uses`), or else an example in which the word has to be found (`examples`).

mod examples;
mod table;
mod uses;
mod wordnet;
mod words;

use std::collections::BTreeSet;
use std::path::Path;

use foldhash::HashMap;
use serde::{Deserialize, Serialize};

use crate::error::{Error, Result};
use crate::options::ReadOptions;
use crate::periods::group_key;
use crate::sample::{ByteSpan, Sample, Skipped, Word};
use crate::skips::Skips;
use crate::text::{CharSpan, Spelling};
use crate::word_list::split_tag;
use examples::Locator;
use uses::Claims;

/// The glosses of a sense's rows are joined until they are this long.
const GLOSS_BYTES: usize = 2000;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Inventory {
    /// For each word of the sample, its senses in the file's order. Empty if the file lacks it.
    pub entries: Vec<Vec<GivenSense>>,
    pub skipped: Vec<Skipped>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct GivenSense {
    pub name: String,
    pub gloss: Option<String>,
    /// Those that are not among the sample's uses.
    pub examples: Vec<Example>,
    /// Indices into [`Word::uses`] of those that the file puts in this sense, in order.
    pub uses: Vec<usize>,
}

/// A text in modern spelling, with the place of the word in it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Example {
    pub text: String,
    pub span: ByteSpan,
}

/// What a source says of a sense in one place.
#[derive(Clone, Default)]
struct Row {
    /// File and line, for messages.
    place: String,
    word: String,
    sense: String,
    gloss: Option<String>,
    /// The ways to read the example's cell, the likeliest first. Empty if there is no example.
    readings: Vec<String>,
    offsets: Option<CharSpan>,
    /// The word as the example spells it.
    form: Option<String>,
    identifier: Option<String>,
}

impl Inventory {
    /// May download the lemma dictionary, if an example has no offsets.
    pub fn read(path: &Path, sample: &Sample, options: &ReadOptions) -> Result<Self> {
        let mut skips = Skips::default();
        let language = sample
            .periods
            .iter()
            .find_map(|period| period.language.as_deref());
        let spelling = Spelling::new(language, options)?;
        let is_wordnet = is_wordnet(path)?;
        let (rows, by_word);
        if is_wordnet {
            (rows, by_word) = wordnet::read(path, sample)?;
        } else {
            rows = table::read(path, options, &mut skips)?;
            by_word = words::rows_by_word(&rows, sample, language, &spelling, &mut skips);
        }
        let mut reader = Reader {
            sample,
            spelling: &spelling,
            locator: Locator::new(language, &spelling, options, &sample.words, !is_wordnet),
            skips,
        };
        let entry = |(index, own): (usize, &Vec<usize>)| {
            reader.entry(index, &Vec::from_iter(own.iter().map(|&row| &rows[row])))
        };
        Ok(Self {
            entries: by_word
                .iter()
                .enumerate()
                .map(entry)
                .collect::<Result<_>>()?,
            skipped: reader.skips.into_list(),
        })
    }

    /// The words to which a table gives senses, in its order. `None` for WordNet.
    pub fn words_in(path: &Path, options: &ReadOptions) -> Result<Option<Vec<String>>> {
        if is_wordnet(path)? {
            return Ok(None);
        }
        let rows = table::read(path, options, &mut Skips::default())?;
        Ok(Some(words::distinct(&rows)))
    }
}

fn is_wordnet(path: &Path) -> Result<bool> {
    if path.is_dir() && !path.join("data.noun").is_file() {
        let expected = "senses come from a table, or from WordNet's folder with data.noun in it";
        return Err(Error::in_file(path.display(), expected));
    }
    Ok(path.is_dir())
}

struct Reader<'a> {
    sample: &'a Sample,
    spelling: &'a Spelling,
    locator: Locator<'a>,
    skips: Skips,
}

impl Reader<'_> {
    /// The senses that `rows` give to the sample's word at `index`.
    fn entry(&mut self, index: usize, rows: &[&Row]) -> Result<Vec<GivenSense>> {
        if rows.is_empty() {
            return Ok(Vec::new());
        }
        let word = &self.sample.words[index];
        let (mut senses, numbers) = self.senses(rows);
        let mut claims = Claims::new(self.sample, word, self.spelling);
        // Rows that name their use go first, so that no look-alike takes it from them.
        let mut unnamed = Vec::new();
        for (row, &sense) in rows.iter().zip(&numbers) {
            let marked = self.locator.marked(word, row);
            if !claims.by_identifier(row, marked.as_ref(), sense) {
                unnamed.push((row, sense, marked));
            }
        }
        for (row, sense, marked) in unnamed {
            if row.readings.is_empty() {
                if row.identifier.is_some() && row.gloss.is_none() {
                    let reason =
                        "rows of senses with no example, whose identifier is not in the sample";
                    self.skips.add(reason, &row.place);
                }
                continue;
            }
            let example = match marked {
                None => self.locator.search(index, row, &mut self.skips)?,
                marked => marked,
            };
            if let Some(example) = example.filter(|found| !claims.by_place(row, found, sense)) {
                senses[sense].examples.push(example);
            }
        }
        claims.settle(&mut senses, &mut self.skips);
        self.note_blank(word, &senses);
        Ok(senses)
    }

    /// The senses with their names and glosses, and the index of each row's.
    fn senses(&self, rows: &[&Row]) -> (Vec<GivenSense>, Vec<usize>) {
        // Sense 1 of bank_nn is not sense 1 of bank_vb.
        let classes: BTreeSet<_> = (rows.iter())
            .map(|row| split_tag(&row.word).1.map(|class| class as u8))
            .collect();
        let mut senses: Vec<GivenSense> = Vec::new();
        let mut known: HashMap<String, usize> = HashMap::default();
        let number = |row: &&Row| {
            let name = match classes.len() {
                1 => row.sense.clone(),
                _ => format!("{} {}", row.word, row.sense),
            };
            let number = *known.entry(group_key(&name)).or_insert(senses.len());
            if number == senses.len() {
                senses.push(GivenSense {
                    name,
                    ..GivenSense::default()
                });
            }
            if let Some(gloss) = &row.gloss {
                let gloss = self.spelling.modernise(gloss);
                let all = senses[number]
                    .gloss
                    .get_or_insert_with(|| gloss.to_string());
                if all.len() < GLOSS_BYTES && !all.to_lowercase().contains(&gloss.to_lowercase()) {
                    all.extend(["; ", &gloss]);
                }
            }
            number
        };
        let numbers = rows.iter().map(number).collect();
        (senses, numbers)
    }

    fn note_blank(&mut self, word: &Word, senses: &[GivenSense]) {
        for sense in senses {
            if sense.gloss.is_none() && sense.examples.is_empty() && sense.uses.is_empty() {
                self.skips.add(
                    "senses with no gloss or example, in which no use can fall",
                    format!("{}: {}", word.name, sense.name),
                );
            }
        }
    }
}
