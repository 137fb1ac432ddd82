//! Knowing a row of senses for one of the sample's uses.

use foldhash::HashMap;

use super::{Example, GivenSense, Row};
use crate::periods::group_name;
use crate::sample::{Sample, Word};
use crate::skips::Skips;
use crate::text::Spelling;
use crate::uses::durel_line;

/// What is left of a text whatever a table's writer, a spreadsheet or autocorrect did to its cell.
fn essence(text: &str) -> String {
    let mut line = durel_line(text);
    line.retain(char::is_alphanumeric);
    line
}

fn identifier_key(identifier: &str) -> String {
    durel_line(&group_name(identifier)).replace(['“', '”'], "")
}

/// A text's essence, and where the word starts in that.
type Place = (String, usize);

fn place(text: &str, start: u32) -> Place {
    (essence(text), essence(&text[..start as usize]).len())
}

/// The senses that rows have given to the uses of one word.
pub(super) struct Claims<'a> {
    spelling: &'a Spelling,
    places: Vec<Place>,
    /// Data sets repeat identifiers, and periods repeat sentences.
    by_identifier: HashMap<String, Vec<usize>>,
    by_place: HashMap<Place, Vec<usize>>,
    senses: Vec<Option<usize>>,
    /// The rows that came too late.
    disputes: Vec<String>,
}

impl<'a> Claims<'a> {
    pub fn new(sample: &Sample, word: &Word, spelling: &'a Spelling) -> Self {
        let mut claims = Self {
            spelling,
            places: Vec::new(),
            by_identifier: HashMap::default(),
            by_place: HashMap::default(),
            senses: vec![None; word.uses.len()],
            disputes: Vec::new(),
        };
        for (index, word_use) in word.uses.iter().enumerate() {
            let identifier = identifier_key(&sample.identifier_of(word, word_use));
            let place = place(&sample.passage_of(word_use).text, word_use.span.start);
            claims
                .by_identifier
                .entry(identifier)
                .or_default()
                .push(index);
            claims
                .by_place
                .entry(place.clone())
                .or_default()
                .push(index);
            claims.places.push(place);
        }
        claims
    }

    /// Whether the row names a use, and has its text or none. `marked` is what its offsets give.
    pub fn by_identifier(&mut self, row: &Row, marked: Option<&Example>, sense: usize) -> bool {
        let named = (row.identifier.as_deref())
            .and_then(|identifier| self.by_identifier.get(&identifier_key(identifier)));
        let Some(mut uses) = named.cloned() else {
            return false;
        };
        if let Some(cell) = row.readings.first() {
            let texts = [essence(cell), essence(&self.spelling.modernise(cell))];
            uses.retain(|&index| texts.contains(&self.places[index].0));
        }
        if let Some(marked) = marked.filter(|_| uses.len() > 1) {
            let place = place(&marked.text, marked.span.start);
            uses.sort_by_key(|&index| self.places[index] != place);
        }
        self.claim(&uses, row, sense)
    }

    /// Whether the example is a use.
    pub fn by_place(&mut self, row: &Row, example: &Example, sense: usize) -> bool {
        let uses = self.by_place.get(&place(&example.text, example.span.start));
        self.claim(&uses.cloned().unwrap_or_default(), row, sense)
    }

    fn claim(&mut self, uses: &[usize], row: &Row, sense: usize) -> bool {
        let is_other = |&index: &usize| self.senses[index] != Some(sense);
        match uses.iter().find(|&&index| self.senses[index].is_none()) {
            Some(&index) => self.senses[index] = Some(sense),
            None if uses.is_empty() => return false,
            None if uses.iter().all(is_other) => self.disputes.push(row.place.clone()),
            None => {}
        }
        true
    }

    pub fn settle(self, senses: &mut [GivenSense], skips: &mut Skips) {
        for (index, sense) in self.senses.into_iter().enumerate() {
            if let Some(sense) = sense {
                senses[sense].uses.push(index);
            }
        }
        for place in self.disputes {
            skips.add(
                "rows of senses whose use another row has put in another sense",
                place,
            );
        }
    }
}
