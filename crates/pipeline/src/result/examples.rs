//! Chooses the sentences to show of a word, and cuts them to a readable length.

use std::collections::HashSet;

use sensedrift_analysis::findings::{Sense, UseResult};
use sensedrift_corpus::{Document, Sample, Use};

use super::comparison::Comparison;

/// Characters of context on each side of the target.
const CONTEXT: usize = 150;
/// A cut moves this many bytes at most to fall between words. Some scripts have no spaces.
const LONGEST_WORD: usize = 40;
/// Two uses are repeats if they agree for this many bytes on each side.
const PHRASE: usize = 40;

/// The text before a use, the target, and the text after it.
pub fn excerpt(sample: &Sample, word_use: &Use) -> [String; 3] {
    let (text, span) = (&sample.passage_of(word_use).text, word_use.span.range());
    [
        tail(&text[..span.start]),
        text[span.clone()].into(),
        head(&text[span.end..]),
    ]
}

/// The same, for the whole of the use's sentence.
pub fn sentence(sample: &Sample, word_use: &Use) -> [String; 3] {
    let (text, span) = (&sample.passage_of(word_use).text, word_use.span.range());
    let own = word_use
        .details
        .as_ref()
        .and_then(|details| details.sentence);
    let own = own.map_or(0..text.len(), |sentence| sentence.range());
    [
        own.start.min(span.start)..span.start,
        span.clone(),
        span.end..own.end.max(span.end),
    ]
    .map(|range| text[range].into())
}

/// A document by its author and title, where it has them, and then its `name`.
pub fn citation(document: &Document, name: &str) -> String {
    let known = ["author", "title"]
        .into_iter()
        .filter_map(|field| document.fields.get(field));
    known
        .filter(|part| *part != name)
        .chain([name])
        .collect::<Vec<_>>()
        .join(", ")
}

fn head(text: &str) -> String {
    let Some((end, _)) = text.char_indices().nth(CONTEXT) else {
        return text.into();
    };
    let space = text[..end]
        .rfind(' ')
        .filter(|space| end - space <= LONGEST_WORD);
    format!("{} …", &text[..space.unwrap_or(end)])
}

fn tail(text: &str) -> String {
    let Some((start, _)) = text.char_indices().nth_back(CONTEXT) else {
        return text.into();
    };
    let space = text[start..]
        .find(' ')
        .filter(|&space| space <= LONGEST_WORD);
    format!("… {}", &text[start + space.map_or(0, |space| space + 1)..])
}

impl Comparison {
    /// Period by period, and the most typical first within each.
    pub fn uses_of_sense(&self, word: usize, sense: usize) -> Vec<usize> {
        let mut uses = self.best_first(word, |found| {
            (found.sense as usize == sense).then(|| found.centrality())
        });
        uses.sort_by_key(|&index| self.period_of(word, index));
        uses
    }

    /// A sense's typical uses. They include one from the first and one from the last period that it
    /// is established in, so that a reader sees both ends of its life.
    pub fn typical_uses(&self, word: usize, sense: usize, count: usize) -> Vec<usize> {
        let Sense {
            counts, typical, ..
        } = &self.words[word].senses[sense];
        let members = self.uses_of_sense(word, sense);
        let largest = counts.iter().copied().max().unwrap_or(0);
        let mut established = (0..counts.len()).filter(|&period| 5 * counts[period] >= largest);
        let ends = [established.next(), established.next_back()]
            .into_iter()
            .flatten();
        let centrality =
            |index: usize| self.words[word].uses[index].map_or(0.0, |found| found.centrality());
        let is_typical = |index: usize| {
            let better = members
                .iter()
                .filter(|&&other| centrality(other) > centrality(index));
            2 * better.count() <= members.len()
        };
        let at_ends = ends.filter_map(|period| {
            members
                .iter()
                .find(|&&index| self.period_of(word, index) == period && is_typical(index))
        });
        let mut chosen = self.without_repeats(word, at_ends.chain(typical).chain(&members), count);
        chosen.sort_by_key(|&index| self.period_of(word, index));
        chosen
    }

    /// The first period of a word's older side, and the last of its newer.
    pub fn telling_periods(&self, word: usize) -> [usize; 2] {
        let [old, new] = &self.words[word].overall.sides;
        [old.first(), new.last()].map(|period| period.copied().unwrap_or(0))
    }

    /// The uses of a period that are least like anything in the other periods.
    pub fn novel_uses(&self, word: usize, period: usize, count: usize) -> Vec<usize> {
        let novel = self.best_first(word, |found| (found.novelty > 0.0).then_some(found.novelty));
        self.without_repeats(
            word,
            novel
                .iter()
                .filter(|&&index| self.period_of(word, index) == period),
            count,
        )
    }

    /// The uses that have a merit.
    fn best_first(&self, word: usize, merit: impl Fn(&UseResult) -> Option<f32>) -> Vec<usize> {
        let uses = self.words[word].uses.iter().enumerate();
        let mut ranked: Vec<_> = uses
            .filter_map(|(index, found)| Some((index, merit(found.as_ref()?)?)))
            .collect();
        ranked.sort_by(|a, b| b.1.total_cmp(&a.1));
        ranked.into_iter().map(|(index, _)| index).collect()
    }

    /// The first `count` uses that differ in their passage and in the words around them: texts get
    /// reprinted, and formulas recur.
    fn without_repeats<'a>(
        &self,
        word: usize,
        uses: impl Iterator<Item = &'a usize>,
        count: usize,
    ) -> Vec<usize> {
        let (mut phrases, mut passages) = (HashSet::new(), HashSet::new());
        let passage = |index: usize| self.sample.words[word].uses[index].passage;
        let text = |index: usize| {
            let word_use = &self.sample.words[word].uses[index];
            let (text, span) = (
                &self.sample.passage_of(word_use).text,
                word_use.span.range(),
            );
            &text[text.floor_char_boundary(span.start.saturating_sub(PHRASE))
                ..text.ceil_char_boundary(span.end + PHRASE)]
        };
        uses.copied()
            .filter(|&index| passages.insert(passage(index)) && phrases.insert(text(index)))
            .take(count)
            .collect()
    }

    fn period_of(&self, word: usize, index: usize) -> usize {
        self.sample.period_of(&self.sample.words[word].uses[index])
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #[test]
        fn a_cut_keeps_the_text_nearest_the_target(text in "[a語ß ]{0,400}") {
            let (start, end) = (head(&text), tail(&text));
            let (start, end) = (start.trim_end_matches(" …"), end.trim_start_matches("… "));
            prop_assert!(text.starts_with(start) && text.ends_with(end));
            let least = text.chars().count().min(CONTEXT - LONGEST_WORD);
            for kept in [start, end] {
                prop_assert!((least..=CONTEXT + 1).contains(&kept.chars().count()));
            }
        }
    }
}
