//! The other words that a target's forms belong to.

use foldhash::HashMap;

use super::lexicon::{Kind, Lexicon, Reading};
use super::tables::read_lemma_table;
use super::target::Target;
use crate::error::Result;
use crate::options::ReadOptions;
use crate::text::case::has_capital;
use crate::text::spelling::Spelling;

pub(crate) struct Homographs<'a> {
    lexicon: &'a Lexicon,
    /// Each form's lemmas in the user's table.
    table: HashMap<String, Vec<String>>,
}

impl<'a> Homographs<'a> {
    pub fn new(lexicon: &'a Lexicon, options: &ReadOptions, spelling: &Spelling) -> Result<Self> {
        let mut table: HashMap<String, Vec<String>> = HashMap::default();
        for (lemma, forms) in read_lemma_table(options, spelling, lexicon.case)? {
            for form in forms.into_iter().chain([lexicon.case.fold(&lemma)]) {
                table.entry(form).or_default().push(lemma.clone());
            }
        }
        Ok(Self { lexicon, table })
    }

    /// Another word that is spelt like a form of the target. `case_tells` is whether the form
    /// stood where a capital, or the lack of one, shows a noun from another word.
    pub fn of(&self, target: &Target, form: &str, case_tells: bool) -> Option<String> {
        let (lexicon, form) = (self.lexicon, self.lexicon.case.fold(form));
        let is_possible = |lemma: &str| {
            !case_tells
                || target
                    .capital
                    .is_none_or(|capital| capital == has_capital(lemma))
        };
        if let Some(lemmas) = self.table.get(&form) {
            let is_other = |lemma: &&String| match target.capital {
                Some(_) => **lemma != target.lemma,
                None => lexicon.case.fold(lemma) != lexicon.case.fold(&target.lemma),
            };
            return lemmas
                .iter()
                .filter(is_other)
                .find(|lemma| is_possible(lemma))
                .cloned();
        }
        let own: Vec<String> = target
            .words
            .iter()
            .map(|word| lexicon.skeleton(word))
            .collect();
        let is_other = |reading: &Reading| {
            reading.kind != Kind::Guessed
                && is_possible(&reading.lemma)
                && !own.contains(&lexicon.skeleton(&reading.word))
        };
        let other = lexicon.readings(&form, false).into_iter().find(is_other);
        // A phrase's words leave no doubt.
        other
            .filter(|_| !own.is_empty())
            .map(|reading| reading.lemma)
    }
}
