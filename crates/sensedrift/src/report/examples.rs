//! Chooses the sentences to show of a word, and cuts them to a readable length.

use sensedrift_corpus::{Sample, Use};

use crate::Comparison;

/// Characters of context on each side of the target.
const CONTEXT: usize = 150;
/// A cut moves this many bytes at most to fall between words. Some scripts have no spaces.
const LONGEST_WORD: usize = 40;

/// The text before a use, the target, and the text after it.
pub(crate) fn excerpt(sample: &Sample, word_use: &Use) -> [String; 3] {
    let (text, span) = (&sample.passage_of(word_use).text, word_use.span.range());
    [
        tail(&text[..span.start]),
        text[span.clone()].into(),
        head(&text[span.end..]),
    ]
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
    /// A sense's typical uses. The most typical of each period that it is established in come
    /// first, so that a reader sees it at both ends of its life.
    pub(crate) fn typical_uses(&self, word: usize, sense: usize, count: usize) -> Vec<usize> {
        let result = &self.words[word];
        let period_of = |index: usize| self.sample.period_of(&self.sample.words[word].uses[index]);
        let mut members: Vec<(usize, f32)> = (result.uses.iter().enumerate())
            .filter_map(|(index, found)| {
                Some((
                    index,
                    found
                        .filter(|found| found.sense as usize == sense)?
                        .typicality,
                ))
            })
            .collect();
        members.sort_by(|a, b| b.1.total_cmp(&a.1));
        let members = || members.iter().map(|&(index, _)| index);

        let counts = &result.senses[sense].counts;
        let largest = counts.iter().copied().max().unwrap_or(0);
        let mut established = (0..counts.len()).filter(|&period| 5 * counts[period] >= largest);
        let ends = [established.next(), established.next_back()]
            .into_iter()
            .flatten();
        let at_ends = ends.filter_map(|period| members().find(|&index| period_of(index) == period));

        let mut chosen = Vec::new();
        for index in at_ends
            .chain(result.senses[sense].typical.iter().copied())
            .chain(members())
        {
            if chosen.len() < count && !chosen.contains(&index) {
                chosen.push(index);
            }
        }
        chosen.sort_by_key(|&index| period_of(index));
        chosen
    }

    /// The uses of a period that are least like anything in the other periods.
    pub(crate) fn novel_uses(&self, word: usize, period: usize, count: usize) -> Vec<usize> {
        let uses = self.sample.words[word]
            .uses
            .iter()
            .zip(&self.words[word].uses)
            .enumerate();
        let mut novel: Vec<(usize, f32)> = uses
            .filter(|(_, (word_use, _))| self.sample.period_of(word_use) == period)
            .filter_map(|(index, (_, found))| Some((index, found.as_ref()?.novelty)))
            .filter(|&(_, novelty)| novelty > 0.0)
            .collect();
        novel.sort_by(|a, b| b.1.total_cmp(&a.1));
        novel
            .into_iter()
            .take(count)
            .map(|(index, _)| index)
            .collect()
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
