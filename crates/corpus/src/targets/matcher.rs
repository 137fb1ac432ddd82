//! Finding targets in sentences.

use foldhash::HashMap;
use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::{Key, Morphology, Target};
use crate::ByteSpan;
use crate::corpus::{Corpus, Sentence};
use crate::text::{WordClass, is_unspaced};

/// How many distinct tokens a thread remembers, so that memory does not grow with the corpus.
const MEMO_TOKENS: usize = 200_000;

/// A place in one of a target's phrases.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Place {
    slot: usize,
    target: usize,
    phrase: usize,
}

/// An occurrence of a target.
#[derive(Clone, Copy)]
pub(crate) struct Found {
    pub target: usize,
    /// Its first and last word.
    pub words: (usize, usize),
    pub span: ByteSpan,
}

pub(crate) struct Matcher<'a> {
    targets: &'a [Target],
    places: HashMap<&'a Key, Vec<Place>>,
    /// Absent if no target needs it.
    morphology: Option<Morphology>,
    lemma_forms_only: bool,
}

/// One thread's working memory.
#[derive(Default)]
pub(crate) struct Memo {
    /// From a token's hash to its range in `places`.
    tokens: HashMap<u64, (u32, u32)>,
    places: Vec<Place>,
    /// The range of each word in the sentence.
    ranges: Vec<(u32, u32)>,
    found: Vec<Found>,
}

impl<'a> Matcher<'a> {
    pub fn new(targets: &'a [Target], corpus: &Corpus) -> Self {
        let mut places: HashMap<&Key, Vec<Place>> = HashMap::default();
        for (target, Target { phrases, .. }) in targets.iter().enumerate() {
            for (phrase, slots) in phrases.iter().enumerate() {
                for (slot, keys) in slots.iter().enumerate() {
                    keys.iter().for_each(|key| {
                        places.entry(key).or_default().push(Place {
                            slot,
                            target,
                            phrase,
                        })
                    });
                }
            }
        }
        let stems = places.keys().any(|key| matches!(key, Key::Family(_)));
        Self {
            targets,
            places,
            morphology: stems.then(|| Morphology::new(corpus.traits.language.as_deref())),
            lemma_forms_only: corpus.options.lemma_forms_only,
        }
    }

    /// The occurrences in a sentence, in order. Those of one target never overlap.
    pub fn find<'m>(&self, sentence: &Sentence, memo: &'m mut Memo) -> &'m [Found] {
        if memo.tokens.len() > MEMO_TOKENS {
            memo.tokens.clear();
            memo.places.clear();
        }
        let Memo {
            tokens,
            places,
            ranges,
            found,
        } = memo;
        ranges.clear();
        found.clear();
        for index in 0..sentence.words.len() {
            let lemma = sentence.lemma(index);
            let token = lemma.unwrap_or_else(|| sentence.word(index));
            let hash = xxh3_64_with_seed(token.as_bytes(), lemma.is_some().into());
            ranges.push(*tokens.entry(hash).or_insert_with(|| {
                let start = places.len() as u32;
                places.extend(self.places_of(token, lemma.is_some()));
                (start, places.len() as u32)
            }));
        }
        let places_at = |index: usize| {
            ranges.get(index).map_or(&[][..], |&(start, end)| {
                &places[start as usize..end as usize]
            })
        };
        for first in 0..ranges.len() {
            for place in places_at(first).iter().take_while(|place| place.slot == 0) {
                let target = &self.targets[place.target];
                let last = first + target.phrases[place.phrase].len() - 1;
                let follows = |index: usize| {
                    places_at(index)
                        .binary_search(&Place {
                            slot: index - first,
                            ..*place
                        })
                        .is_ok()
                        && adjoins(sentence, index)
                };
                let overlaps = || {
                    found
                        .iter()
                        .rev()
                        .find(|other| other.target == place.target)
                        .is_some_and(|other| other.words.1 >= first)
                };
                if (first + 1..=last).all(follows)
                    && fits(target, sentence, first, last)
                    && !overlaps()
                {
                    let mut span = ByteSpan {
                        start: sentence.words[first].start,
                        end: sentence.words[last].end,
                    };
                    if target.class.is_some() && sentence.text[span.range()] == target.name {
                        span.end = span.start + crate::lemma_of(&target.name).len() as u32;
                    }
                    if !self.lemma_forms_only
                        || sentence.text[span.range()].to_lowercase() == target.lemma.to_lowercase()
                    {
                        found.push(Found {
                            target: place.target,
                            words: (first, last),
                            span,
                        });
                    }
                }
            }
        }
        found
    }

    fn places_of(&self, token: &str, is_lemma: bool) -> Vec<Place> {
        let token = token.to_lowercase();
        let family = self
            .morphology
            .as_ref()
            .filter(|_| !is_lemma)
            .map(|morphology| Key::Family(morphology.family(&token)));
        let own = if is_lemma {
            Key::Lemma(token)
        } else {
            Key::Form(token)
        };
        let keys = family.iter().chain([&own]);
        let mut places: Vec<Place> = keys
            .filter_map(|key| self.places.get(key))
            .flatten()
            .copied()
            .collect();
        places.sort_unstable();
        places.dedup();
        places
    }
}

/// Whether a word goes on from the one before, with no comma or the like between them.
fn adjoins(sentence: &Sentence, index: usize) -> bool {
    match sentence.gap_before(index) {
        " " => {
            sentence.tags.is_some()
                || !(sentence.word(index).starts_with(is_unspaced)
                    && sentence.word(index - 1).starts_with(is_unspaced))
        }
        gap => ["", "-", "‐", "'", "’", ".", "/", "&", "・"].contains(&gap),
    }
}

/// Whether the part of speech and the letter case are the target's.
fn fits(target: &Target, sentence: &Sentence, first: usize, last: usize) -> bool {
    let is_class = |wanted: WordClass| {
        let is_wanted = |class: WordClass| {
            class == wanted || (class, wanted) == (WordClass::Name, WordClass::Noun)
        };
        (first..=last).any(|index| sentence.class(index).is_none_or(is_wanted))
    };
    let has_case = |capital: bool| match sentence.lemma(first) {
        Some(lemma) => lemma.starts_with(char::is_uppercase) == capital,
        None => {
            sentence.word(first).starts_with(char::is_uppercase) == capital
                || (!capital && sentence.is_opening(first))
        }
    };
    target.class.is_none_or(is_class) && target.capital.is_none_or(has_case)
}
