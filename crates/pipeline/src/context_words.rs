//! The words near a word's uses that set some of them apart: a sense, a period, a branch.

use std::collections::{BTreeSet, HashMap, HashSet};

use sensedrift_analysis::findings::{UseResult, WordResult};
use sensedrift_corpus::{ByteSpan, Sample, Word};

use crate::content_words::ContentWords;

const CONTEXT_WORDS_A_USE: usize = 6;
const CONTEXT_WORDS_A_SENSE: usize = 8;
const CONTEXT_WORDS_A_PART: usize = 4;
/// How many passages show which words are common anywhere.
const PASSAGES_COUNTED: usize = 5000;
/// Shrinkage of a word's rate in other uses towards its rate anywhere, in uses.
const PRIOR_USES: f64 = 20.0;

pub(crate) struct ContextWords<'a> {
    sample: &'a Sample,
    content: ContentWords<'a>,
    /// For each word, the share of passages that have it among a handful of words.
    common: HashMap<String, f64>,
}

/// The words near one target's uses, by number.
pub(crate) struct Neighbourhood<'a> {
    pub spellings: Vec<&'a str>,
    /// The rate of each near any word.
    anywhere: Vec<f64>,
    /// Each once, with where it stands.
    pub by_use: Vec<Vec<(usize, ByteSpan)>>,
}

impl<'a> ContextWords<'a> {
    pub fn new(sample: &'a Sample) -> Self {
        let (content, mut common) = (ContentWords::new(sample), HashMap::new());
        let step = sample.passages.len().div_ceil(PASSAGES_COUNTED).max(1);
        let passages = (0..sample.passages.len()).step_by(step);
        let share = 1.0 / passages.len() as f64;
        for passage in passages {
            for span in content.around(passage, ByteSpan::default(), CONTEXT_WORDS_A_USE) {
                *common
                    .entry(sample.passages[passage].text[span.range()].to_lowercase())
                    .or_default() += share;
            }
        }
        Self {
            sample,
            content,
            common,
        }
    }

    pub fn near(&self, word: &Word) -> Neighbourhood<'a> {
        let forms = word
            .uses
            .iter()
            .map(|word_use| self.sample.form_of(word_use));
        let own_forms: HashSet<String> = forms.map(str::to_lowercase).collect();
        let (mut numbers, mut spellings, mut anywhere) = (HashMap::new(), Vec::new(), Vec::new());
        let mut by_use = Vec::new();
        for word_use in &word.uses {
            let (passage, mut found) = (word_use.passage as usize, Vec::new());
            for span in self
                .content
                .around(passage, word_use.span, CONTEXT_WORDS_A_USE)
            {
                let written = &self.sample.passages[passage].text[span.range()];
                let folded = written.to_lowercase();
                if own_forms.contains(&folded) {
                    continue;
                }
                let number = *numbers.entry(folded).or_insert_with_key(|folded| {
                    spellings.push(written);
                    anywhere.push(self.common.get(folded).copied().unwrap_or_default() + 1e-3);
                    spellings.len() - 1
                });
                // Lower case sorts last, so a capital stays only if the word always has one.
                spellings[number] = written.max(spellings[number]);
                if found.iter().all(|&(known, _)| known != number) {
                    found.push((number, span));
                }
            }
            by_use.push(found);
        }
        Neighbourhood {
            spellings,
            anywhere,
            by_use,
        }
    }
}

impl Neighbourhood<'_> {
    /// `periods` has that of each use.
    pub fn describe(&self, periods: &[u32], result: &mut WordResult) {
        let uses = &result.uses;
        let those = |holds: &dyn Fn(usize, &UseResult) -> bool| -> Vec<usize> {
            (0..uses.len())
                .filter(|&index| uses[index].is_some_and(|found| holds(index, &found)))
                .collect()
        };
        for (number, sense) in (0..).zip(&mut result.senses) {
            let members = those(&|_, found| found.sense == number);
            let others = self.tally(&those(&|_, found| found.sense != number));
            sense.context_words = self.telling(&members, &others, CONTEXT_WORDS_A_SENSE);
            let in_period = |period| {
                let members =
                    those(&|index, found| found.sense == number && periods[index] == period);
                self.telling(&members, &others, CONTEXT_WORDS_A_PART)
            };
            sense.context_by_period = (0..sense.counts.len() as u32).map(in_period).collect();

            let leaves = members
                .iter()
                .filter_map(|&index| Some(uses[index]?.branch));
            let branches: BTreeSet<u32> = leaves.flat_map(path).collect();
            let below = |branch| {
                those(&|_, found| {
                    found.sense == number && path(found.branch).any(|node| node == branch)
                })
            };
            let of_branch = |branch: u32| {
                (
                    branch,
                    self.telling(
                        &below(branch),
                        &self.tally(&below(branch ^ 1)),
                        CONTEXT_WORDS_A_PART,
                    ),
                )
            };
            sense.context_by_branch = branches.into_iter().map(of_branch).collect();
        }
    }

    /// How many of the `uses` have each word, and how many they are.
    fn tally(&self, uses: &[usize]) -> (Vec<f64>, f64) {
        let mut counts = vec![0.0; self.spellings.len()];
        let near = uses.iter().flat_map(|&index| &self.by_use[index]);
        near.for_each(|&(number, _)| counts[number] += 1.0);
        (counts, uses.len() as f64)
    }

    /// The words with the highest count × log of their rate over that in the `others`.
    fn telling(
        &self,
        uses: &[usize],
        (others, other_size): &(Vec<f64>, f64),
        most: usize,
    ) -> Vec<String> {
        let (counts, size) = self.tally(uses);
        let merit = |number: usize| {
            let elsewhere =
                (others[number] + PRIOR_USES * self.anywhere[number]) / (other_size + PRIOR_USES);
            (
                counts[number] * (counts[number] / size / elsewhere).ln(),
                self.spellings[number],
            )
        };
        let recurring = (0..counts.len()).filter(|&number| counts[number] >= 2.0);
        let mut words: Vec<_> = recurring
            .map(merit)
            .filter(|(merit, _)| *merit > 0.0)
            .collect();
        words.sort_by(|a, b| b.0.total_cmp(&a.0).then_with(|| a.1.cmp(b.1)));
        words
            .into_iter()
            .take(most)
            .map(|(_, word)| word.to_owned())
            .collect()
    }
}

/// From a node of a sense's tree up to the root, which is left out.
fn path(leaf: u32) -> impl Iterator<Item = u32> {
    std::iter::successors(Some(leaf), |node| Some(node / 2)).take_while(|&node| node > 1)
}
