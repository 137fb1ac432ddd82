//! The words near a word's uses that set each of its senses apart.

use std::collections::{HashMap, HashSet};

use sensedrift_analysis::findings::WordResult;
use sensedrift_corpus::{ByteSpan, Sample, Word};

use crate::content_words::ContentWords;

const CONTEXT_WORDS_A_USE: usize = 6;
const CONTEXT_WORDS_A_SENSE: usize = 8;
/// How many passages show which words are common anywhere.
const PASSAGES_COUNTED: usize = 5000;
/// Shrinkage of a word's rate in other senses towards its rate anywhere, in uses.
const PRIOR_USES: f64 = 20.0;

pub(crate) struct ContextWords<'a> {
    sample: &'a Sample,
    content: ContentWords<'a>,
    /// For each word, the share of passages that have it among a handful of words.
    common: HashMap<String, f64>,
}

impl<'a> ContextWords<'a> {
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

    /// As they are written, by their lower-case form.
    fn words_near(&self, passage: usize, centre: ByteSpan) -> HashMap<String, &'a str> {
        let text = &self.sample.passages[passage].text;
        let spans = self.content.around(passage, centre, CONTEXT_WORDS_A_USE);
        let words = spans.iter().map(|span| &text[span.range()]);
        words.map(|word| (word.to_lowercase(), word)).collect()
    }

    /// For each sense, the words with the highest count × log of their rate over that elsewhere.
    pub fn describe(&self, word: &Word, result: &mut WordResult) {
        let mut sizes = vec![0.0; result.senses.len()];
        let (mut counts, mut own_forms) = (HashMap::<String, Vec<f64>>::new(), HashSet::new());
        let mut spellings = HashMap::<String, &str>::new();
        let uses = word.uses.iter().zip(&result.uses);
        for (word_use, sense) in
            uses.filter_map(|(word_use, found)| Some((word_use, found.as_ref()?.sense)))
        {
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
                    / (sizes.iter().sum::<f64>() - size + PRIOR_USES);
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
        for (sense, words) in result
            .senses
            .iter_mut()
            .zip(sizes.iter().enumerate().map(telling))
        {
            sense.context_words = words;
        }
    }
}
