//! Detecting the language of a text.

use foldhash::HashMap;

use super::codes::language_code;
use super::function_words::FunctionWords;
use super::words::{is_unspaced, word_spans};

/// Languages that the detector takes for a neighbour, and that their function words give away.
const UNDETECTED: [&str; 13] = [
    "br", "cy", "eu", "fo", "fy", "ga", "gd", "gl", "is", "lb", "oc", "sq", "sw",
];
/// The commonest words of any language are mostly function words, if the text has enough others.
const COMMONEST: usize = 30;
const ENOUGH_WORDS: usize = 300;

/// The language of a few thousand words, taken from all over the texts. `None` if none fits.
pub(crate) fn detect_language(texts: &[impl AsRef<str>]) -> Option<String> {
    const BYTES: usize = 30_000;
    let spread = texts
        .iter()
        .step_by(texts.len() / 200 + 1)
        .map(AsRef::as_ref);
    let share = BYTES / spread.len().max(1);
    let starts: Vec<&str> = spread
        .map(|text| &text[..text.floor_char_boundary(share)])
        .collect();
    let sample = starts.join(" ").to_lowercase();
    let detected = language_code(whatlang::detect_lang(&sample)?.code())?;
    let mut counts: HashMap<&str, usize> = HashMap::default();
    word_spans(&sample).for_each(|span| *counts.entry(&sample[span.range()]).or_default() += 1);
    let running: usize = counts.values().sum();
    let mut words: Vec<(&str, usize)> = counts.into_iter().collect();
    words.retain(|(word, _)| word.len() > 1 && !word.starts_with(char::is_numeric));
    words.sort_unstable_by_key(|&(word, count)| (usize::MAX - count, word));

    // Letter statistics go astray on short or repetitive text, where function words still tell.
    let common = ["it", "pt", "es", "fr", "nl", "sv", "de", "en"];
    let (count, rival) = best_listed(&common, &words);
    let overrules = 5 * count > running && count > 2 * listed(&detected, &words);
    let detected = if overrules { rival } else { &detected };

    // Stop lists differ in length, but all have a language's commonest words.
    let is_long = words.len() >= ENOUGH_WORDS;
    let commonest = if is_long { &words[..COMMONEST] } else { &words };
    let all: usize = commonest.iter().map(|(_, count)| count).sum();
    let own = listed(detected, commonest);
    let (count, rival) = best_listed(&UNDETECTED, commonest);
    let is_clear = match is_long {
        true => 2 * count > all && 8 * count > 9 * own,
        false => 4 * count > all && count > own + own / 2 + 2,
    };
    if is_clear {
        return Some(rival.to_owned());
    }
    let can_tell = is_long
        && !commonest[0].0.starts_with(is_unspaced)
        && !FunctionWords::of(Some(detected)).is_empty();
    let is_foreign = can_tell && 3 * own < all && 8 * all > running;
    (!is_foreign).then(|| detected.to_owned())
}

/// How many of the counted words are function words of a language.
fn listed(language: &str, words: &[(&str, usize)]) -> usize {
    let list = FunctionWords::of(Some(language));
    let own = words.iter().filter(|(word, _)| list.contains(word));
    own.map(|(_, count)| count).sum()
}

fn best_listed<'a>(languages: &[&'a str], words: &[(&str, usize)]) -> (usize, &'a str) {
    let counts = languages.iter().map(|&code| (listed(code, words), code));
    counts.max_by_key(|(count, _)| *count).unwrap_or_default()
}
