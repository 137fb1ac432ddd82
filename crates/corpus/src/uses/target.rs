//! Finding the target in a context from the position that a table gives.

use unicode_normalization::char::is_combining_mark;
use unicode_normalization::is_nfc;

use crate::sample::ByteSpan;
use crate::text::spans::CharSpan;
use crate::text::{is_unspaced, is_word_char, nfc, starts_alike};

/// The token at `index` among those between spaces.
pub(super) fn token_span(text: &str, index: u32) -> Option<ByteSpan> {
    let token = text.split_whitespace().nth(index as usize)?;
    let start = token.as_ptr() as usize - text.as_ptr() as usize;
    Some(ByteSpan::from(start..start + token.len()))
}

/// A context with its target.
pub(crate) struct Located {
    pub context: String,
    pub span: ByteSpan,
    /// The offsets as given missed the word by up to three characters.
    pub repaired: bool,
    /// As the table gives them.
    pub offsets: Option<CharSpan>,
}

/// One way to apply the offsets.
#[derive(Clone, Copy)]
struct Candidate<'a> {
    context: &'a str,
    span: ByteSpan,
    nudged: bool,
}

impl Candidate<'_> {
    fn form(&self) -> &str {
        &self.context[self.span.range()]
    }
}

/// Of the ways to read a context, the one that `offsets` fit best, or else why none does.
pub(crate) fn locate(
    readings: &[&str],
    offsets: CharSpan,
    lemma: &str,
) -> Result<Located, &'static str> {
    const NUDGES: [(i32, i32); 7] = [(0, 0), (0, -1), (1, 0), (-1, -1), (1, 1), (0, 1), (-1, 0)];
    // Accents may have been decomposed, and a space put after each separator, since the count.
    let composed = (!is_nfc(readings[0])).then(|| nfc(readings[0]));
    let more = composed
        .as_deref()
        .into_iter()
        .chain(readings[0].strip_prefix(' '));
    let readings: Vec<&str> = readings.iter().copied().chain(more).collect();
    let candidates = |nudges: &'static [(i32, i32)]| {
        let pairs = nudges
            .iter()
            .flat_map(|nudge| readings.iter().map(move |context| (nudge, *context)));
        pairs.filter_map(|(&(start, end), context)| {
            let moved = CharSpan {
                start: offsets.start.checked_add_signed(start)?,
                end: offsets.end.checked_add_signed(end)?,
            };
            let span = moved
                .to_bytes(context)
                .filter(|_| offsets.start < offsets.end)?;
            Some(Candidate {
                context,
                span,
                nudged: moved != offsets,
            })
        })
    };
    let exact = || candidates(&NUDGES[..1]);
    // Part of a word may be marked on purpose, as in a compound. Parts of two words may not.
    let is_within_word = |found: &Candidate| !found.form().contains(char::is_whitespace);
    let is_likely = |found: &Candidate| is_whole_word(found) && starts_alike(found.form(), lemma);
    let found = (exact().find(|found| found.form() == lemma && !lemma.is_empty()))
        .or_else(|| exact().find(is_likely))
        .or_else(|| candidates(&NUDGES).find(is_whole_word))
        .or_else(|| candidates(&[(2, 2), (-2, -2), (3, 3), (-3, -3)]).find(is_likely))
        .or_else(|| {
            exact().find(|found| {
                is_within_word(found) || !cuts_word(found) && !found.form().trim().is_empty()
            })
        });
    let Some(Candidate {
        context,
        mut span,
        nudged,
    }) = found
    else {
        return Err(if exact().next().is_some() {
            "uses whose offsets do not mark a word"
        } else {
            OUTSIDE
        });
    };
    let marks = context[span.end as usize..]
        .chars()
        .take_while(|&c| is_combining_mark(c));
    span.end += marks.map(char::len_utf8).sum::<usize>() as u32;
    Ok(Located {
        context: context.to_owned(),
        span,
        repaired: nudged,
        offsets: Some(offsets),
    })
}

pub(super) const OUTSIDE: &str = "uses whose target lies outside their text";

/// Whether a span starts or ends inside a word.
fn cuts_word(found: &Candidate) -> bool {
    let is_letter = |c: char| is_word_char(c) && !is_unspaced(c);
    let is_inside = |at: u32| {
        let (before, after) = found.context.split_at(at as usize);
        before.ends_with(is_letter) && after.starts_with(is_letter)
    };
    is_inside(found.span.start) || is_inside(found.span.end)
}

fn is_whole_word(found: &Candidate) -> bool {
    let form = found.form().trim_end_matches(['-', '\'', '’']);
    form.starts_with(is_word_char) && form.ends_with(is_word_char) && !cuts_word(found)
}
