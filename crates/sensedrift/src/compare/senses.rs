//! Finds a word's senses, and what a reader needs to tell them apart.

use std::collections::{HashMap, HashSet};

use sensedrift_analysis::Vectors;
use sensedrift_analysis::clustering::cluster_count;
use sensedrift_analysis::senses;
use sensedrift_analysis::verdict::TestOptions;
use sensedrift_corpus::{ByteSpan, Sample, Use};

use super::{Sense, UseResult};
use crate::WordVectors;
use crate::vectors::ContentWords;

const CONTEXT_WORDS_A_USE: usize = 6;
const CONTEXT_WORDS_A_SENSE: usize = 8;
const TYPICAL_USES: usize = 5;
/// How many passages show which words are common anywhere.
const PASSAGES_COUNTED: usize = 5000;
/// The rate of a word in other senses is drawn towards its rate anywhere, as if by this many uses.
const PRIOR_USES: f64 = 20.0;

pub(super) struct SenseDescriber<'a> {
    sample: &'a Sample,
    content: ContentWords<'a>,
    /// For each word, the share of passages that have it among a handful of words.
    common: HashMap<String, f64>,
}

impl<'a> SenseDescriber<'a> {
    pub fn new(sample: &'a Sample) -> Self {
        let mut describer = Self {
            sample,
            content: ContentWords::new(sample),
            common: HashMap::new(),
        };
        let passages = (0..sample.passages.len())
            .step_by(sample.passages.len().div_ceil(PASSAGES_COUNTED).max(1));
        let share = 1.0 / passages.len() as f64;
        for passage in passages {
            for word in describer
                .words_near(passage, ByteSpan::default())
                .into_keys()
            {
                *describer.common.entry(word).or_default() += share;
            }
        }
        describer
    }

    /// The word's senses, and a result for each of its uses.
    pub fn describe(
        &self,
        word: usize,
        found: &WordVectors,
        denoised: &Vectors,
        options: TestOptions,
    ) -> (Vec<Sense>, Vec<Option<UseResult>>) {
        let all_uses = &self.sample.words[word].uses;
        let labels = senses::induce(denoised, options.scale, options.seed);
        let typicality = senses::typicality(denoised, &labels);
        let novelty = senses::novelty(denoised, &found.periods, options.seed);
        let mut uses = vec![None; all_uses.len()];
        for (row, place) in senses::map(denoised).into_iter().enumerate() {
            // More digits would only swell the stored result.
            let short = |value: f32| (value * 1e4).round() / 1e4;
            uses[found.uses[row]] = Some(UseResult {
                sense: labels[row],
                place: place.map(short),
                typicality: short(typicality[row]),
                novelty: short(novelty[row]),
            });
        }

        let context_words =
            self.context_words(found.uses.iter().map(|&index| &all_uses[index]), &labels);
        let sense = |(sense, context_words): (u32, Vec<String>)| {
            let mut rows: Vec<usize> = (0..labels.len())
                .filter(|&row| labels[row] == sense)
                .collect();
            let mut counts = vec![0; self.sample.periods.len()];
            rows.iter()
                .for_each(|&row| counts[found.periods[row] as usize] += 1);
            rows.sort_by(|&a, &b| typicality[b].total_cmp(&typicality[a]));
            let mut seen = HashSet::new();
            let (fresh, repeats): (Vec<_>, Vec<_>) = rows
                .iter()
                .map(|&row| found.uses[row])
                .partition(|&index| seen.insert(self.sample.passage_of(&all_uses[index]).document));
            Sense {
                counts,
                context_words,
                typical: fresh
                    .into_iter()
                    .chain(repeats)
                    .take(TYPICAL_USES)
                    .collect(),
            }
        };
        ((0..).zip(context_words).map(sense).collect(), uses)
    }

    /// As they are written, by their lower-case form.
    fn words_near(&self, passage: usize, centre: ByteSpan) -> HashMap<String, &'a str> {
        let text = &self.sample.passages[passage].text;
        let spans = self.content.around(passage, centre, CONTEXT_WORDS_A_USE);
        let words = spans.iter().map(|span| &text[span.range()]);
        words.map(|word| (word.to_lowercase(), word)).collect()
    }

    /// For each sense, the words with the highest count × log of their rate over that elsewhere.
    fn context_words(
        &self,
        uses: impl Iterator<Item = &'a Use>,
        labels: &[u32],
    ) -> Vec<Vec<String>> {
        let mut sizes = vec![0.0; cluster_count(labels)];
        let (mut counts, mut own_forms) = (HashMap::<String, Vec<f64>>::new(), HashSet::new());
        let mut spellings = HashMap::<String, &str>::new();
        for (word_use, &sense) in uses.zip(labels) {
            sizes[sense as usize] += 1.0;
            own_forms.insert(self.sample.form_of(word_use).to_lowercase());
            for (word, written) in self.words_near(word_use.passage as usize, word_use.span) {
                // Lower case sorts last, so a capital stays only if the word always has one.
                let spelling = spellings.entry(word.clone()).or_insert(written);
                *spelling = written.max(spelling);
                counts.entry(word).or_insert_with(|| vec![0.0; sizes.len()])[sense as usize] += 1.0;
            }
        }
        counts.retain(|word, _| !own_forms.contains(word));
        let telling = |(sense, size): (usize, &f64)| {
            let merit = |(word, counts): (&String, &Vec<f64>)| {
                let anywhere = self.common.get(word).copied().unwrap_or_default() + 1e-3;
                let elsewhere = (counts.iter().sum::<f64>() - counts[sense]
                    + PRIOR_USES * anywhere)
                    / (labels.len() as f64 - size + PRIOR_USES);
                (
                    counts[sense] * (counts[sense] / size / elsewhere).ln(),
                    spellings[word],
                )
            };
            let mut words: Vec<_> = counts
                .iter()
                .filter(|(_, counts)| counts[sense] >= 2.0)
                .map(merit)
                .filter(|(merit, _)| *merit > 0.0)
                .collect();
            words.sort_by(|a, b| b.0.total_cmp(&a.0).then_with(|| a.1.cmp(b.1)));
            words
                .into_iter()
                .take(CONTEXT_WORDS_A_SENSE)
                .map(|(_, word)| word.to_owned())
                .collect()
        };
        sizes.iter().enumerate().map(telling).collect()
    }
}
