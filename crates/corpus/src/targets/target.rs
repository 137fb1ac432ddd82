//! A word to look for.

use serde::{Deserialize, Serialize};

use crate::text::tags::WordClass;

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
    /// The lexicon's words that it stands for. Any other that shares a form is a homograph.
    pub words: Vec<String>,
    /// Whether rival spellings and rejected forms are looked for too.
    pub has_doubts: bool,
}

/// One word of a phrase: a token fits if it is any of these.
pub(crate) type Slot = Vec<Key>;

/// A way to recognise a token. Lemmas and forms are folded.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) enum Key {
    /// For a token with a lemma.
    Lemma(String),
    /// For a token without.
    Form(String),
    /// For a token without: a word of the lexicon.
    Word(String),
}
