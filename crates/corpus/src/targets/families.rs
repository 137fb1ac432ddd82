//! Grouping the tokens of a corpus into words, by their lemmas or stems.

use std::collections::BTreeMap;

use foldhash::HashMap;

use super::english;
use super::groups::{Family, Group, Stoplist, usual_form};
use super::lexicon::Lexicon;
use super::tables::read_lemma_table;
use super::vocabulary::Tally;
use crate::corpus::Corpus;
use crate::error::Result;
use crate::text::case::{Case, has_capital};

/// A family's key, and whether it has a capital where that tells words apart.
type FamilyKey = (String, Option<bool>);

/// Starts the key of a function word, which must not join a family: "wills" is no form of "will".
const FUNCTION: char = '!';
/// Starts the key of a word in the user's table of lemmas, before the lemma.
const TABLED: char = '=';

pub(super) struct Grouper<'a> {
    corpus: &'a Corpus,
    lexicon: &'a Lexicon,
    stoplist: &'a Stoplist,
    lemmas: HashMap<String, String>,
}

impl<'a> Grouper<'a> {
    pub fn new(corpus: &'a Corpus, lexicon: &'a Lexicon, stoplist: &'a Stoplist) -> Result<Self> {
        let table = read_lemma_table(&corpus.options, &corpus.spelling, lexicon.case)?;
        let forms = table
            .iter()
            .flat_map(|(lemma, forms)| forms.iter().map(move |form| (form.clone(), lemma.clone())));
        let lemmas = table
            .keys()
            .map(|lemma| (lexicon.case.fold(lemma), lemma.clone()));
        Ok(Self {
            corpus,
            lexicon,
            stoplist,
            lemmas: forms.chain(lemmas).collect(),
        })
    }

    pub fn groups<'t>(&self, tokens: Family<'t>) -> Vec<Group<'t>> {
        let traits = &self.corpus.traits;
        let mut families: BTreeMap<FamilyKey, Family> = BTreeMap::new();
        for (token, mut tallies) in tokens {
            let capital = traits.capital_nouns.then(|| has_capital(token));
            if capital == Some(true) && !traits.lemmatised {
                // At the start of a sentence it may be no noun.
                tallies
                    .iter_mut()
                    .for_each(|tally| tally.all = tally.judged);
            }
            let key = (self.key(token, Tally::sum(&tallies)), capital);
            families.entry(key).or_default().push((token, tallies));
        }
        if !traits.lemmatised {
            if self.lexicon.morphology.is("en") {
                families = families.into_iter().flat_map(split_lookalikes).collect();
            }
            self.join_missed_forms(&mut families);
        }
        let group = |((key, capital), family): (FamilyKey, Family<'t>)| Group {
            name: key
                .strip_prefix(TABLED)
                .map_or_else(|| usual_form(&family, self.lexicon), String::from),
            is_function: key.starts_with(FUNCTION),
            words: vec![key],
            capital,
            family,
        };
        families.into_iter().map(group).collect()
    }

    fn key(&self, token: &str, tally: Tally) -> String {
        let form = self.lexicon.case.fold(token);
        if self.stoplist.contains(token, tally) {
            format!("{FUNCTION}{form}")
        } else if self.corpus.traits.lemmatised {
            self.lexicon.orthography.standard(&form)
        } else {
            let lemma = self.lemmas.get(&form);
            lemma.map_or_else(
                || self.lexicon.stemmed(&form).word,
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
                *sizes.entry(self.lexicon.case.fold(token)).or_default() += Tally::sum(tallies).all;
                homes.insert(self.lexicon.case.fold(token), key.clone());
            }
        }
        let mut moves: BTreeMap<String, &String> = BTreeMap::new();
        for (form, &size) in &sizes {
            let missed = match form
                .strip_suffix('s')
                .filter(|noun| self.lexicon.morphology.is("en") && noun.ends_with("ing"))
            {
                Some(noun) => vec![noun.to_owned()],
                None => self.lexicon.morphology.missed_forms(form),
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
                .extract_if(.., |(token, _)| self.lexicon.case.fold(token) == *form)
                .collect();
            families
                .entry(homes[*to].clone())
                .or_default()
                .extend(moved);
        }
        families.retain(|_, family| !family.is_empty());
    }
}

/// Parts English words that share a stem, though neither is a form of the other: main and Maine.
fn split_lookalikes(((key, capital), mut family): (FamilyKey, Family)) -> Vec<(FamilyKey, Family)> {
    let mut parts = Vec::new();
    while family.len() > 1 && !key.starts_with([FUNCTION, TABLED]) {
        let forms: Vec<String> = family
            .iter()
            .map(|(token, _)| Case::default().fold(token))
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
        let part = family.extract_if(.., |(token, _)| own.contains(&Case::default().fold(token)));
        parts.push(((format!("{key} {}", parts.len()), capital), part.collect()));
    }
    parts.extend((!family.is_empty()).then_some(((key, capital), family)));
    parts
}
