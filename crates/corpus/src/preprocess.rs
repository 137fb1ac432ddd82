//! The three inputs of Laicher et al. (2021): tokens, lemmas, and tokens with a lemmatised target.

use std::borrow::Cow;

use serde::{Deserialize, Serialize};

use crate::error::{Error, Result};
use crate::sample::{ByteSpan, Passage, Sample, Use};

#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize, clap::ValueEnum,
)]
#[serde(rename_all = "lowercase")]
#[value(rename_all = "lower")]
pub enum Preprocess {
    /// The text as it is written
    #[default]
    Token,
    /// Every word as its lemma; the input must have lemmas
    Lemma,
    /// The text as it is written, with the target as its lemma
    TokLem,
}

impl Sample {
    /// The same words and uses in the same order, with their passages rewritten.
    pub fn preprocessed(&self, preprocess: Preprocess) -> Result<Cow<'_, Sample>> {
        match preprocess {
            Preprocess::Token => Ok(Cow::Borrowed(self)),
            Preprocess::Lemma => self.as_lemmas().map(Cow::Owned),
            Preprocess::TokLem => Ok(Cow::Owned(self.with_lemmas_as_targets())),
        }
    }

    fn as_lemmas(&self) -> Result<Sample> {
        let lemmas_of =
            |passage: &Passage| passage.annotation.as_ref().and_then(|a| a.lemmas.clone());
        let mut sample = self.clone();
        for (word, rewritten) in self.words.iter().zip(&mut sample.words) {
            for (word_use, rewritten) in word.uses.iter().zip(&mut rewritten.uses) {
                let span = word_use
                    .details
                    .as_ref()
                    .and_then(|details| details.lemma_span);
                rewritten.span = span.ok_or_else(|| {
                    Error::Invalid(format!(
                        "--preprocess lemma needs lemmatised input, and the use {} has no lemmas; \
                         --preprocess toklem works without them",
                        self.identifier_of(word, word_use)
                    ))
                })?;
                forget_sentence(rewritten);
            }
        }
        for passage in &mut sample.passages {
            if let Some(lemmas) = lemmas_of(passage) {
                passage.text = lemmas;
            }
        }
        Ok(sample)
    }

    fn with_lemmas_as_targets(&self) -> Sample {
        let mut sample = self.clone();
        for word in &mut sample.words {
            for word_use in &mut word.uses {
                // Uses that are already spelt as their lemma go on sharing a passage.
                if self.form_of(word_use) != word.lemma {
                    let mut passage = self.passage_of(word_use).clone();
                    let target = word_use.span.range();
                    passage.text.replace_range(target.clone(), &word.lemma);
                    word_use.span = ByteSpan::from(target.start..target.start + word.lemma.len());
                    word_use.passage = sample.passages.len() as u32;
                    sample.passages.push(passage);
                    forget_sentence(word_use);
                }
            }
        }
        sample.drop_unused();
        sample
    }
}

/// Its place does not hold in a passage that is rewritten.
fn forget_sentence(word_use: &mut Use) {
    if let Some(details) = &mut word_use.details {
        details.sentence = None;
    }
}
