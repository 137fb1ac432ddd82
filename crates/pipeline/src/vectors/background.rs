//! Ordinary words of the user's texts, against which the targets are measured.

use std::collections::{BTreeMap, HashMap};

use sensedrift_analysis::Vectors;
use sensedrift_analysis::labels::number_labels;
use sensedrift_corpus::{ByteSpan, Sample};
use xxhash_rust::xxh3::xxh3_64;

use crate::content_words::ContentWords;

/// How many passages of a use table lend their other words, over all periods.
const TABLE_PASSAGES: usize = 1500;
/// The nearest this many words of a passage are taken, so that one long text cannot take over.
const WORDS_A_PASSAGE: usize = 24;
/// Where each background word costs a pass: this many forms, with this many uses in each period.
const COSTLY_FORMS: usize = 30;
const COSTLY_USES: usize = 8;

/// A passage to encode.
pub(super) struct Job {
    pub passage: usize,
    /// Each target with its row in the store.
    pub targets: Vec<(ByteSpan, usize)>,
    pub background: Vec<ByteSpan>,
}

pub struct Background {
    pub vectors: Vectors,
    /// Each row's passage, and its place there.
    pub places: Vec<(usize, ByteSpan)>,
    pub periods: Vec<u32>,
    /// Rows that are spelt alike have the same number.
    pub forms: Vec<u32>,
}

impl Background {
    pub(super) fn new(
        sample: &Sample,
        mut found: Vec<(usize, ByteSpan, Vec<f32>)>,
        width: usize,
    ) -> Self {
        // They come in whatever order the threads finish.
        found.sort_unstable_by_key(|&(passage, span, _)| (passage, span));
        let places: Vec<_> = found
            .iter()
            .map(|&(passage, span, _)| (passage, span))
            .collect();
        let period = |&(passage, _): &(usize, _)| sample.period_of_passage(passage) as u32;
        Self {
            periods: places.iter().map(period).collect(),
            forms: number_labels(
                places
                    .iter()
                    .map(|&(passage, span)| &sample.passages[passage].text[span.range()]),
            ),
            vectors: Vectors::new(
                found
                    .into_iter()
                    .flat_map(|(_, _, vector)| vector)
                    .collect(),
                width,
            ),
            places,
        }
    }
}

/// Chooses the background words. A corpus has passages set aside for this, which are encoded on
/// their own so that no target affects them. A use table has only the words around its targets.
pub(super) fn plan(sample: &Sample, jobs: &mut Vec<Job>) {
    let content = ContentWords::new(sample);
    for passage in sample.background.iter().map(|&passage| passage as usize) {
        let background = content.around(passage, ByteSpan::default(), WORDS_A_PASSAGE);
        jobs.push(Job {
            passage,
            targets: Vec::new(),
            background,
        });
    }
    if sample.background.is_empty() {
        let mut order: Vec<&mut Job> = jobs
            .iter_mut()
            .filter(|job| !job.targets.is_empty())
            .collect();
        order.sort_by_cached_key(|job| xxh3_64(sample.passages[job.passage].text.as_bytes()));
        let mut taken = HashMap::<usize, usize>::new();
        for job in order {
            let period = sample.period_of_passage(job.passage);
            let taken = taken.entry(period).or_default();
            if *taken < TABLE_PASSAGES.div_ceil(sample.periods.len()) {
                *taken += 1;
                job.background = content.around(job.passage, job.targets[0].0, WORDS_A_PASSAGE);
            }
        }
    }
}

/// For a model that takes a pass for each word: keeps a few uses of the forms that are commonest
/// in all periods, which is what drift and scale are measured on, and gives each its own job.
pub(super) fn thin(sample: &Sample, jobs: &mut Vec<Job>) {
    let mut by_form = BTreeMap::<&str, Vec<Vec<(usize, ByteSpan)>>>::new();
    for job in jobs.iter_mut() {
        let passage = &sample.passages[job.passage];
        let period = sample.period_of_passage(job.passage);
        for span in job.background.drain(..) {
            let periods = by_form.entry(&passage.text[span.range()]).or_default();
            periods.resize(sample.periods.len(), Vec::new());
            periods[period].push((job.passage, span));
        }
    }
    let mut forms: Vec<_> = by_form.into_values().collect();
    forms.sort_by_key(|periods| {
        let counts = || periods.iter().map(Vec::len);
        std::cmp::Reverse((counts().min(), counts().sum::<usize>()))
    });
    for mut places in forms.into_iter().take(COSTLY_FORMS).flatten() {
        places
            .sort_by_cached_key(|&(passage, _)| xxh3_64(sample.passages[passage].text.as_bytes()));
        let job = |(passage, span)| Job {
            passage,
            targets: Vec::new(),
            background: vec![span],
        };
        jobs.extend(places.into_iter().take(COSTLY_USES).map(job));
    }
}
