//! One form and one lemma as a key of the set.
//!
//! The lemma is written as an edit of the form, so that words that inflect alike share their
//! states: the form, [`END`], the link and capital, the bytes to drop, and the bytes to add.

use crate::text::case::{Case, has_capital};

/// Ends a form.
pub(super) const END: u8 = 0;

/// How a form comes to belong to a lemma, surest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Link {
    /// The source says so. It gives each form one lemma only.
    Listed,
    /// The source gives it to another word, but it is this lemma itself: saw.
    Headword,
    /// The source gives it to another word, but lemmas like this one have such a form.
    Analogous,
}

pub(super) fn shared_bytes(a: &str, b: &str) -> usize {
    let shared = a.bytes().zip(b.bytes()).take_while(|(a, b)| a == b).count();
    a.floor_char_boundary(shared)
}

/// `form` is folded, and shorter than 256 bytes.
pub(super) fn encode(form: &str, lemma: &str, link: Link, case: Case, key: &mut Vec<u8>) {
    let lower = has_capital(lemma).then(|| case.lower(lemma));
    let lower = lower.filter(|lower| case.capitalise(lower) == lemma);
    let written = lower.as_deref().unwrap_or(lemma);
    let shared = shared_bytes(form, written);
    key.extend(form.bytes());
    key.extend([
        END,
        2 * link as u8 + u8::from(lower.is_some()),
        (form.len() - shared) as u8,
    ]);
    key.extend(written[shared..].bytes());
}

/// Reads what follows [`END`].
pub(super) fn decode(form: &str, rest: &[u8], case: Case) -> Option<(String, Link)> {
    let [flags, dropped, added @ ..] = rest else {
        return None;
    };
    let link = *[Link::Listed, Link::Headword, Link::Analogous].get(usize::from(flags / 2))?;
    let kept = form.get(..form.len().checked_sub(usize::from(*dropped))?)?;
    let lemma = [kept, std::str::from_utf8(added).ok()?].concat();
    Some((
        if flags % 2 == 1 {
            case.capitalise(&lemma)
        } else {
            lemma
        },
        link,
    ))
}
