//! Targets from the corpus's own vocabulary.

use std::collections::BTreeMap;

use foldhash::HashMap;
use serde::{Deserialize, Serialize};

use super::families::{FUNCTION, Grouper};
use super::{Key, Target};
use crate::corpus::{Corpus, Sentence, Traits};
use crate::periods::group_key;
use crate::skips::Skips;
use crate::text::{WordClass, is_unspaced};
use crate::word_list::split_tag;
use crate::{Error, Result};

/// A word is a name in a period if it looks like one this often.
const NAME_SHARE: f64 = 0.8;

/// How often each token occurs, by period. Tokens are lemmas if the corpus has them.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Vocabulary(BTreeMap<String, Tokens>);

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Tokens(HashMap<Box<str>, Tally>);

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Tally {
    pub all: u64,
    /// Where it can be told from a name, which leaves out the start of a sentence.
    pub judged: u64,
    names: u64,
    /// Tagged as a function word.
    pub closed: u64,
}

impl Tally {
    fn add(&mut self, other: Tally) {
        self.all += other.all;
        self.judged += other.judged;
        self.names += other.names;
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
    pub fn count(&mut self, sentence: &Sentence, traits: &Traits) {
        for index in 0..sentence.words.len() {
            let token = sentence
                .lemma(index)
                .unwrap_or_else(|| sentence.word(index));
            let is_name = sentence.is_name(index, traits);
            let tally = Tally {
                all: 1,
                judged: is_name.is_some().into(),
                names: (is_name == Some(true)).into(),
                closed: (sentence.class(index) == Some(WordClass::Closed)).into(),
            };
            match self.0.get_mut(token) {
                Some(known) => known.add(tally),
                None => drop(self.0.insert(token.into(), tally)),
            }
        }
    }
}

/// The words with `min_uses` in two periods, in alphabetical order.
pub(crate) fn discover(
    vocabulary: &Vocabulary,
    corpus: &Corpus,
    min_uses: usize,
    skips: &mut Skips,
) -> Result<Vec<Target>> {
    let periods = vocabulary.0.len();
    let mut tokens: HashMap<&str, Vec<Tally>> = HashMap::default();
    for (period, counted) in vocabulary.0.values().enumerate() {
        for (token, tally) in &counted.0 {
            tokens
                .entry(token)
                .or_insert_with(|| vec![Tally::default(); periods])[period] = *tally;
        }
    }
    let running = Tally::sum(tokens.values().flatten()).all;
    let unspaced = Tally::sum(
        tokens
            .iter()
            .filter(|(token, _)| token.starts_with(is_unspaced))
            .flat_map(|(_, tallies)| tallies),
    );
    if !corpus.traits.tokenised && 2 * unspaced.all > running {
        return Err(Error::Invalid(
            "this script puts no spaces between words, so name the targets with --words".into(),
        ));
    }
    let grouper = Grouper::new(corpus, running)?;
    let mut targets = BTreeMap::new();
    for ((key, capital), family) in grouper.families(tokens) {
        let by_period: Vec<Tally> = (0..periods)
            .map(|period| Tally::sum(family.iter().map(|(_, tallies)| &tallies[period])))
            .collect();
        let frequent: Vec<&Tally> = by_period
            .iter()
            .filter(|tally| tally.all >= min_uses as u64)
            .collect();
        let name = grouper.name(&key, &family);
        if frequent.len() < periods.min(2) {
            skips.add("words that are too rare to compare", name);
        } else if key.starts_with(FUNCTION) {
            skips.add("function words and numbers", name);
        } else if frequent
            .iter()
            .all(|tally| tally.judged > 0 && tally.names as f64 >= NAME_SHARE * tally.judged as f64)
        {
            skips.add("words that are names in every period", name);
        } else {
            let target = targets.entry(name.clone()).or_insert_with(|| Target {
                lemma: split_tag(&name).0.to_owned(),
                class: split_tag(&name).1,
                name,
                capital,
                phrases: vec![vec![Vec::new()]],
            });
            let forms = family.iter().map(|(token, _)| token.to_lowercase());
            target.phrases[0][0]
                .extend(forms.flat_map(|form| [Key::Lemma(form.clone()), Key::Form(form)]));
        }
    }
    Ok(targets.into_values().collect())
}
