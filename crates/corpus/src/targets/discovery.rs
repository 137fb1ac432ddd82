//! Targets from the corpus's own vocabulary.

use std::collections::BTreeMap;

use foldhash::HashMap;
use serde::{Deserialize, Serialize};

use super::morphology::read_lemma_table;
use super::{Key, Morphology, Target, english};
use crate::corpus::{Corpus, Sentence, Traits};
use crate::periods::group_key;
use crate::skips::Skips;
use crate::text::{FunctionWords, WordClass, is_unspaced};
use crate::{Error, Result};

/// A word is a name in a period if it looks like one this often.
const NAME_SHARE: f64 = 0.8;

/// How often each token occurs, by period. Tokens are lemmas if the corpus has them.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Vocabulary(BTreeMap<String, Tokens>);

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Tokens(HashMap<Box<str>, Tally>);

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
struct Tally {
    all: u64,
    /// Where it can be told from a name, which leaves out the start of a sentence.
    judged: u64,
    names: u64,
    /// Tagged as a function word.
    closed: u64,
}

impl Tally {
    fn add(&mut self, other: Tally) {
        self.all += other.all;
        self.judged += other.judged;
        self.names += other.names;
        self.closed += other.closed;
    }

    fn sum<'a>(tallies: impl IntoIterator<Item = &'a Tally>) -> Tally {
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

/// The spellings of one word, each with a tally per period.
type Family<'a> = Vec<(&'a str, Vec<Tally>)>;
/// A family's key, and whether it has a capital where that tells words apart.
type FamilyKey = (String, Option<bool>);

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
                lemma: crate::lemma_of(&name).to_owned(),
                name,
                capital,
                phrases: vec![vec![Vec::new()]],
                ..Target::default()
            });
            let forms = family.iter().map(|(token, _)| token.to_lowercase());
            target.phrases[0][0]
                .extend(forms.flat_map(|form| [Key::Lemma(form.clone()), Key::Form(form)]));
        }
    }
    Ok(targets.into_values().collect())
}

/// Starts the key of a function word, which must not join a family: "wills" is no form of "will".
const FUNCTION: char = '!';
/// Starts the key of a word in the user's table of lemmas, before the lemma.
const TABLED: char = '=';

struct Grouper<'a> {
    traits: &'a Traits,
    morphology: Morphology,
    function_words: FunctionWords,
    lemmas: HashMap<String, String>,
    running: u64,
}

impl<'a> Grouper<'a> {
    fn new(corpus: &'a Corpus, running: u64) -> Result<Self> {
        let table: BTreeMap<_, _> = read_lemma_table(&corpus.options, &corpus.spelling)?
            .into_iter()
            .collect();
        let forms = table
            .iter()
            .flat_map(|(lemma, forms)| forms.iter().map(move |form| (form.clone(), lemma.clone())));
        let language = corpus.traits.language.as_deref();
        Ok(Self {
            traits: &corpus.traits,
            morphology: Morphology::new(language),
            function_words: FunctionWords::of(language),
            lemmas: forms
                .chain(
                    table
                        .keys()
                        .map(|lemma| (lemma.to_lowercase(), lemma.clone())),
                )
                .collect(),
            running,
        })
    }

    fn families<'t>(
        &self,
        tokens: HashMap<&'t str, Vec<Tally>>,
    ) -> BTreeMap<FamilyKey, Family<'t>> {
        let mut families: BTreeMap<FamilyKey, Family> = BTreeMap::new();
        let mut tokens: Family = tokens.into_iter().collect();
        tokens.sort_unstable_by_key(|(token, _)| *token);
        for (token, mut tallies) in tokens {
            let capital = self
                .traits
                .capital_nouns
                .then(|| token.starts_with(char::is_uppercase));
            if capital == Some(true) && !self.traits.lemmatised {
                // At the start of a sentence it may be no noun.
                tallies
                    .iter_mut()
                    .for_each(|tally| tally.all = tally.judged);
            }
            families
                .entry((self.key(token, Tally::sum(&tallies)), capital))
                .or_default()
                .push((token, tallies));
        }
        if !self.traits.lemmatised {
            self.join_missed_forms(&mut families);
        }
        families
    }

    fn key(&self, token: &str, tally: Tally) -> String {
        let form = token.to_lowercase();
        let letters = form.chars().count();
        let is_numeral = form.contains(char::is_numeric)
            || (letters > 1 && form.chars().all(|c| "ivx".contains(c)));
        // With no list for the language, the commonest short words are taken for function words.
        let is_common = self.function_words.is_empty()
            && letters <= 4
            && tally.all > 1000.max(self.running / 500);
        let is_letter = letters == 1 && !form.starts_with(is_unspaced);
        if is_numeral
            || is_letter
            || is_common
            || 2 * tally.closed > tally.all
            || self.function_words.contains(&form)
        {
            format!("{FUNCTION}{form}")
        } else if self.traits.lemmatised {
            form
        } else {
            self.lemmas.get(&form).map_or_else(
                || self.morphology.family(&form),
                |lemma| format!("{TABLED}{lemma}"),
            )
        }
    }

    /// Moves "building" to "buildings" where that noun is common, and "gemacht" to "machen".
    fn join_missed_forms(&self, families: &mut BTreeMap<FamilyKey, Family>) {
        let mut sizes: HashMap<String, u64> = HashMap::default();
        let mut homes: HashMap<String, FamilyKey> = HashMap::default();
        for (key, family) in families
            .iter()
            .filter(|(key, _)| key.1 != Some(true) && !key.0.starts_with([FUNCTION, TABLED]))
        {
            for (token, tallies) in family {
                *sizes.entry(token.to_lowercase()).or_default() += Tally::sum(tallies).all;
                homes.insert(token.to_lowercase(), key.clone());
            }
        }
        let mut moves: BTreeMap<String, &String> = BTreeMap::new();
        for (form, &size) in &sizes {
            let missed = match form
                .strip_suffix('s')
                .filter(|noun| self.morphology.is("en") && noun.ends_with("ing"))
            {
                Some(noun) => vec![noun.to_owned()],
                None => self.morphology.german_verb_forms(form),
            };
            for missed in missed
                .into_iter()
                .filter(|missed| sizes.get(missed).is_some_and(|&own| 12 * size >= own))
            {
                moves
                    .entry(missed)
                    .and_modify(|to| *to = form.min(to))
                    .or_insert(form);
            }
        }
        for (form, to) in moves.iter().filter(|(_, to)| !moves.contains_key(**to)) {
            let family = families.entry(homes[form].clone()).or_default();
            let moved: Family = family
                .extract_if(.., |(token, _)| token.to_lowercase() == *form)
                .collect();
            families
                .entry(homes[*to].clone())
                .or_default()
                .extend(moved);
        }
        families.retain(|_, family| !family.is_empty());
    }

    /// The lemma, else the shortest form that is no mere slip, in its usual case.
    fn name(&self, key: &str, family: &Family) -> String {
        if let Some(lemma) = key.strip_prefix(TABLED) {
            return lemma.to_owned();
        }
        let mut forms: BTreeMap<String, Vec<(&str, Tally)>> = BTreeMap::new();
        for (token, tallies) in family {
            forms
                .entry(token.to_lowercase())
                .or_default()
                .push((token, Tally::sum(tallies)));
        }
        let total = Tally::sum(family.iter().flat_map(|(_, tallies)| tallies)).all;
        let rank = |(form, spellings): &(&String, &Vec<(&str, Tally)>)| {
            let count = Tally::sum(spellings.iter().map(|(_, tally)| tally)).all;
            let is_irregular = self.morphology.is("en")
                && english::listed_lemma(form).is_some_and(|lemma| lemma != *form);
            (
                200 * count < total,
                is_irregular,
                form.chars().count(),
                u64::MAX - count,
            )
        };
        let spellings = forms
            .iter()
            .min_by_key(rank)
            .into_iter()
            .flat_map(|(_, spellings)| spellings);
        let usual = spellings.max_by_key(|(token, tally)| (tally.judged, *token));
        usual
            .map(|(token, _)| token.to_string())
            .unwrap_or_default()
    }
}
