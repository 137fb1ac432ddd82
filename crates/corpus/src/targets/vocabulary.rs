//! Counting the tokens of a corpus.

use std::collections::BTreeMap;

use foldhash::HashMap;
use serde::{Deserialize, Serialize};

use crate::corpus::{Corpus, Sentence};
use crate::periods::{Periods, group_key};
use crate::text::tags::WordClass;

/// A token with a tally for each period.
pub(super) type Counted<'a> = (&'a str, Vec<Tally>);

/// How often each token occurs, by period. Tokens are lemmas if the corpus has them.
/// In plain text, a hyphenated compound is counted besides its parts.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Vocabulary(BTreeMap<String, Tokens>);

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Tokens(HashMap<Box<str>, Tally>);

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Tally {
    pub all: u64,
    /// Where it can be told from a name, which leaves out the start of a sentence.
    pub judged: u64,
    pub names: u64,
    /// In text that is all in one case.
    pub uncased: u64,
    /// Tagged as a function word.
    pub closed: u64,
}

impl Tally {
    pub fn add(&mut self, other: Tally) {
        self.all += other.all;
        self.judged += other.judged;
        self.names += other.names;
        self.uncased += other.uncased;
        self.closed += other.closed;
    }

    pub fn sum<'a>(tallies: impl IntoIterator<Item = &'a Tally>) -> Tally {
        let mut sum = Tally::default();
        tallies.into_iter().for_each(|tally| sum.add(*tally));
        sum
    }
}

impl Vocabulary {
    pub fn of_period(&mut self, period: &str) -> &mut Tokens {
        self.0.entry(group_key(period)).or_default()
    }

    pub(super) fn periods(&self) -> usize {
        self.0.len()
    }

    /// The places of the first and the last period in a token's tallies.
    pub(super) fn ends(&self, periods: &Periods) -> [Option<usize>; 2] {
        let names = periods.order(self.0.keys().map(String::as_str));
        [names.first(), names.last()].map(|name| {
            let key = group_key(name?);
            self.0.keys().position(|own| *own == key)
        })
    }

    /// In alphabetical order.
    pub(super) fn tokens(&self) -> Vec<Counted<'_>> {
        let mut tokens: HashMap<&str, Vec<Tally>> = HashMap::default();
        for (period, counted) in self.0.values().enumerate() {
            for (token, tally) in &counted.0 {
                let none = || vec![Tally::default(); self.periods()];
                tokens.entry(token).or_insert_with(none)[period] = *tally;
            }
        }
        let mut tokens: Vec<Counted> = tokens.into_iter().collect();
        tokens.sort_unstable_by_key(|(token, _)| *token);
        tokens
    }

    pub fn merge(&mut self, other: Vocabulary) {
        for (period, mut tokens) in other.0 {
            let own = self.0.entry(period).or_default();
            if own.0.len() < tokens.0.len() {
                std::mem::swap(own, &mut tokens);
            }
            tokens
                .0
                .into_iter()
                .for_each(|(token, tally)| own.0.entry(token).or_default().add(tally));
        }
    }
}

impl Tokens {
    pub fn count(&mut self, sentence: &Sentence, corpus: &Corpus) {
        let (traits, excluded) = (&corpus.traits, corpus.exclusions.find(sentence.text));
        for index in (0..sentence.words.len()).filter(|&at| !excluded.hold(sentence.words[at])) {
            let token = sentence
                .lemma(index)
                .unwrap_or_else(|| sentence.word(index));
            let is_name = sentence.is_name(index, traits);
            let tally = Tally {
                all: 1,
                judged: is_name.is_some().into(),
                names: (is_name == Some(true)).into(),
                uncased: (!sentence.is_cased).into(),
                closed: (sentence.class(index) == Some(WordClass::Closed)).into(),
            };
            self.add(token, tally);
            if !traits.tokenised {
                sentence
                    .compounds(index)
                    .for_each(|(_, compound)| self.add(compound, tally));
            }
        }
    }

    fn add(&mut self, token: &str, tally: Tally) {
        match self.0.get_mut(token) {
            Some(known) => known.add(tally),
            None => drop(self.0.insert(token.into(), tally)),
        }
    }
}
