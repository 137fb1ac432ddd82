//! Targets from a word list.

use foldhash::HashMap;

use super::morphology::read_lemma_table;
use super::{Key, Morphology, Slot, Target, english};
use crate::corpus::Corpus;
use crate::text::WordClass;
use crate::word_list::{ListedWord, read_word_list, split_tag};
use crate::{Result, word_spans};

pub(crate) fn from_word_list(corpus: &Corpus) -> Result<Vec<Target>> {
    let mut table: HashMap<String, Vec<String>> = HashMap::default();
    for (lemma, forms) in read_lemma_table(&corpus.options, &corpus.spelling)? {
        table.entry(lemma.to_lowercase()).or_default().extend(forms);
    }
    let morphology = Morphology::new(corpus.traits.language.as_deref());
    let builder = Builder {
        corpus,
        morphology,
        table,
    };
    let words = read_word_list(&corpus.options)?;
    Ok(words.into_iter().map(|word| builder.target(word)).collect())
}

struct Builder<'a> {
    corpus: &'a Corpus,
    morphology: Morphology,
    /// Forms by lemma, in lower case.
    table: HashMap<String, Vec<String>>,
}

impl Builder<'_> {
    fn target(&self, word: ListedWord) -> Target {
        let traits = &self.corpus.traits;
        let (lemma, class) = split_tag(&word.name);
        let lemma = self.corpus.spelling.modernise(lemma).into_owned();
        let capital = lemma.starts_with(char::is_uppercase);
        let mut phrases = Vec::new();
        if class.is_some() && traits.inline_tags {
            phrases.push(vec![literal(&word.name.to_lowercase())]);
        } else if word.forms.is_empty() {
            phrases = self.phrases(&lemma, |part| self.inflected(part, class, capital));
        } else {
            for form in word.forms.iter().chain([&lemma]) {
                phrases.extend(self.phrases(&self.corpus.spelling.modernise(form), literal));
            }
        }
        Target {
            capital: traits.capital_nouns.then_some(capital),
            name: word.name,
            lemma,
            class,
            phrases,
        }
    }

    /// The ways that a corpus may cut a target into tokens: e-mail may be one or two.
    fn phrases(&self, text: &str, slot: impl Fn(&str) -> Slot) -> Vec<Vec<Slot>> {
        let text = text.to_lowercase();
        let mut cuts: Vec<Vec<&str>> = vec![
            word_spans(&text).map(|span| &text[span.range()]).collect(),
            text.split_whitespace().collect(),
            text.split(['_', ' '])
                .filter(|part| !part.is_empty())
                .collect(),
        ];
        cuts.sort();
        cuts.dedup();
        cuts.into_iter()
            .filter(|cut| !cut.is_empty())
            .map(|cut| cut.into_iter().map(&slot).collect())
            .collect()
    }

    fn inflected(&self, word: &str, class: Option<WordClass>, capital: bool) -> Slot {
        let mut keys = literal(word);
        let forms = match self.table.get(word) {
            Some(forms) => forms.clone(),
            None if self.morphology.is("en") => self.english_forms(word, class),
            None => {
                keys.push(Key::Family(self.morphology.family(word)));
                let is_german_noun = capital && self.morphology.is("de");
                if is_german_noun {
                    Vec::new()
                } else {
                    self.morphology.missed_forms(word)
                }
            }
        };
        keys.extend(forms.into_iter().map(Key::Form));
        keys
    }

    fn english_forms(&self, word: &str, class: Option<WordClass>) -> Vec<String> {
        let mut forms = english::noun_forms(word);
        if matches!(class, Some(WordClass::Adjective | WordClass::Adverb)) {
            forms.clear();
        } else if has_verb_forms(word, class) {
            // The stemmer knows that planed is no form of plan, nor hopping of hope.
            let family = self.morphology.family(word);
            let is_own = |form: &String| self.morphology.family(form) == family;
            forms.extend(english::all_forms(word).into_iter().filter(is_own));
        }
        forms
    }
}

fn literal(word: &str) -> Slot {
    vec![Key::Lemma(word.to_owned()), Key::Form(word.to_owned())]
}

/// Someone who lists building, united or saw means that word, and not build, unite or see.
fn has_verb_forms(word: &str, class: Option<WordClass>) -> bool {
    let is_inflected = match english::listed_lemma(word) {
        Some(lemma) => lemma != word,
        None => english::is_participle(word) && !word.ends_with("eed"),
    };
    !is_inflected && class.is_none_or(|class| class == WordClass::Verb)
}
