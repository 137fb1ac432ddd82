//! What to look for in a corpus, and how to recognise it.

mod discovery;
mod english;
mod families;
mod listed;
mod matcher;
mod morphology;

use serde::{Deserialize, Serialize};

use crate::text::WordClass;
pub(crate) use discovery::{Vocabulary, discover};
pub(crate) use listed::from_word_list;
pub(crate) use matcher::{Matcher, Memo};
pub(crate) use morphology::Morphology;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Target {
    pub name: String,
    pub lemma: String,
    /// Applies where the corpus has tags.
    pub class: Option<WordClass>,
    /// Whether it must have a capital or must not, in a language that gives nouns one.
    pub capital: Option<bool>,
    /// Each is a sequence of words that counts as the target.
    pub phrases: Vec<Vec<Slot>>,
}

/// One word of a phrase: a token fits if it is any of these.
pub(crate) type Slot = Vec<Key>;

/// A way to recognise a token, in lower case.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) enum Key {
    /// For a token with a lemma.
    Lemma(String),
    /// For a token without.
    Form(String),
    /// For a token without; see [`Morphology::family`].
    Family(String),
}
