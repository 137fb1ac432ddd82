//! The tokens of a corpus that make one word, and how a dictionary groups them.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use foldhash::HashMap;

use super::english;
use super::lexicon::{Kind, Lexicon, Reading};
use super::vocabulary::{Counted, Tally};
use crate::text::case::has_capital;
use crate::text::function_words::FunctionWords;
use crate::text::words::is_unspaced;

/// A word that shares forms with another is in the corpus if its own make up one part in so many.
const OWN_PART: u64 = 12;

/// The spellings of one word.
pub(super) type Family<'a> = Vec<Counted<'a>>;

#[derive(Default)]
pub(super) struct Group<'a> {
    pub name: String,
    /// See [`Target::words`](super::target::Target::words).
    pub words: Vec<String>,
    pub capital: Option<bool>,
    pub is_function: bool,
    pub family: Family<'a>,
}

impl Group<'_> {
    pub fn tally(&self, period: usize) -> Tally {
        Tally::sum(self.family.iter().map(|(_, tallies)| &tallies[period]))
    }
}

/// Function words, numerals and single letters.
pub(super) struct Stoplist {
    pub words: FunctionWords,
    /// Running words in the corpus.
    pub running: u64,
}

impl Stoplist {
    pub fn contains(&self, token: &str, tally: Tally) -> bool {
        let letters = token.chars().count();
        let is_numeral = token.contains(char::is_numeric)
            || (letters > 1 && token.chars().all(|c| "ivxIVX".contains(c)));
        // With no list for the language, the commonest short words are taken for function words.
        let is_common =
            self.words.is_empty() && letters <= 4 && tally.all > 1000.max(self.running / 500);
        let is_letter = letters == 1 && !token.starts_with(is_unspaced);
        is_numeral
            || is_letter
            || is_common
            || 2 * tally.closed > tally.all
            || self.words.contains(token)
    }
}

/// The shortest form that is no mere slip, in its usual case.
pub(super) fn usual_form(family: &Family, lexicon: &Lexicon) -> String {
    let is_english = lexicon.morphology.is("en");
    let mut forms: BTreeMap<String, Vec<(&str, Tally)>> = BTreeMap::new();
    for (token, tallies) in family {
        forms
            .entry(lexicon.case.lower(token))
            .or_default()
            .push((token, Tally::sum(tallies)));
    }
    let total = Tally::sum(family.iter().flat_map(|(_, tallies)| tallies)).all;
    let rank = |(form, spellings): &(&String, &Vec<(&str, Tally)>)| {
        let count = Tally::sum(spellings.iter().map(|(_, tally)| tally)).all;
        let is_irregular =
            is_english && english::listed_lemma(form).is_some_and(|lemma| lemma != *form);
        let is_slip = 40 * count < total && !is_english;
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

/// A reading of a token, whether it has a capital where that matters, and its tally by period.
type Counts = (Reading, Option<bool>, Vec<Tally>);

/// What is known of a word while its tokens are gathered.
#[derive(Default)]
struct Draft<'a> {
    family: Family<'a>,
    /// Occurrences of each spelling of the lemma.
    lemmas: BTreeMap<String, u64>,
    /// Occurrences of the forms that are more likely this word's than another's.
    own: u64,
    stopped: u64,
}

/// Every word that the corpus shows, each with all the forms that it would match in a word list.
pub(super) fn by_dictionary<'t>(
    tokens: Family<'t>,
    lexicon: &Lexicon,
    stoplist: &Stoplist,
    capital_nouns: bool,
) -> Vec<Group<'t>> {
    let read = |(token, tallies): &Counted| {
        let readings = lexicon
            .readings(&lexicon.case.fold(token), true)
            .into_iter();
        let counted = readings.map(|reading| {
            let capital = (capital_nouns && reading.kind != Kind::Stemmed)
                .then(|| has_capital(&reading.lemma));
            let capital = capital.or(capital_nouns.then(|| has_capital(token)));
            (
                reading,
                capital,
                tallies
                    .iter()
                    .map(|tally| in_case(*tally, token, capital))
                    .collect(),
            )
        });
        counted
            .filter(|(_, _, tallies)| Tally::sum(tallies).all > 0)
            .collect()
    };
    let readings: Vec<Vec<Counts>> = tokens.iter().map(read).collect();
    let evidence = evidence(&tokens, &readings, lexicon);
    let mut drafts: BTreeMap<(String, Option<bool>), Draft> = BTreeMap::new();
    for ((token, _), readings) in tokens.iter().zip(readings) {
        let owners =
            [None, Some(false), Some(true)].map(|capital| owner(&readings, capital, &evidence));
        for (index, (reading, capital, tallies)) in readings.into_iter().enumerate() {
            if reading.kind == Kind::Rejected {
                continue;
            }
            let (is_own, tally) = (owners.contains(&Some(index)), Tally::sum(&tallies));
            let spelt = if capital == Some(true) {
                token.to_string()
            } else {
                lexicon.case.lower(token)
            };
            let draft = drafts.entry((reading.word, capital)).or_default();
            draft.own += if is_own { tally.all } else { 0 };
            draft.stopped += if stoplist.contains(&spelt, tally) {
                tally.all
            } else {
                0
            };
            *draft.lemmas.entry(reading.lemma).or_default() += tally.all;
            draft.family.push((token, tallies));
        }
    }
    let group = |((word, capital), draft): ((String, Option<bool>), Draft<'t>)| {
        let total = Tally::sum(draft.family.iter().flat_map(|(_, tallies)| tallies));
        // Old spellings are the longer ones: Rath, peace-keeping.
        let rank = |(lemma, count): &(String, u64)| (Reverse(lemma.chars().count()), *count);
        let lemma = draft
            .lemmas
            .into_iter()
            .max_by_key(rank)
            .map(|(lemma, _)| lemma);
        let name = lemma
            .filter(|lemma| !lemma.is_empty())
            .unwrap_or_else(|| usual_form(&draft.family, lexicon));
        // A stop list may hold a content word's commonest form, but hardly all its forms.
        let is_function = 10 * draft.stopped > 9 * total.all
            || (2 * draft.stopped > total.all && stoplist.contains(&name, total));
        (OWN_PART * draft.own >= total.all).then_some(Group {
            name,
            words: vec![word],
            capital,
            is_function,
            family: draft.family,
        })
    };
    drafts.into_iter().filter_map(group).collect()
}

/// How often each word occurs in a form that no other has, or as its lemma. The dictionary may give
/// a common word's forms to a rare one, and that does not show the rare one to be in the corpus.
fn evidence(tokens: &Family, readings: &[Vec<Counts>], lexicon: &Lexicon) -> HashMap<String, u64> {
    let mut evidence: HashMap<String, u64> = HashMap::default();
    for ((token, _), readings) in tokens.iter().zip(readings) {
        let is_inflection = readings
            .iter()
            .any(|(reading, ..)| reading.kind == Kind::Analogous);
        for (reading, capital, tallies) in readings
            .iter()
            .filter(|(reading, ..)| reading.kind == Kind::Listed)
        {
            let is_shared = readings
                .iter()
                .any(|(other, case, _)| other.kind != Kind::Listed && case == capital);
            let is_lemma = || lexicon.case.fold(token) == lexicon.case.fold(&reading.lemma);
            if !is_shared || (!is_inflection && is_lemma()) {
                *evidence.entry(reading.word.clone()).or_default() += Tally::sum(tallies).all;
            }
        }
    }
    evidence
}

/// The likeliest of a token's readings in one case: the best attested, or else the least doubtful.
fn owner(
    readings: &[Counts],
    capital: Option<bool>,
    evidence: &HashMap<String, u64>,
) -> Option<usize> {
    const KINDS: [Kind; 5] = [
        Kind::Guessed,
        Kind::Stemmed,
        Kind::Listed,
        Kind::Analogous,
        Kind::Headword,
    ];
    let ranked = readings
        .iter()
        .enumerate()
        .filter_map(|(index, (reading, case, _))| {
            let kind = KINDS
                .iter()
                .position(|&kind| kind == reading.kind && *case == capital)?;
            Some((evidence.get(&reading.word), kind, index))
        });
    ranked.max().map(|(_, _, index)| index)
}

/// The occurrences of a token that speak for a word with a capital, or for one without.
fn in_case(tally: Tally, token: &str, capital: Option<bool>) -> Tally {
    match (capital, has_capital(token)) {
        (None, _) | (Some(false), false) => tally,
        // At the start of a sentence it may be no noun.
        (Some(true), true) => Tally {
            all: tally.all.min(tally.judged + tally.uncased),
            ..tally
        },
        (Some(true), false) => Tally {
            all: tally.uncased,
            ..Tally::default()
        },
        (Some(false), true) => Tally {
            all: tally.all - tally.judged,
            ..Tally::default()
        },
    }
}
