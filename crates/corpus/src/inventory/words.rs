//! Which of the sample's words a row of senses is about.

use foldhash::HashMap;

use super::Row;
use crate::periods::group_key;
use crate::sample::Sample;
use crate::skips::Skips;
use crate::text::Spelling;
use crate::text::case::{Case, capitalises_nouns};
use crate::word_list::split_tag;

/// How two names agree, the closest first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Likeness {
    Name,
    Lemma,
    CaseApart,
}

/// Each spelling of a word with its rows, in the order of the file.
fn spellings(rows: &[Row]) -> Vec<(&str, Vec<usize>)> {
    let mut spellings: Vec<(&str, Vec<usize>)> = Vec::new();
    let mut places: HashMap<&str, usize> = HashMap::default();
    for (index, row) in rows.iter().enumerate() {
        let place = *places.entry(&row.word).or_insert(spellings.len());
        if place == spellings.len() {
            spellings.push((&row.word, Vec::new()));
        }
        spellings[place].1.push(index);
    }
    spellings
}

/// The words of the rows. A stray "PLANE" among rows of "plane" is no word of its own.
pub(super) fn distinct(rows: &[Row]) -> Vec<String> {
    let spellings = spellings(rows);
    let mut usual: HashMap<String, (usize, &str)> = HashMap::default();
    for (word, rows) in &spellings {
        let best = usual.entry(word.to_lowercase()).or_default();
        *best = (rows.len(), *word).max(*best);
    }
    let own = (spellings.iter())
        .filter(|(word, rows)| rows.len() > 1 || usual[&word.to_lowercase()].1 == *word);
    own.map(|(word, _)| word.to_string()).collect()
}

/// For each word of the sample, the indices of its rows in order.
pub(super) fn rows_by_word(
    rows: &[Row],
    sample: &Sample,
    language: Option<&str>,
    spelling: &Spelling,
    skips: &mut Skips,
) -> Vec<Vec<usize>> {
    let parts = |name: &str| {
        let (lemma, class) = split_tag(name);
        (spelling.modernise(lemma).into_owned(), class)
    };
    let key = |lemma: &str| group_key(&Case::of(language).lower(lemma));
    let mut by_lemma: HashMap<String, Vec<usize>> = HashMap::default();
    for (index, word) in sample.words.iter().enumerate() {
        let key = key(&parts(&word.name).0);
        by_lemma.entry(key).or_default().push(index);
    }
    let spellings = spellings(rows);
    // A word of the sample, and how like it a spelling is.
    let mut pairs: Vec<(usize, Likeness, usize)> = Vec::new();
    for (at, (name, _)) in spellings.iter().enumerate() {
        let (lemma, class) = parts(name);
        let compare = |&index: &usize| {
            let own_name = &sample.words[index].name;
            let (own_lemma, own_class) = parts(own_name);
            let likeness = match class.zip(own_class) {
                _ if own_name == name => Likeness::Name,
                Some((given, own)) if given != own => return None,
                _ if own_lemma == lemma => Likeness::Lemma,
                _ => Likeness::CaseApart,
            };
            Some((index, likeness, at))
        };
        let alike = by_lemma.get(&key(&lemma)).into_iter().flatten();
        let alike: Vec<_> = alike.filter_map(compare).collect();
        let best = alike.iter().map(|pair| pair.1).min();
        pairs.extend(alike.into_iter().filter(|pair| Some(pair.1) == best));
    }
    pairs.sort_unstable();
    let mut by_word = vec![Vec::new(); sample.words.len()];
    let mut is_used = vec![false; spellings.len()];
    for pairs in pairs.chunk_by(|a, b| a.0 == b.0) {
        let (word, best, _) = pairs[0];
        // Essen beside essen is another word, where nouns have a capital.
        let is_slip = |likeness| likeness == Likeness::CaseApart && !capitalises_nouns(language);
        for &(_, _, at) in pairs
            .iter()
            .filter(|pair| pair.1 == best || is_slip(pair.1))
        {
            by_word[word].extend(&spellings[at].1);
            is_used[at] = true;
        }
        by_word[word].sort_unstable();
    }
    for ((word, _), _) in spellings
        .iter()
        .zip(is_used)
        .filter(|(_, is_used)| !is_used)
    {
        skips.add(
            "words with given senses that are not among the targets",
            *word,
        );
    }
    by_word
}
