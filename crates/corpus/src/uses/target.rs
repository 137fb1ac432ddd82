//! Finding the target in a context from the position that a table gives.

use unicode_normalization::char::is_combining_mark;

use crate::text::{is_unspaced, is_word_char};
use crate::{ByteSpan, CharSpan};

/// The token at `index` among those between spaces.
pub(super) fn token_span(text: &str, index: u32) -> Option<ByteSpan> {
    let token = text.split_whitespace().nth(index as usize)?;
    let start = token.as_ptr() as usize - text.as_ptr() as usize;
    Some(ByteSpan::from(start..start + token.len()))
}

/// A context with its target.
pub(super) struct Located<'a> {
    pub context: &'a str,
    pub span: ByteSpan,
    /// The offsets as given missed the word by a character.
    pub repaired: bool,
    /// As the table gives them.
    pub offsets: Option<CharSpan>,
}

/// Of the ways to read a context, the one that `offsets` fit best.
pub(super) fn locate<'a>(
    readings: &[&'a str],
    offsets: CharSpan,
    lemma: &str,
) -> Option<Located<'a>> {
    const NUDGES: [(i32, i32); 7] = [(0, 0), (0, -1), (1, 0), (-1, -1), (1, 1), (0, 1), (-1, 0)];
    let nudged = |context: &'a str, (start, end): (i32, i32)| {
        let moved = CharSpan {
            start: offsets.start.checked_add_signed(start)?,
            end: offsets.end.checked_add_signed(end)?,
        };
        let span = moved.to_bytes(context)?;
        let repaired = moved != offsets;
        (!context[span.range()].trim().is_empty()).then_some(Located {
            context,
            span,
            repaired,
            offsets: Some(offsets),
        })
    };
    let candidates = |nudges: &'static [(i32, i32)]| {
        nudges.iter().flat_map(move |&nudge| {
            readings
                .iter()
                .filter_map(move |context| nudged(context, nudge))
        })
    };
    // The lemma may be marked on purpose inside a longer word.
    let is_lemma = |found: &Located| found.context[found.span.range()] == *lemma;
    let mut found = (candidates(&NUDGES[..1]).find(is_lemma))
        .or_else(|| candidates(&NUDGES).find(is_whole_word))
        .or_else(|| candidates(&NUDGES[..1]).next())?;
    let marks = found.context[found.span.end as usize..]
        .chars()
        .take_while(|&c| is_combining_mark(c));
    found.span.end += marks.map(char::len_utf8).sum::<usize>() as u32;
    Some(found)
}

fn is_whole_word(found: &Located) -> bool {
    let (text, range) = (found.context, found.span.range());
    let form = text[range.clone()].trim_end_matches(['-', '\'', '’']);
    let is_edge = |inner: Option<char>, outer: Option<char>| {
        let continues = outer.is_some_and(|c| is_word_char(c) && !is_unspaced(c));
        inner.is_some_and(|c| is_word_char(c) && (is_unspaced(c) || !continues))
    };
    is_edge(form.chars().next(), text[..range.start].chars().next_back())
        && is_edge(form.chars().next_back(), text[range.end..].chars().next())
}
