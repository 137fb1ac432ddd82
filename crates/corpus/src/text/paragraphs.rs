//! Undoing line wraps and the hyphens that come with them.

use std::borrow::Cow;
use std::cell::LazyCell;

use foldhash::HashSet;

use super::words::{is_unspaced, is_word_char};

/// Whether a line ends as a sentence does.
pub(crate) fn ends_sentence(line: &str) -> bool {
    let closers = |c: char| c.is_whitespace() || "\"')]”’»«“」』".contains(c);
    line.trim_end_matches(closers)
        .ends_with(['.', '!', '?', '…', '。', '！', '？', '।', '؟'])
}

/// What the line ends in a text mean.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Layout {
    /// Only blank lines end a paragraph, or a line shorter than `heading` before a capital.
    Wrapped { heading: usize },
    /// Most lines end a sentence; one that does not may run on.
    Sentences,
    /// Every line stands alone, as in a corpus of lemmas or of headlines.
    Lines,
}

impl Layout {
    fn guess(lines: &[&str]) -> Self {
        let inner: Vec<&str> = lines
            .windows(2)
            .filter(|pair| !pair[0].is_empty() && !pair[1].is_empty())
            .map(|pair| pair[0])
            .collect();
        if 2 * inner.iter().filter(|line| ends_sentence(line)).count() >= inner.len() {
            return Self::Sentences;
        }
        let mut lengths: Vec<usize> = inner.iter().map(|line| line.chars().count()).collect();
        lengths.sort_unstable();
        let (short, long) = (lengths[lengths.len() / 4], lengths[lengths.len() * 9 / 10]);
        let stops: usize = lines
            .iter()
            .map(|line| line.matches(['.', '!', '?', '。', '।', '؟']).count())
            .sum();
        let is_punctuated = 1500 * stops > lengths.iter().sum();
        if is_punctuated && long <= 200 && 10 * short >= 6 * long {
            return Self::Wrapped { heading: long / 2 };
        }
        // Verse, and transcriptions that follow the lines of a page.
        let last_lines: Vec<&str> = lines
            .split(|line| line.is_empty())
            .filter_map(|paragraph| paragraph.last().copied())
            .collect();
        let closed = last_lines.iter().filter(|line| ends_sentence(line)).count();
        if 2 * closed >= last_lines.len() && inner.len() < 30 * last_lines.len() {
            Self::Wrapped { heading: 0 }
        } else {
            Self::Lines
        }
    }

    fn runs_on(self, line: &str, next: &str) -> bool {
        match self {
            Self::Wrapped { heading } => {
                line.len() >= heading || !next.starts_with(char::is_uppercase)
            }
            Self::Sentences => next.starts_with(char::is_lowercase) && !ends_sentence(line),
            Self::Lines => false,
        }
    }
}

/// Text with a paragraph on each line and single spaces. `layout` is guessed if not given.
pub(crate) fn unwrap_lines(text: &str, layout: Option<Layout>) -> String {
    let text = &*mend_hyphens(text);
    let lines: Vec<&str> = text.lines().map(str::trim).collect();
    let layout = layout.unwrap_or_else(|| Layout::guess(&lines));
    let compounds = LazyCell::new(|| compounds(text));
    let mut joined = String::with_capacity(text.len() + 1);
    for (index, line) in lines
        .iter()
        .enumerate()
        .filter(|(_, line)| !line.is_empty())
    {
        let next = lines.get(index + 1).copied().unwrap_or_default();
        if let Some(start) = broken_word(line, next) {
            let halves = (last_word(start), first_word(next));
            joined.push_str(if line.ends_with('-') && compounds.contains(&halves) {
                line
            } else {
                start
            });
            continue;
        }
        joined.push_str(line);
        if next.is_empty() || !layout.runs_on(line, next) {
            joined.push('\n');
        } else if !(line.ends_with(is_unspaced) || next.starts_with(is_unspaced)) {
            joined.push(' ');
        }
    }
    joined
}

fn first_word(text: &str) -> &str {
    text.split(|c| !is_word_char(c)).next().unwrap_or_default()
}

fn last_word(text: &str) -> &str {
    text.rsplit(|c| !is_word_char(c)).next().unwrap_or_default()
}

/// The pairs of words that a text joins with a hyphen in mid-line, and so at a line end too.
fn compounds(text: &str) -> HashSet<(&str, &str)> {
    let halves = |at: usize| (last_word(&text[..at]), first_word(&text[at + 1..]));
    memchr::memchr_iter(b'-', text.as_bytes())
        .map(halves)
        .collect()
}

/// "Ein- und Ausgang" and "pre- and post-war" leave a hyphen hanging.
fn is_conjunction(next: &str) -> bool {
    let word = next.split(' ').next().unwrap_or_default();
    ["and", "or", "und", "oder", "och", "eller", "og"].contains(&word)
}

/// Joins the words that were split at the end of a line which has since been run into the next,
/// as OCR leaves them: `wind¬ mill`. A plain hyphen needs the whole word to occur in the text.
fn mend_hyphens(text: &str) -> Cow<'_, str> {
    let marks = ["¬", "\u{AD}", "⸗ ", "- "].map(|mark| {
        let found = memchr::memmem::find_iter(text.as_bytes(), mark.as_bytes());
        found.map(move |at| (at, mark.trim_end()))
    });
    let is_in_word = |&(at, _): &(usize, &str)| text[..at].ends_with(char::is_alphabetic);
    let mut marks: Vec<(usize, &str)> = marks.into_iter().flatten().filter(is_in_word).collect();
    marks.sort_unstable();
    let words = LazyCell::new(|| text.split(|c| !is_word_char(c)).collect::<HashSet<&str>>());
    // A few searches cost less than a set of all the words.
    let is_few = marks.len() < 50;
    let has_word = |word: &str| {
        let is_whole = |at: usize| {
            !text[..at].ends_with(is_word_char)
                && !text[at + word.len()..].starts_with(is_word_char)
        };
        match is_few {
            true => memchr::memmem::find_iter(text.as_bytes(), word).any(is_whole),
            false => words.contains(word),
        }
    };
    let (mut mended, mut done) = (String::new(), 0);
    for (at, mark) in marks {
        let next = text[at + mark.len()..].trim_start();
        let is_apart = !text[at + mark.len()..].starts_with(is_word_char);
        let is_split = match mark {
            "-" | "⸗" if is_conjunction(&next[..next.floor_char_boundary(10)]) => false,
            "-" => {
                next.starts_with(char::is_lowercase)
                    && has_word(&[last_word(&text[..at]), first_word(next)].concat())
            }
            _ => next.starts_with(char::is_alphabetic) && (is_apart || mark == "¬"),
        };
        if is_split {
            mended.push_str(&text[done..at]);
            if next.starts_with(char::is_uppercase) && mended.ends_with(char::is_lowercase) {
                mended.push('-');
            }
            done = text.len() - next.len();
        }
    }
    if done == 0 {
        text.into()
    } else {
        (mended + &text[done..]).into()
    }
}

/// The line as it joins the next, if a word is split between them.
fn broken_word<'a>(line: &'a str, next: &str) -> Option<&'a str> {
    let start = line.strip_suffix(['-', '\u{AD}', '\u{2010}', '¬', '⸗', '='])?;
    if !start.ends_with(is_word_char)
        || !next.starts_with(char::is_alphabetic)
        || (is_conjunction(next) && line.ends_with('-') && start.rsplit(' ').next()?.len() > 2)
    {
        return None;
    }
    let is_compound = start.ends_with(char::is_numeric)
        || (next.starts_with(char::is_uppercase) && start.ends_with(char::is_lowercase));
    Some(if is_compound { line } else { start })
}

/// Text with no space doubled.
pub(crate) fn single_spaces(text: String) -> String {
    if memchr::memmem::find(text.as_bytes(), b"  ").is_none() {
        return text;
    }
    let parts: Vec<&str> = text.split(' ').filter(|part| !part.is_empty()).collect();
    parts.join(" ")
}
