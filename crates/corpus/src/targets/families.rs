//! Grouping the tokens of a corpus into words.

use std::collections::BTreeMap;

use foldhash::HashMap;

use super::discovery::Tally;
use super::morphology::read_lemma_table;
use super::{Morphology, english};
use crate::Result;
use crate::corpus::{Corpus, Traits};
use crate::text::{FunctionWords, is_unspaced};

/// The spellings of one word, each with a tally per period.
pub(super) type Family<'a> = Vec<(&'a str, Vec<Tally>)>;
/// A family's key, and whether it has a capital where that tells words apart.
pub(super) type FamilyKey = (String, Option<bool>);

/// Starts the key of a function word, which must not join a family: "wills" is no form of "will".
pub(super) const FUNCTION: char = '!';
/// Starts the key of a word in the user's table of lemmas, before the lemma.
const TABLED: char = '=';

pub(super) struct Grouper<'a> {
    traits: &'a Traits,
    morphology: Morphology,
    function_words: FunctionWords,
    lemmas: HashMap<String, String>,
    running: u64,
}

impl<'a> Grouper<'a> {
    pub fn new(corpus: &'a Corpus, running: u64) -> Result<Self> {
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

    pub fn families<'t>(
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
            if self.morphology.is("en") {
                families = families.into_iter().flat_map(split_lookalikes).collect();
            }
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
                None => self.morphology.missed_forms(form),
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
    pub fn name(&self, key: &str, family: &Family) -> String {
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
            let is_slip = 40 * count < total && !self.morphology.is("en");
            (
                is_slip,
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

/// Parts English words that share a stem, though neither is a form of the other: main and Maine.
fn split_lookalikes(((key, capital), mut family): (FamilyKey, Family)) -> Vec<(FamilyKey, Family)> {
    let mut parts = Vec::new();
    while family.len() > 1 && !key.starts_with([FUNCTION, TABLED]) {
        let forms: Vec<String> = family
            .iter()
            .map(|(token, _)| token.to_lowercase())
            .collect();
        let is_bare = |form: &&String| {
            !(form.ends_with('s') && !form.ends_with("ss") || english::is_participle(form))
        };
        let coverage = |own: &Vec<String>| {
            let covered = forms
                .iter()
                .zip(&family)
                .filter(|(form, _)| own.contains(form));
            Tally::sum(covered.flat_map(|(_, (_, tallies))| tallies)).all
        };
        let candidates = forms
            .iter()
            .filter(is_bare)
            .map(|form| english::all_forms(form));
        let Some(own) = candidates.max_by_key(coverage) else {
            break;
        };
        let part = family.extract_if(.., |(token, _)| own.contains(&token.to_lowercase()));
        parts.push(((format!("{key} {}", parts.len()), capital), part.collect()));
    }
    parts.extend((!family.is_empty()).then_some(((key, capital), family)));
    parts
}
