//! The words that a form may belong to.

use std::path::Path;

use unicode_normalization::UnicodeNormalization;

use super::dictionary::{Dictionary, Link, credit, dictionary_for};
use super::english;
use super::morphology::Morphology;
use crate::error::Result;
use crate::options::ReadOptions;
use crate::text::case::{Case, capitalises_nouns, has_capital};
use crate::text::orthography::Orthography;
use crate::watch::Watch;

/// Starts a word that the stemmer stands for, as against one of the dictionary.
pub(super) const STEMMED: char = '~';
/// Starts a noun, in a language that tells nouns by their capital.
const NOUN: char = '^';
/// How many letters at the end of an unknown form may differ from a known one's.
const ENDING: usize = 6;
/// How many letters the known one may have instead.
const KNOWN_ENDING: usize = 3;

/// What `--lemmas` asks for.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Method<'a> {
    Dictionary,
    Stemmer,
    /// The user's table, and the stemmer for the words that it lacks.
    Table(&'a Path),
}

impl<'a> Method<'a> {
    pub fn of(options: &'a ReadOptions) -> Self {
        match options.lemmas.as_deref() {
            None => Self::Dictionary,
            Some(name) if name == "dictionary" => Self::Dictionary,
            Some(name) if name == "stemmer" => Self::Stemmer,
            Some(path) => Self::Table(path),
        }
    }
}

/// The grounds for a reading.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Kind {
    /// The dictionary's choice.
    Listed,
    /// The form is this word's lemma, though the dictionary gives it to another.
    Headword,
    /// The form fills a gap in this word's paradigm.
    Analogous,
    /// It could be this word's, but is more likely another's: billigen for billig.
    Rejected,
    /// The form is unknown, and has the stem of one of this word's forms.
    Guessed,
    /// The form is unknown, and its stem stands for the word.
    Stemmed,
}

/// A word that a form may belong to.
#[derive(Clone, Debug)]
pub(super) struct Reading {
    /// The same for all forms and spellings of the word.
    pub word: String,
    /// Empty if the word is a stem.
    pub lemma: String,
    pub kind: Kind,
}

/// Takes forms as [`Case::fold`] leaves them.
pub(crate) struct Lexicon {
    pub case: Case,
    pub(super) morphology: Morphology,
    pub(super) orthography: Orthography,
    dictionary: Option<Dictionary>,
    capital_nouns: bool,
}

impl Lexicon {
    /// With the language's dictionary, if one is wanted and there is one.
    pub fn open(language: Option<&str>, wants_dictionary: bool, watch: &Watch) -> Result<Self> {
        let name = language
            .and_then(dictionary_for)
            .filter(|_| wants_dictionary);
        let dictionary = name.map(|name| Dictionary::open(name, watch)).transpose()?;
        Ok(Self::new(language, dictionary))
    }

    pub(super) fn new(language: Option<&str>, dictionary: Option<Dictionary>) -> Self {
        Self {
            case: Case::of(language),
            morphology: Morphology::new(language),
            orthography: Orthography::of(language),
            dictionary,
            capital_nouns: capitalises_nouns(language),
        }
    }

    pub(super) fn has_dictionary(&self) -> bool {
        self.dictionary.is_some()
    }

    /// A sentence that says where the forms come from.
    pub fn choice(&self, method: Method) -> String {
        let language = self.morphology.language();
        let rest = match self.morphology.has_stemmer() {
            true => format!("the Snowball stemmer for {language} finds its forms"),
            false => "only its exact form counts".to_owned(),
        };
        match (dictionary_for(language), method) {
            (Some(name), _) if self.has_dictionary() => {
                format!(
                    "Word forms come from {}; where that lacks a word, {rest}.",
                    credit(name)
                )
            }
            (_, Method::Table(path)) => {
                format!(
                    "Word forms come from {}; where that lacks a word, {rest}.",
                    path.display()
                )
            }
            (_, Method::Stemmer) => format!("No dictionary is used: for each word, {rest}."),
            _ => format!("There is no dictionary for the language: for each word, {rest}."),
        }
    }

    /// Surest first. [`Kind::Stemmed`] is left out unless `with_stem` asks for it.
    pub(super) fn readings(&self, form: &str, with_stem: bool) -> Vec<Reading> {
        let Some(dictionary) = &self.dictionary else {
            return with_stem.then(|| self.stemmed(form)).into_iter().collect();
        };
        if let Some(known) = self.known_spelling(form) {
            return self.listed(dictionary, &known);
        }
        let nearest = self.nearest(dictionary, &self.orthography.standard(form));
        let mut readings = nearest
            .map(|known| self.listed(dictionary, &known))
            .unwrap_or_default();
        readings.retain(|reading| reading.kind == Kind::Listed);
        readings
            .iter_mut()
            .for_each(|reading| reading.kind = Kind::Guessed);
        readings.extend(with_stem.then(|| self.stemmed(form)));
        readings
    }

    pub(super) fn stemmed(&self, form: &str) -> Reading {
        let family = self.morphology.family(&self.orthography.standard(form));
        Reading {
            word: format!("{STEMMED}{family}"),
            lemma: String::new(),
            kind: Kind::Stemmed,
        }
    }

    /// The words whose lemma this form is, in any spelling. German may have a noun and another.
    pub(super) fn headwords(&self, form: &str) -> Vec<Reading> {
        let spelling = self
            .known_spelling(form)
            .map(|known| self.orthography.standard(&known));
        let mut readings = self.readings(form, false);
        readings
            .retain(|reading| Some(reading.word.trim_start_matches(NOUN)) == spelling.as_deref());
        readings
    }

    /// The forms that share a form's lemma and its stem: stati for stato, a form of essere.
    pub(super) fn kin(&self, form: &str) -> Vec<String> {
        let (Some(dictionary), Some(stem)) = (&self.dictionary, self.morphology.stem(form)) else {
            return Vec::new();
        };
        let lemma = |form: &str| dictionary.lemmas(form).into_iter().next();
        let (own, family) = (lemma(form), self.morphology.family(form));
        let mut forms = dictionary.forms_from(common_start(form, &stem), KNOWN_ENDING);
        forms.retain(|other| lemma(other) == own && self.morphology.family(other) == family);
        forms
    }

    /// What a word has in common with those that may be other spellings of it.
    pub(super) fn skeleton(&self, word: &str) -> String {
        let bare = word.trim_start_matches([NOUN, STEMMED]);
        let mut skeleton = String::with_capacity(word.len() + 4);
        skeleton.push_str(&word[..word.len() - bare.len()]);
        // An English family has two parts.
        bare.split(' ')
            .for_each(|part| skeleton.extend([&*self.orthography.skeleton(part), " "]));
        skeleton
    }

    /// The form as the dictionary spells it.
    fn known_spelling(&self, form: &str) -> Option<String> {
        let dictionary = self.dictionary.as_ref()?;
        let is_known = |form: &str| dictionary.contains(form);
        if is_known(form) {
            return Some(form.to_owned());
        }
        let unpointed = (!form.is_ascii()).then(|| unpointed(form));
        let unpointed = unpointed.filter(|form| is_known(form));
        unpointed.or_else(|| self.orthography.modern(form, is_known))
    }

    fn listed(&self, dictionary: &Dictionary, form: &str) -> Vec<Reading> {
        let mut lemmas = dictionary.lemmas(form);
        // Where only names have a capital, their share is counted and they need no reading.
        if !self.capital_nouns
            && lemmas
                .iter()
                .any(|(lemma, link)| *link == Link::Listed && !has_capital(lemma))
        {
            lemmas.retain(|(lemma, _)| !has_capital(lemma));
        }
        let is_english = self.morphology.is("en");
        let is_lemma = lemmas
            .iter()
            .any(|(lemma, _)| self.case.fold(lemma) == form);
        // English is regular enough for its rules to check the dictionary: bare is not bear's.
        let is_english_form = |lemma: &str| {
            let lemma = self.case.fold(lemma);
            lemma == form || self.morphology.family(form) == self.morphology.family(&lemma)
        };
        // Whether the dictionary gave the form to a participle or the like of this lemma.
        let is_indirect = |lemma: &str| {
            let mut chosen = lemmas.iter().filter(|(_, link)| *link == Link::Listed);
            !is_lemma
                && chosen.any(|(chosen, _)| {
                    dictionary
                        .lemmas(&self.case.fold(chosen))
                        .contains(&(lemma.to_owned(), Link::Listed))
                })
        };
        let kind = |lemma: &str, link: Link| match link {
            Link::Listed if is_english && is_lemma && !is_english_form(lemma) => Kind::Rejected,
            Link::Listed => Kind::Listed,
            Link::Headword => Kind::Headword,
            Link::Analogous if is_english && is_english_form(lemma) => Kind::Analogous,
            Link::Analogous if !is_english && is_indirect(lemma) => Kind::Analogous,
            Link::Analogous => Kind::Rejected,
        };
        let mut readings: Vec<Reading> = Vec::new();
        let mut add = |lemma: &str, kind: Kind| {
            let noun = (self.capital_nouns && has_capital(lemma)).then_some(NOUN);
            let mut word = self.orthography.standard(&self.case.fold(lemma));
            noun.into_iter().for_each(|mark| word.insert(0, mark));
            if readings.iter().all(|reading| reading.word != word) {
                readings.push(Reading {
                    word,
                    lemma: lemma.to_owned(),
                    kind,
                });
            }
        };
        let irregular = english::listed_lemma(form).filter(|_| is_english);
        let apart = irregular.filter(|lemma| english::apart(lemma));
        apart.into_iter().for_each(|lemma| add(lemma, Kind::Listed));
        for (lemma, link) in &lemmas {
            let is_other = apart.is_some() && self.case.fold(lemma) != form;
            add(
                lemma,
                if is_other {
                    Kind::Rejected
                } else {
                    kind(lemma, *link)
                },
            );
        }
        irregular
            .into_iter()
            .for_each(|lemma| add(lemma, Kind::Analogous));
        if is_english {
            let is_new_word = |base: &str| {
                let is_headword =
                    |(lemma, link): &(String, Link)| lemma == base && *link == Link::Listed;
                lemmas.iter().all(|(lemma, _)| lemma != base)
                    && dictionary.lemmas(base).iter().any(is_headword)
            };
            let bases = english::regular_bases(form, is_new_word).into_iter();
            bases
                .filter(|base| is_english_form(base))
                .for_each(|base| add(&base, Kind::Analogous));
        }
        readings
    }

    /// The known form that has an unknown one's stem, and starts most like it.
    fn nearest(&self, dictionary: &Dictionary, form: &str) -> Option<String> {
        let mut start = dictionary.known_start(form);
        let is_near = |start: &str| {
            2 * start.len() > form.len() && form[start.len()..].chars().count() <= ENDING
        };
        if !is_near(start) {
            return None;
        }
        // A bare stem is more often a fragment or a foreign word than a form.
        let stem = self.morphology.stem(form).filter(|stem| stem != form)?;
        let (root, family) = (common_start(form, &stem), self.morphology.family(form));
        while start.len() >= root.len() && is_near(start) {
            let mut forms = dictionary.forms_from(start, KNOWN_ENDING);
            forms.sort_by_key(String::len);
            let is_kin = |known: &String| {
                self.morphology.stem(known).as_ref() == Some(&stem)
                    && self.morphology.family(known) == family
            };
            if let Some(known) = forms.into_iter().find(is_kin) {
                return Some(known);
            }
            start = &start[..start.floor_char_boundary(start.len() - 1)];
        }
        None
    }
}

fn common_start<'a>(form: &'a str, stem: &str) -> &'a str {
    // A stemmer may also take the accents off.
    let letters = stem.chars().count();
    form.char_indices()
        .nth(letters)
        .map_or(form, |(at, _)| &form[..at])
}

/// Without the vowel points and stress marks that dictionaries leave out, and with the acute
/// accent that Greek words have when they stand alone.
fn unpointed(form: &str) -> String {
    let is_point = |c: &char| matches!(c, '\u{300}'..='\u{36F}' | '\u{591}'..='\u{5C7}' | '\u{640}' | '\u{64B}'..='\u{65F}' | '\u{670}');
    let bare = form.chars().filter(|c| !is_point(c)).nfd();
    bare.map(|c| if c == '\u{300}' { '\u{301}' } else { c })
        .nfc()
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Invented adjectives in -ig, of which the verb flubigen has taken a form.
    const GERMAN: &str = "blarig blarige blariger blarigen, knusig knusige knusiger knusigen
        wumpig wumpige wumpiger wumpigen, flubig flubige flubiger, flubigen flubigt
        Gnat Gnaten, gnun gnat, Tröm Tröme, Schnoß Schnosse, Schnoss Schnösser
        Kwarz Kwarze, *Zimp Zimpe, Zump Zimp";

    fn readings(form: &str) -> String {
        let lexicon = Lexicon::new(Some("de"), Some(Dictionary::invented("de", GERMAN)));
        let show = |reading: Reading| format!("{} {:?}", reading.word, reading.kind);
        Vec::from_iter(lexicon.readings(form, false).into_iter().map(show)).join(", ")
    }

    #[test]
    fn a_form_has_every_word_that_could_have_it() {
        assert_eq!(readings("flubiger"), "flubig Listed");
        assert_eq!(readings("flubigen"), "flubigen Listed, flubig Rejected");
        assert_eq!(readings("gnat"), "gnun Listed, ^gnat Listed");
        assert_eq!(readings("zimp"), "^zump Listed, ^zimp Headword");
    }

    #[test]
    fn old_spellings_are_one_word() {
        assert_eq!(readings("thröme"), "^tröm Listed");
        assert_eq!(readings("cwarze"), "^kwarz Listed");
        assert_eq!(readings("schnosse"), readings("schnösser"));
    }

    #[test]
    fn the_stemmer_places_only_what_the_dictionary_lacks() {
        assert_eq!(readings("blarigem"), "blarig Guessed");
        assert_eq!(readings("blarigkeit"), "");
    }
}
