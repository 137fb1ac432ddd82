//! Targets from a word list.

use foldhash::HashMap;

use super::english;
use super::lexicon::{Kind, Lexicon, Reading};
use super::tables::read_lemma_table;
use super::target::{Key, Slot, Target};
use crate::corpus::Traits;
use crate::error::Result;
use crate::options::ReadOptions;
use crate::text::case::{HYPHENS, has_capital};
use crate::text::spelling::Spelling;
use crate::text::tags::WordClass;
use crate::text::words::word_spans;
use crate::word_list::{ListedWord, split_tag};

pub(crate) struct Builder<'a> {
    lexicon: &'a Lexicon,
    traits: &'a Traits,
    spelling: &'a Spelling,
    /// Forms by lemma, all folded.
    table: HashMap<String, Vec<String>>,
}

impl<'a> Builder<'a> {
    pub fn new(
        lexicon: &'a Lexicon,
        traits: &'a Traits,
        spelling: &'a Spelling,
        options: &ReadOptions,
    ) -> Result<Self> {
        let mut table: HashMap<String, Vec<String>> = HashMap::default();
        for (lemma, forms) in read_lemma_table(options, spelling, lexicon.case)? {
            table
                .entry(lexicon.case.fold(&lemma))
                .or_default()
                .extend(forms);
        }
        Ok(Self {
            lexicon,
            traits,
            spelling,
            table,
        })
    }

    pub fn targets(&self, words: &[ListedWord]) -> Vec<Target> {
        // Long lists of phrases repeat their words.
        let mut slots = HashMap::default();
        words
            .iter()
            .map(|word| self.target(word, &mut slots))
            .collect()
    }

    fn target(
        &self,
        word: &ListedWord,
        slots: &mut HashMap<(String, Option<WordClass>), Slot>,
    ) -> Target {
        let (lemma, class) = split_tag(&word.name);
        let lemma = self.spelling.modernise(lemma).into_owned();
        let is_inflected = word.forms.is_empty() && !(class.is_some() && self.traits.inline_tags);
        let phrases = if is_inflected {
            self.phrases(&lemma, |part| {
                let slot = slots.entry((part.to_owned(), class));
                slot.or_insert_with(|| self.inflected(part, class)).clone()
            })
        } else if class.is_some() && self.traits.inline_tags {
            vec![vec![self.literal(&word.name)]]
        } else {
            let forms = word
                .forms
                .iter()
                .chain([&lemma])
                .map(|form| self.spelling.modernise(form));
            forms
                .flat_map(|form| self.phrases(&form, |part| self.literal(part)))
                .collect()
        };
        let first = lemma.split([' ', '_']).next().unwrap_or_default();
        let headword = self.headword(first).filter(|_| is_inflected);
        let mut target = Target {
            name: word.name.clone(),
            class,
            // Someone who types arbeiter means the noun, as there is no other such word.
            capital: self
                .traits
                .capital_nouns
                .then(|| has_capital(headword.as_ref().map_or(&lemma, |word| &word.lemma))),
            phrases,
            ..Target::default()
        };
        if first == lemma {
            let names = [&lemma].into_iter().chain(&word.forms);
            let own = |name: &String| {
                self.headword(name)
                    .unwrap_or_else(|| self.lexicon.stemmed(&self.lexicon.case.fold(name)))
            };
            target.words = names.map(|name| own(name).word).collect();
            target.has_doubts = is_inflected
                && class.is_none()
                && !self.table.contains_key(&self.lexicon.case.fold(&lemma));
        }
        Target { lemma, ..target }
    }

    /// The ways that a corpus may cut a target into tokens: e-mail may be one or two.
    fn phrases(&self, text: &str, mut slot: impl FnMut(&str) -> Slot) -> Vec<Vec<Slot>> {
        let is_word = |part: &&str| !part.trim_matches(HYPHENS).is_empty();
        let mut cuts: Vec<Vec<&str>> = vec![
            word_spans(text).map(|span| &text[span.range()]).collect(),
            text.split_whitespace().filter(is_word).collect(),
            text.split(['_', ' ']).filter(is_word).collect(),
        ];
        cuts.sort();
        cuts.dedup();
        cuts.retain(|cut| !cut.is_empty());
        cuts.into_iter()
            .map(|cut| cut.into_iter().map(&mut slot).collect())
            .collect()
    }

    /// The dictionary's word with this lemma, in the same case if there is a choice.
    fn headword(&self, word: &str) -> Option<Reading> {
        let headwords = self.lexicon.headwords(&self.lexicon.case.fold(word));
        headwords
            .into_iter()
            .min_by_key(|reading| has_capital(&reading.lemma) != has_capital(word))
    }

    fn literal(&self, word: &str) -> Slot {
        let word = self.lexicon.case.fold(word);
        vec![
            Key::Lemma(self.lexicon.orthography.standard(&word)),
            Key::Form(word),
        ]
    }

    fn inflected(&self, written: &str, class: Option<WordClass>) -> Slot {
        let (lexicon, morphology) = (self.lexicon, &self.lexicon.morphology);
        let (mut keys, word) = (self.literal(written), lexicon.case.fold(written));
        // The dictionary has no parts of speech, and plane_nn is not to match planed.
        let is_narrowed =
            morphology.is("en") && class.is_some_and(|class| class != WordClass::Verb);
        let forms = match (self.table.get(&word), self.headword(written)) {
            (Some(forms), _) => forms.clone(),
            (None, Some(headword)) if !is_narrowed => {
                keys.push(Key::Word(headword.word));
                Vec::new()
            }
            _ if morphology.is("en") => self.english_forms(&word, class),
            _ => {
                keys.push(Key::Word(lexicon.stemmed(&word).word));
                let is_known = lexicon
                    .readings(&word, false)
                    .iter()
                    .any(|reading| reading.kind == Kind::Listed);
                match (is_known, has_capital(written) && morphology.is("de")) {
                    (true, _) => lexicon.kin(&word),
                    (false, true) => Vec::new(),
                    (false, false) => morphology.missed_forms(&word),
                }
            }
        };
        keys.extend(forms.into_iter().map(Key::Form));
        keys
    }

    fn english_forms(&self, word: &str, class: Option<WordClass>) -> Vec<String> {
        let morphology = &self.lexicon.morphology;
        let mut forms = english::noun_forms(word);
        if matches!(class, Some(WordClass::Adjective | WordClass::Adverb)) {
            forms.clear();
        } else if has_verb_forms(word, class) {
            // The stemmer knows that planed is no form of plan, nor hopping of hope.
            let family = morphology.family(word);
            let is_own = |form: &String| morphology.family(form) == family;
            forms.extend(english::all_forms(word).into_iter().filter(is_own));
        }
        forms
    }
}

/// Someone who lists building, united or saw means that word, and not build, unite or see.
fn has_verb_forms(word: &str, class: Option<WordClass>) -> bool {
    let is_inflected = match english::listed_lemma(word) {
        Some(lemma) => lemma != word,
        None => english::is_participle(word) && !word.ends_with("eed"),
    };
    !is_inflected && class.is_none_or(|class| class == WordClass::Verb)
}
