//! Finding targets in sentences.
//!
//! The targets' phrases form a trie, so the time does not grow with the number that start alike.

use std::cmp::Reverse;

use foldhash::HashMap;
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::lexicon::{Kind, Lexicon, STEMMED};
use super::target::{Key, Slot, Target};
use super::token_cache::{Fits, TokenCache};
use crate::corpus::Sentence;
use crate::sample::ByteSpan;
use crate::text::case::{HYPHENS, has_capital};
use crate::text::tags::WordClass;
use crate::text::words::is_unspaced;
use crate::word_list::lemma_of;

const ROOT: u32 = 0;

/// Whether an occurrence counts.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
pub(crate) enum Standing {
    #[default]
    Own,
    /// Of a word that may be another spelling of the target. It counts if it proves so.
    Rival,
    /// Of a form that could be the target's, and is more likely another word's. It is only reported.
    Rejected,
}

/// An occurrence of a target.
#[derive(Clone, Copy)]
pub(crate) struct Found {
    pub target: usize,
    pub standing: Standing,
    /// Its first and last word.
    pub words: (usize, usize),
    pub span: ByteSpan,
}

pub(crate) struct Matcher<'a> {
    targets: &'a [Target],
    lexicon: &'a Lexicon,
    /// Slots are numbered, and equal ones share their number.
    slots: HashMap<&'a Key, Vec<u32>>,
    /// By skeleton: a slot for a target's rivals, and that target.
    rivals: HashMap<String, Vec<(u32, usize)>>,
    /// By word: the slots for its rejected forms.
    rejected: HashMap<&'a str, Vec<u32>>,
    /// From a node and a slot to the next node.
    edges: HashMap<(u32, u32), u32>,
    /// For each node, the targets that end there, and how.
    ends: Vec<Vec<(usize, Standing)>>,
    /// Whether any target needs the lexicon, and its stemmer.
    needs_words: bool,
    needs_stems: bool,
    lemma_forms_only: bool,
}

/// One thread's working memory.
#[derive(Default)]
pub(crate) struct Memo {
    tokens: TokenCache,
    /// Of the sentence's words.
    hashes: Vec<u64>,
    /// The stretches of the sentence that fit some slot: first word, last word and slots.
    steps: Vec<(usize, usize, Fits)>,
    found: Vec<Found>,
}

impl Memo {
    #[inline]
    fn add_step(
        &mut self,
        hash: u64,
        (first, last): (usize, usize),
        find: impl FnOnce() -> Vec<u32>,
    ) {
        let fits = self.tokens.fits(hash, find);
        if fits.0 < fits.1 {
            self.steps.push((first, last, fits));
        }
    }
}

fn hash_of(token: &str, is_lemma: bool) -> u64 {
    xxh3_64_with_seed(token.as_bytes(), is_lemma.into())
}

impl<'a> Matcher<'a> {
    pub fn new(targets: &'a [Target], lexicon: &'a Lexicon, lemma_forms_only: bool) -> Self {
        let mut matcher = Self {
            targets,
            lexicon,
            slots: HashMap::default(),
            rivals: HashMap::default(),
            rejected: HashMap::default(),
            edges: HashMap::default(),
            ends: vec![Vec::new()],
            needs_words: false,
            needs_stems: false,
            lemma_forms_only,
        };
        let mut numbers: HashMap<&Slot, u32> = HashMap::default();
        for (index, target) in targets.iter().enumerate() {
            for phrase in &target.phrases {
                let mut node = ROOT;
                for slot in phrase {
                    let next = numbers.len() as u32;
                    let number = *numbers
                        .entry(slot)
                        .or_insert_with(|| matcher.add_slot(slot, next));
                    node = matcher.child(node, number);
                }
                matcher.ends[node as usize].push((index, Standing::Own));
            }
        }
        let doubted = targets
            .iter()
            .enumerate()
            .filter(|(_, target)| target.has_doubts && !lemma_forms_only);
        for ((index, target), slot) in doubted.zip((numbers.len() as u32..).step_by(2)) {
            for word in &target.words {
                if lexicon.orthography.has_rivals() {
                    matcher.need(word);
                    matcher
                        .rivals
                        .entry(lexicon.skeleton(word))
                        .or_default()
                        .push((slot, index));
                }
                matcher.rejected.entry(word).or_default().push(slot + 1);
            }
            for (slot, standing) in [(slot, Standing::Rival), (slot + 1, Standing::Rejected)] {
                let node = matcher.child(ROOT, slot);
                matcher.ends[node as usize].push((index, standing));
            }
        }
        matcher
    }

    fn add_slot(&mut self, slot: &'a Slot, number: u32) -> u32 {
        for key in slot {
            self.slots.entry(key).or_default().push(number);
            if let Key::Word(word) = key {
                self.need(word);
            }
        }
        number
    }

    fn need(&mut self, word: &str) {
        self.needs_words = true;
        self.needs_stems |= word.starts_with(STEMMED);
    }

    fn child(&mut self, node: u32, slot: u32) -> u32 {
        *self.edges.entry((node, slot)).or_insert_with(|| {
            self.ends.push(Vec::new());
            self.ends.len() as u32 - 1
        })
    }

    /// The occurrences in a sentence, in order. Those of one target never overlap.
    pub fn find<'m>(&self, sentence: &Sentence, memo: &'m mut Memo) -> &'m [Found] {
        memo.tokens.make_room();
        memo.steps.clear();
        memo.hashes.clear();
        let words = (0..sentence.words.len()).map(|index| sentence.word(index));
        memo.hashes.extend(words.map(|word| hash_of(word, false)));
        memo.tokens.preload(&memo.hashes);
        for index in 0..sentence.words.len() {
            match sentence.lemma(index) {
                None => {
                    let find = || self.slots_of(sentence.word(index), false);
                    memo.add_step(memo.hashes[index], (index, index), find);
                }
                Some(lemma) => {
                    let others = sentence.other_lemmas(index).iter().map(String::as_str);
                    for lemma in others.chain([lemma]) {
                        self.add_step(lemma, true, (index, index), memo);
                    }
                }
            }
            for (last, compound) in sentence.compounds(index) {
                self.add_step(compound, false, (index, last), memo);
            }
        }
        let mut found = std::mem::take(&mut memo.found);
        found.clear();
        for (step, &(first, _, _)) in memo.steps.iter().enumerate() {
            self.follow(sentence, memo, step, (ROOT, first), &mut found);
        }
        if found.len() > 1 {
            drop_overlaps(&mut found);
        }
        memo.found = found;
        &memo.found
    }

    fn add_step(&self, token: &str, is_lemma: bool, words: (usize, usize), memo: &mut Memo) {
        memo.add_step(hash_of(token, is_lemma), words, || {
            self.slots_of(token, is_lemma)
        });
    }

    /// Takes a step from a node of the trie, in a phrase that began at the word `first`.
    fn follow(
        &self,
        sentence: &Sentence,
        memo: &Memo,
        step: usize,
        (node, first): (u32, usize),
        found: &mut Vec<Found>,
    ) {
        let (_, last, fits) = memo.steps[step];
        for &slot in memo.tokens.slots(fits) {
            let Some(&node) = self.edges.get(&(node, slot)) else {
                continue;
            };
            for &(target, standing) in &self.ends[node as usize] {
                let span = self.span(&self.targets[target], sentence, first, last);
                found.extend(span.map(|span| Found {
                    target,
                    standing,
                    words: (first, last),
                    span,
                }));
            }
            let later = memo.steps.iter().enumerate().skip(step + 1);
            for (next, &(index, _, _)) in later.take_while(|(_, (index, _, _))| *index <= last + 1)
            {
                if index == last + 1 && adjoins(sentence, index) {
                    self.follow(sentence, memo, next, (node, first), found);
                }
            }
        }
    }

    /// The place of a phrase that has the target's words, if it is the target in all else too.
    fn span(
        &self,
        target: &Target,
        sentence: &Sentence,
        first: usize,
        last: usize,
    ) -> Option<ByteSpan> {
        let mut span = ByteSpan {
            start: sentence.words[first].start,
            end: sentence.words[last].end,
        };
        if target.class.is_some() && sentence.text[span.range()] == target.name {
            span.end = span.start + lemma_of(&target.name).len() as u32;
        }
        let case = self.lexicon.case;
        let is_spelt_right = !self.lemma_forms_only
            || case.lower(&sentence.text[span.range()]) == case.lower(&target.lemma);
        (is_spelt_right && fits(target, sentence, first, last)).then_some(span)
    }

    #[cold]
    fn slots_of(&self, token: &str, is_lemma: bool) -> Vec<u32> {
        let token = self.lexicon.case.fold(token);
        let mut slots = Vec::new();
        let mut readings = match self.needs_words && !is_lemma {
            true => self.lexicon.readings(&token, self.needs_stems),
            false => Vec::new(),
        };
        for reading in readings.extract_if(.., |reading| reading.kind == Kind::Rejected) {
            slots.extend(self.rejected.get(&*reading.word).into_iter().flatten());
        }
        for reading in readings.iter().filter(|_| !self.rivals.is_empty()) {
            let rivals = self
                .rivals
                .get(&self.lexicon.skeleton(&reading.word))
                .into_iter()
                .flatten();
            let others =
                rivals.filter(|(_, target)| !self.targets[*target].words.contains(&reading.word));
            slots.extend(others.map(|(slot, _)| slot));
        }
        let own = match is_lemma {
            true => Key::Lemma(self.lexicon.orthography.standard(&token)),
            false => Key::Form(token),
        };
        for key in readings
            .into_iter()
            .map(|reading| Key::Word(reading.word))
            .chain([own])
        {
            slots.extend(self.slots.get(&key).into_iter().flatten());
        }
        slots.sort_unstable();
        slots.dedup();
        slots
    }
}

/// Of a target's occurrences that overlap, keeps the first, and of those the longest.
fn drop_overlaps(found: &mut Vec<Found>) {
    found.sort_unstable_by_key(|one| (one.target, one.words.0, one.standing, Reverse(one.words.1)));
    found.dedup_by(|next, kept| next.target == kept.target && next.words.0 <= kept.words.1);
    found.sort_unstable_by_key(|one| (one.words.0, one.target));
}

/// Whether a word goes on from the one before, with no comma or the like between them.
fn adjoins(sentence: &Sentence, index: usize) -> bool {
    match sentence.gap_before(index) {
        " " => {
            sentence.tags.is_some()
                || !(sentence.word(index).starts_with(is_unspaced)
                    && sentence.word(index - 1).starts_with(is_unspaced))
        }
        gap => {
            ["", "'", "’", ".", "/", "&", "・"].contains(&gap)
                || gap.strip_prefix(HYPHENS) == Some("")
        }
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
        Some(lemma)
            if sentence
                .tags
                .is_some_and(|tags| tags.lemmas.contains(char::is_uppercase)) =>
        {
            has_capital(lemma) == capital
        }
        _ => has_capital(sentence.word(first)) == capital || !sentence.case_tells(first),
    };
    target.class.is_none_or(is_class) && target.capital.is_none_or(has_case)
}
