//! The pass that counts the targets and keeps the sentences that may be sampled.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex};

use foldhash::HashMap;
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::counts::FormTally;
use super::plan::{Scan, Shard};
use super::reservoir::{Reservoir, Ticket};
use crate::corpus::{Census, Chunk, Origin, Sentence, Tags, find_words, lock};
use crate::error::Result;
use crate::input::Input;
use crate::periods::group_key;
use crate::sample::ByteSpan;
use crate::selection::{Excluded, Labels};
use crate::targets::matcher::{Matcher, Memo, Standing};
use crate::watch::Watch;

/// Background sentences in all periods together.
pub(super) const BACKGROUND: usize = 1200;

/// What some shards contribute to a sample.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct PartialSample {
    pub(super) census: Census,
    pub(super) excluded: Excluded,
    /// By [`group_key`].
    pub(super) periods: BTreeMap<String, PeriodPart>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct PeriodPart {
    /// Running words. Labels may be listed more than once.
    pub words: Vec<(Labels, u64)>,
    /// A form may be listed more than once.
    pub forms: Vec<FormTally>,
    pub sentences: Vec<Kept>,
}

/// A sentence that some word, or the background, may sample.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Kept {
    pub priority: u64,
    #[serde(with = "shared")]
    pub origin: Arc<Origin>,
    pub position: u64,
    pub passage: String,
    pub sentence: ByteSpan,
    pub tags: Option<Box<Tags>>,
    pub is_cased: bool,
}

mod shared {
    use super::{Arc, Deserialize, Origin, Serialize};

    pub fn serialize<S: serde::Serializer>(
        origin: &Origin,
        serializer: S,
    ) -> Result<S::Ok, S::Error> {
        origin.serialize(serializer)
    }

    pub fn deserialize<'de, D: serde::Deserializer<'de>>(
        deserializer: D,
    ) -> Result<Arc<Origin>, D::Error> {
        Origin::deserialize(deserializer).map(Arc::new)
    }
}

impl Kept {
    pub fn ticket(&self) -> Ticket {
        Ticket {
            priority: self.priority,
            document: self.origin.key,
        }
    }

    /// Decides between repeats within a document.
    pub fn place(&self) -> (&str, u64) {
        (&self.origin.name, self.position)
    }

    pub fn as_sentence<'a>(&'a self, words: &'a mut Vec<ByteSpan>) -> Sentence<'a> {
        let (text, tags) = (&self.passage[self.sentence.range()], self.tags.as_deref());
        find_words(text, tags, words);
        Sentence {
            passage: &self.passage,
            start: self.sentence.start as usize,
            text,
            words,
            tags,
            position: self.position,
            is_cased: self.is_cased,
        }
    }
}

/// A word or two, such as a page number, says little of the corpus.
pub(super) fn suits_background(sentence: &Sentence) -> bool {
    sentence.words.len() >= 3
}

/// A sentence held by several reservoirs.
#[derive(Clone)]
struct Held(Arc<Kept>);

impl Ord for Held {
    fn cmp(&self, other: &Self) -> std::cmp::Ordering {
        self.0.place().cmp(&other.0.place())
    }
}

impl PartialOrd for Held {
    fn partial_cmp(&self, other: &Self) -> Option<std::cmp::Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Held {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Held {}

/// A period's reservoirs, shared by all threads: for each target its own and one for its rival
/// spellings, then the background's.
type Reservoirs = Arc<Vec<Mutex<ByStratum>>>;

/// Each stratum is sampled on its own, so that a small one is not starved.
type ByStratum = BTreeMap<u64, Reservoir<Held>>;

#[derive(Default)]
struct Worker {
    memo: Memo,
    excluded: Excluded,
    /// By the period's name as written.
    periods: HashMap<(String, Labels), WorkerPeriod>,
}

struct WorkerPeriod {
    reservoirs: Reservoirs,
    words: u64,
    forms: HashMap<(usize, u64), FormTally>,
}

impl PartialSample {
    pub fn merge(&mut self, other: PartialSample) {
        self.census.merge(other.census);
        self.excluded.merge(other.excluded);
        for (period, part) in other.periods {
            let own = self.periods.entry(period).or_default();
            own.words.extend(part.words);
            own.forms.extend(part.forms);
            own.sentences.extend(part.sentences);
        }
    }
}

impl Scan {
    /// Samples a shard. `inputs` is consulted only for those held in memory.
    pub fn sample(&self, shard: Shard, inputs: &[Input], watch: &Watch) -> Result<PartialSample> {
        let targets = self.targets()?;
        let lexicon = self.lexicon(watch)?;
        let matcher = self.matcher(targets, &lexicon);
        let shared: Mutex<BTreeMap<String, Reservoirs>> = Mutex::default();
        let new_period = |name: &str| {
            let new = || Arc::new((0..=2 * targets.len()).map(|_| Mutex::default()).collect());
            let reservoirs = lock(&shared)
                .entry(group_key(name))
                .or_insert_with(new)
                .clone();
            WorkerPeriod {
                reservoirs,
                words: 0,
                forms: HashMap::default(),
            }
        };
        let (workers, census) = self.corpus.scan(
            &self.pass("Sampling uses", shard, inputs, watch),
            |worker: &mut Worker, chunk| {
                let period = worker
                    .periods
                    .entry((chunk.origin.period.clone(), chunk.origin.labels))
                    .or_insert_with_key(|(name, _)| new_period(name));
                self.corpus.sentences(chunk, |sentence| {
                    self.offer(
                        sentence,
                        chunk,
                        &matcher,
                        &mut worker.memo,
                        &mut worker.excluded,
                        period,
                    )
                });
            },
        )?;
        let mut partial = PartialSample {
            census,
            ..PartialSample::default()
        };
        for worker in workers {
            partial.excluded.merge(worker.excluded);
            for ((name, labels), period) in worker.periods {
                let part = partial.periods.entry(group_key(&name)).or_default();
                part.words.push((labels, period.words));
                part.forms.extend(period.forms.into_values());
            }
        }
        for (key, reservoirs) in std::mem::take(&mut *lock(&shared)) {
            let held = (reservoirs.iter())
                .flat_map(|strata| std::mem::take(&mut *lock(strata)).into_values())
                .flat_map(Reservoir::into_items);
            // The last reservoir to let go of a sentence hands it over. One that drops it instead
            // must not be the last, so all are pruned first.
            let held: Vec<Held> = held.collect();
            let sentences = held.into_iter().filter_map(|held| Arc::into_inner(held.0));
            partial
                .periods
                .entry(key)
                .or_default()
                .sentences
                .extend(sentences);
        }
        Ok(partial)
    }

    fn offer(
        &self,
        sentence: &Sentence,
        chunk: &Chunk,
        matcher: &Matcher,
        memo: &mut Memo,
        excluded: &mut Excluded,
        period: &mut WorkerPeriod,
    ) {
        period.words += sentence.words.len() as u64;
        let priority = xxh3_64_with_seed(sentence.text.as_bytes(), self.corpus.options.seed);
        let ticket = Ticket {
            priority,
            document: chunk.origin.key,
        };
        let mut held = None;
        let mut offer = |strata: &Mutex<ByStratum>, stratum: u64, size: usize| {
            let keep = || {
                Held(Arc::new(Kept {
                    priority,
                    origin: chunk.origin.clone(),
                    position: sentence.position,
                    passage: sentence.passage.to_owned(),
                    sentence: ByteSpan::from(sentence.start..sentence.start + sentence.text.len()),
                    tags: sentence.tags.cloned().map(Box::new),
                    is_cased: sentence.is_cased,
                }))
            };
            lock(strata)
                .entry(stratum)
                .or_insert_with(|| Reservoir::new(size))
                .offer(ticket, || held.get_or_insert_with(keep).clone());
        };
        let (labels, size) = (chunk.origin.labels, self.max_uses());
        let mut phrases = None;
        for found in matcher.find(sentence, memo) {
            let phrases = phrases.get_or_insert_with(|| self.corpus.exclusions.find(sentence.text));
            if found.standing != Standing::Rejected && excluded.takes(phrases, found.span) {
                continue;
            }
            let form = &sentence.text[found.span.range()];
            let tally = period.forms.entry((
                found.target,
                xxh3_64_with_seed(form.as_bytes(), found.standing as u64),
            ));
            let tally = tally.or_insert_with(|| FormTally::new(found, form, labels));
            tally.count(sentence, found, &self.corpus.traits);
            match found.standing {
                Standing::Own => offer(&period.reservoirs[2 * found.target], labels.stratum, size),
                Standing::Rival => offer(
                    &period.reservoirs[2 * found.target + 1],
                    labels.stratum,
                    size,
                ),
                Standing::Rejected => {}
            }
        }
        if let Some(background) = period
            .reservoirs
            .last()
            .filter(|_| suits_background(sentence))
        {
            offer(background, Labels::default().stratum, BACKGROUND);
        }
    }
}
