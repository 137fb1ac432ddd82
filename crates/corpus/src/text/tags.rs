//! Part-of-speech tags, across tag sets: Universal, Penn, CLAWS, STTS and SUC.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) enum WordClass {
    Noun,
    Name,
    Verb,
    Adjective,
    Adverb,
    /// Articles, pronouns, prepositions, auxiliaries, numbers and punctuation.
    Closed,
}

impl WordClass {
    pub fn universal_tag(self) -> Option<&'static str> {
        match self {
            Self::Noun => Some("NOUN"),
            Self::Name => Some("PROPN"),
            Self::Verb => Some("VERB"),
            Self::Adjective => Some("ADJ"),
            Self::Adverb => Some("ADV"),
            Self::Closed => None,
        }
    }

    pub fn of_tag(tag: &str) -> Option<Self> {
        let tag = tag.to_ascii_lowercase();
        let starts = |prefixes: &[&str]| prefixes.iter().any(|prefix| tag.starts_with(prefix));
        Some(match &*tag {
            "ne" | "pm" | "nam" => Self::Name,
            _ if starts(&["propn", "nnp", "np"]) => Self::Name,
            "n" | "nom" | "nc" => Self::Noun,
            _ if starts(&["nn", "noun", "subst"]) => Self::Noun,
            _ if starts(&["v"]) => Self::Verb,
            "a" | "j" => Self::Adjective,
            _ if starts(&["adj", "jj", "aj"]) => Self::Adjective,
            "r" | "ab" => Self::Adverb,
            _ if starts(&["adv", "rb", "rr", "av"]) => Self::Adverb,
            "in" | "to" | "md" | "cd" | "cc" | "dt" | "art" | "card" => Self::Closed,
            "at" | "at1" | "ii" | "io" | "if" | "iw" | "cs" | "cst" | "ccb" | "dd1" | "dd2"
            | "ex" | "mc" | "mc1" => Self::Closed,
            _ if starts(&[
                "adp", "aux", "cconj", "sconj", "det", "num", "part", "pron", "punct", "sym",
                "prp", "app", "ko", "pp", "ptk", "pd", "pi", "prel", "prf", "pw", "$",
            ]) =>
            {
                Self::Closed
            }
            _ => return None,
        })
    }
}
