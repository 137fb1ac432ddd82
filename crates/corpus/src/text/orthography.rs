//! The spelling habits that a language has given up.

use std::borrow::Cow;

/// On each line a language, a grade and rules such as `th>t`, where `^` and `$` are a word's ends.
///
/// - `same`: spellings that differ so are one word.
/// - `rival`: they may be one word (Swedish lif, liv) or two (golf, golv).
/// - `old`: a guess, to be tried only on a form that the dictionary lacks.
const RULES: &str = include_str!("orthography.txt");

/// The most changes that are tried in one form, and the most forms that are tried.
const CHANGES: usize = 2;
const GUESSES: usize = 40;

#[derive(Clone, Copy)]
struct Rule {
    old: &'static str,
    new: &'static str,
    at_start: bool,
    at_end: bool,
    bytes: u64,
}

/// A bit for each byte of a text, by which most rules are seen not to fit without a search.
fn byte_set(text: &str) -> u64 {
    text.bytes().fold(0, |set, byte| set | 1 << (byte % 64))
}

impl Rule {
    fn parse(rule: &'static str) -> Option<Self> {
        let (old, new) = rule.split_once('>')?;
        Some(Self {
            old: old.trim_matches(['^', '$']),
            new,
            at_start: old.starts_with('^'),
            at_end: old.ends_with('$'),
            bytes: byte_set(old.trim_matches(['^', '$'])),
        })
    }

    fn fits(&self, word: &str, bytes: u64) -> bool {
        match (self.at_start, self.at_end) {
            _ if self.bytes & !bytes != 0 => false,
            (true, _) => word.starts_with(self.old),
            (_, true) => word.ends_with(self.old),
            _ => word.contains(self.old),
        }
    }

    /// The word with the rule applied once, for each place where it can be.
    fn apply_once<'a>(&'a self, word: &'a str) -> impl Iterator<Item = String> + 'a {
        let places = word.match_indices(self.old).map(|(at, _)| at);
        places
            .filter(move |&at| {
                (!self.at_start || at == 0) && (!self.at_end || at + self.old.len() == word.len())
            })
            .map(move |at| [&word[..at], self.new, &word[at + self.old.len()..]].concat())
    }
}

fn apply_all<'a>(rules: &[Rule], word: &'a str) -> Cow<'a, str> {
    let (mut word, mut bytes) = (Cow::from(word), byte_set(word));
    for rule in rules {
        if rule.fits(&word, bytes) {
            bytes |= byte_set(rule.new);
            let changed = match rule.at_start || rule.at_end {
                true => rule.apply_once(&word).next(),
                false => Some(word.replace(rule.old, rule.new)),
            };
            word = changed.map_or(word, Cow::from);
        }
    }
    word
}

/// All words are in lower case.
pub(crate) struct Orthography {
    same: Vec<Rule>,
    rival: Vec<Rule>,
    old: Vec<Rule>,
}

impl Orthography {
    pub fn of(language: Option<&str>) -> Self {
        let rules = |grade: &str| {
            let start = format!("{} {grade} ", language.unwrap_or_default());
            let lines = RULES.lines().filter_map(|line| line.strip_prefix(&start));
            lines
                .flat_map(str::split_whitespace)
                .filter_map(Rule::parse)
                .collect()
        };
        Self {
            same: rules("same"),
            rival: rules("rival"),
            old: rules("old"),
        }
    }

    /// What the spellings that are surely one word have in common: schloss for Schloß.
    pub fn standard(&self, word: &str) -> String {
        apply_all(&self.same, word).into_owned()
    }

    /// What the spellings that may be one word have in common: liv for lif.
    pub fn skeleton<'a>(&self, word: &'a str) -> Cow<'a, str> {
        apply_all(&self.rival, word)
    }

    pub fn has_rivals(&self) -> bool {
        !self.rival.is_empty()
    }

    /// The first spelling that `is_known` accepts, with the fewest changes.
    pub fn modern(&self, word: &str, is_known: impl Fn(&str) -> bool) -> Option<String> {
        let (mut rules, bytes) = (
            self.same.iter().chain(&self.rival).chain(&self.old),
            byte_set(word),
        );
        rules.find(|rule| rule.fits(word, bytes))?;
        let mut tried = vec![word.to_owned(), self.standard(word)];
        tried.dedup();
        if tried.get(1).is_some_and(|standard| is_known(standard)) {
            return tried.pop();
        }
        // Nearly any change makes some word of a very short one.
        word.chars().nth(3)?;
        let mut done = 0;
        for _ in 0..CHANGES {
            for index in std::mem::replace(&mut done, tried.len())..done {
                let bytes = byte_set(&tried[index]);
                for rule in self.rival.iter().chain(&self.old) {
                    if !rule.fits(&tried[index], bytes) {
                        continue;
                    }
                    let guesses: Vec<String> = rule.apply_once(&tried[index]).collect();
                    for guess in guesses {
                        if is_known(&guess) {
                            return Some(guess);
                        }
                        if tried.len() < GUESSES {
                            tried.push(guess);
                        }
                    }
                }
            }
        }
        None
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_rule_parses() {
        for line in RULES.lines() {
            let mut parts = line.split(' ').skip(1);
            assert!(matches!(parts.next(), Some("same" | "rival" | "old")));
            assert!(parts.all(|rule| Rule::parse(rule).is_some_and(|rule| !rule.old.is_empty())));
        }
    }

    #[test]
    fn the_fewest_changes_win() {
        let german = Orthography::of(Some("de"));
        let modern = |word| german.modern(word, |guess| ["konzert", "tür"].contains(&guess));
        assert_eq!(modern("concert").as_deref(), Some("konzert"));
        assert_eq!(modern("thür").as_deref(), Some("tür"));
        assert_eq!(modern("tor"), None);
    }
}
