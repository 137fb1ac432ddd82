//! A word's uses in the page: where each stands in its passage, and what was found of it.

use std::collections::BTreeSet;

use sensedrift_corpus::Word;
use sensedrift_pipeline::result::sentence;
use serde::Serialize;

use crate::budget::Level;
use crate::contents::Material;
use crate::passages::Passages;

/// About what a use weighs in JSON, without its passage.
pub(crate) const BYTES: usize = 50;
/// More would not make the map any clearer.
const MAX_USES: usize = 5000;

/// The indices of the uses that a level keeps, in order.
pub(crate) fn kept(word: &Word, examples: &[usize], level: Level) -> Vec<usize> {
    let count = match level {
        Level::Summary => return Vec::new(),
        Level::Examples => 0,
        Level::Everything => word.uses.len().min(MAX_USES),
    };
    let spread = (0..count).map(|step| step * word.uses.len() / count);
    let kept: BTreeSet<usize> = spread.chain(examples.iter().copied()).collect();
    kept.into_iter().collect()
}

/// Column by column, which compresses best. Places in a text are in UTF-16 units, as JavaScript
/// counts.
#[derive(Default, Serialize)]
pub(crate) struct Uses {
    index: Vec<usize>,
    /// Only where the script cannot put it together, as these would be a fifth of a large page.
    identifier: Vec<Option<String>>,
    passage: Vec<usize>,
    start: Vec<usize>,
    length: Vec<usize>,
    /// Only where the passage has more than the use's sentence.
    sentence: Vec<Option<[usize; 2]>>,
    sense: Vec<Option<u32>>,
    branch: Vec<u32>,
    confidence: Vec<Option<f32>>,
    x: Vec<f32>,
    y: Vec<f32>,
}

impl Uses {
    pub fn new(material: &Material, word: usize, kept: &[usize], passages: &Passages) -> Self {
        let sample = &material.comparison.sample;
        let (word, result) = (&sample.words[word], &material.comparison.words[word]);
        let units = |text: &str| text.encode_utf16().count();
        let rounded = |value: f32, steps: f32| (value * steps).round() / steps;
        let mut uses = Self::default();
        for &index in kept {
            let (word_use, found) = (&word.uses[index], result.uses[index]);
            let (text, document) = (
                &sample.passage_of(word_use).text,
                sample.document_of(word_use),
            );
            let start = units(&text[..word_use.span.start as usize]);
            let [before, length, after] = sentence(sample, word_use).map(|part| units(&part));
            let own = [start - before, start + length + after];
            // Without its folders an identifier is not known again, but its sentence still is.
            let identifier = sample.identifier_of(word, word_use);
            let name = material.paths.hide(&document.name);
            let identifier = identifier.replace(&document.name, name);
            let usual = format!(
                "{}-{}-{name}-{}-{}",
                word.name,
                sample.periods[document.period as usize].name,
                sample.passage_of(word_use).position,
                word_use.span.start
            );
            uses.identifier
                .push((identifier != usual).then_some(identifier));
            uses.index.push(index);
            uses.passage.push(passages.number_of(word_use));
            uses.start.push(start);
            uses.length.push(length);
            uses.sentence.push((own != [0, units(text)]).then_some(own));
            uses.sense.push(found.map(|found| found.sense));
            uses.branch.push(found.map_or(1, |found| found.branch));
            let confidence = found.and_then(|found| found.confidence);
            uses.confidence
                .push(confidence.map(|value| rounded(value, 1e2)));
            let [x, y] = found.map_or([0.0; 2], |found| found.place);
            uses.x.push(rounded(x, 1e3));
            uses.y.push(rounded(y, 1e3));
        }
        uses
    }
}
