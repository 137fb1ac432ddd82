//! The user's tables of lemmas and of spelling variants.

use std::collections::BTreeMap;

use foldhash::HashSet;

use super::lexicon::Method;
use crate::error::{Error, Result};
use crate::options::ReadOptions;
use crate::table::Table;
use crate::text::case::Case;
use crate::text::spelling::Spelling;

/// Each lemma's forms, folded. Empty unless `--lemmas` names a table.
pub(super) fn read_lemma_table(
    options: &ReadOptions,
    spelling: &Spelling,
    case: Case,
) -> Result<BTreeMap<String, Vec<String>>> {
    const FORM: [&str; 5] = ["form", "word_form", "token", "word", "inflection"];
    const LEMMA: [&str; 3] = ["lemma", "base", "headword"];
    let mut forms_by_lemma: BTreeMap<String, Vec<String>> = BTreeMap::new();
    let Method::Table(path) = Method::of(options) else {
        return Ok(forms_by_lemma);
    };
    if !path.exists() {
        let advice = "--lemmas takes dictionary, stemmer or a file, and there is no such file";
        return Err(Error::in_file(path.display(), advice));
    }
    let table = Table::read_beside(path, &[&FORM[..], &LEMMA].concat(), options)?;
    let pairs = table.pairs(&FORM, &LEMMA)?;
    // Published lists have either order, and lemmas are fewer than forms.
    let (left, right): (HashSet<&String>, HashSet<&String>) =
        pairs.iter().map(|(left, right)| (left, right)).unzip();
    let lemma_first =
        table.column(&FORM).zip(table.column(&LEMMA)).is_none() && left.len() < right.len();
    for (left, right) in &pairs {
        let (form, lemma) = if lemma_first {
            (right, left)
        } else {
            (left, right)
        };
        let forms = forms_by_lemma
            .entry(spelling.modernise(lemma).into_owned())
            .or_default();
        forms.push(case.fold(&spelling.modernise(form)));
    }
    Ok(forms_by_lemma)
}

impl Spelling {
    /// With the table that `--variants` names.
    pub fn new(language: Option<&str>, options: &ReadOptions) -> Result<Self> {
        const OLD: [&str; 6] = [
            "variant",
            "old",
            "historical",
            "original",
            "from",
            "spelling",
        ];
        const NEW: [&str; 8] = [
            "modern",
            "new",
            "standard",
            "normalised",
            "normalized",
            "to",
            "replacement",
            "canonical",
        ];
        let mut spelling = Self::of(language);
        if let Some(path) = &options.variants {
            let table = Table::read_beside(path, &[&OLD[..], &NEW].concat(), options)?;
            for (old, new) in table.pairs(&OLD, &NEW)? {
                let added = spelling.add_variant(&old, &new);
                added.map_err(|message| Error::in_file(&table.name, message))?;
            }
        }
        Ok(spelling)
    }
}
