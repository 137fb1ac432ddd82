//! Targets from the corpus's own vocabulary.

use std::collections::BTreeMap;

use super::families::Grouper;
use super::groups::{Group, Stoplist, by_dictionary};
use super::lexicon::Lexicon;
use super::rivals::take_turns;
use super::target::{Key, Target};
use super::vocabulary::{Tally, Vocabulary};
use crate::corpus::Corpus;
use crate::error::{Error, Result};
use crate::limits;
use crate::sample::{LeftOut, LeftOutKind};
use crate::skips::{EXAMPLES, Skips};
use crate::text::case::HYPHENS;
use crate::text::function_words::FunctionWords;
use crate::text::words::is_unspaced;
use crate::word_list::split_tag;

/// A word is a name in a period if it looks like one this often.
const NAME_SHARE: f64 = 0.8;

/// A word appeared or vanished if it is so many times rarer at one end than at its height.
const RISE: f64 = 20.0;

/// The words with `min_uses` in two periods, or in one if they appeared or vanished, in alphabetical order.
/// The others come second, commonest first.
pub(crate) fn discover(
    vocabulary: &Vocabulary,
    corpus: &Corpus,
    lexicon: &Lexicon,
    min_uses: usize,
    skips: &mut Skips,
) -> Result<(Vec<Target>, Vec<LeftOut>)> {
    let (traits, periods, tokens) = (&corpus.traits, vocabulary.periods(), vocabulary.tokens());
    let is_compound = |token: &str| !traits.tokenised && token.contains(HYPHENS);
    let count = |wanted: &dyn Fn(&str) -> bool| {
        let tokens = tokens
            .iter()
            .filter(|(token, _)| !is_compound(token) && wanted(token));
        Tally::sum(tokens.flat_map(|(_, tallies)| tallies)).all
    };
    let running = count(&|_| true);
    if !traits.tokenised && 2 * count(&|token| token.starts_with(is_unspaced)) > running {
        return Err(Error::Invalid(
            "this script puts no spaces between words, so name the targets with --words".into(),
        ));
    }
    let mut sizes = vec![0; periods];
    for (_, tallies) in tokens.iter().filter(|(token, _)| !is_compound(token)) {
        sizes
            .iter_mut()
            .zip(tallies)
            .for_each(|(size, tally)| *size += tally.all);
    }
    let ends = vocabulary.ends(&corpus.periods);
    let comes_or_goes = |group: &Group| {
        let rate = |period: usize| group.tally(period).all as f64 / sizes[period].max(1) as f64;
        let highest = (0..periods).map(rate).fold(0.0, f64::max);
        ends.iter().flatten().any(|&end| RISE * rate(end) < highest)
    };
    let stoplist = Stoplist {
        words: FunctionWords::of(traits.language.as_deref()),
        running,
    };
    let mut groups = match lexicon.has_dictionary() {
        true => by_dictionary(tokens, lexicon, &stoplist, traits.capital_nouns),
        false => Grouper::new(corpus, lexicon, &stoplist)?.groups(tokens),
    };
    // Words with a hyphen between them are one word only if they are also written as one.
    groups.retain(|group| !group.family.iter().all(|(token, _)| is_compound(token)));
    let (mut targets, mut passed) = (BTreeMap::new(), Vec::new());
    for group in join_spellings(groups, lexicon, periods) {
        let tallies = (0..periods).map(|period| group.tally(period));
        let frequent: Vec<Tally> = tallies
            .filter(|tally| tally.all >= min_uses as u64)
            .collect();
        let count = (0..periods).map(|period| group.tally(period).all).sum();
        if frequent.is_empty() || (frequent.len() < periods.min(2) && !comes_or_goes(&group)) {
            passed.push((count, group.name, Passed::Rare));
        } else if group.is_function {
            passed.push((count, group.name, Passed::Function));
        } else if is_name(&frequent) {
            passed.push((count, group.name, Passed::Name));
        } else {
            let (lemma, class) = split_tag(&group.name);
            let target = targets.entry(group.name.clone()).or_insert_with(|| Target {
                name: group.name.clone(),
                lemma: lemma.to_owned(),
                class,
                capital: group.capital,
                phrases: vec![vec![Vec::new()]],
                ..Target::default()
            });
            for form in group
                .family
                .iter()
                .map(|(token, _)| lexicon.case.fold(token))
            {
                let lemma = traits
                    .lemmatised
                    .then(|| Key::Lemma(lexicon.orthography.standard(&form)));
                target.phrases[0][0].extend(lemma.into_iter().chain([Key::Form(form)]));
            }
            target.words.extend(group.words);
        }
    }
    let mut left_out = report(passed, skips);
    left_out.retain(|word| !targets.contains_key(&word.name));
    Ok((targets.into_values().collect(), left_out))
}

/// The reasons under which words that are no targets are counted as skipped.
pub const PASSED_OVER: [&str; 3] = [
    "words that are too rare to compare",
    "function words and numbers",
    "words that are names in every period",
];

/// Why a word is no target.
#[derive(Clone, Copy, PartialEq)]
enum Passed {
    Rare,
    Function,
    Name,
}

/// Counts the words, each with its occurrences, and lists the commonest.
fn report(mut passed: Vec<(u64, String, Passed)>, skips: &mut Skips) -> Vec<LeftOut> {
    passed.sort_by(|a, b| b.0.cmp(&a.0).then_with(|| a.1.cmp(&b.1)));
    let causes = [Passed::Rare, Passed::Function, Passed::Name];
    for (cause, reason) in causes.into_iter().zip(PASSED_OVER) {
        let words = passed.iter().filter(|word| word.2 == cause);
        let commonest = words.clone().take(EXAMPLES).map(|word| word.1.clone());
        match words.count() {
            0 => {}
            count => skips.add_many(reason, count as u64, commonest),
        }
    }
    let left_out = |(count, name, cause): (u64, String, Passed)| LeftOut {
        kind: LeftOutKind::Word,
        reason: String::from(match cause {
            Passed::Rare => "too rare",
            Passed::Function if name.contains(char::is_numeric) => "a number",
            Passed::Function => "a function word",
            Passed::Name => "a name",
        }),
        name,
        count,
    };
    passed
        .into_iter()
        .take(limits::LEFT_OUT)
        .map(left_out)
        .collect()
}

/// A period that is all in one case has no say.
fn is_name(periods: &[Tally]) -> bool {
    let mut judged = periods
        .iter()
        .filter(|tally| tally.uncased < tally.all || tally.judged > 0)
        .peekable();
    judged.peek().is_some()
        && judged
            .all(|tally| tally.judged > 0 && tally.names as f64 >= NAME_SHARE * tally.judged as f64)
}

/// Makes one word of those whose spellings take turns, under the name of the modern one.
fn join_spellings<'t>(groups: Vec<Group<'t>>, lexicon: &Lexicon, periods: usize) -> Vec<Group<'t>> {
    let mut alike: BTreeMap<(String, Option<bool>), Vec<Group>> = BTreeMap::new();
    for group in groups {
        alike
            .entry((lexicon.skeleton(&group.words[0]), group.capital))
            .or_default()
            .push(group);
    }
    let counts = |groups: &[Group]| -> Vec<u64> {
        let sum = |period| groups.iter().map(|group| group.tally(period).all).sum();
        (0..periods).map(sum).collect()
    };
    for ((skeleton, _), groups) in alike.iter_mut().filter(|(_, groups)| groups.len() > 1) {
        groups.sort_by_key(|group| group.words[0] != skeleton.trim_end());
        if take_turns(&counts(&groups[..1]), &counts(&groups[1..])) {
            for other in groups.split_off(1) {
                groups[0].family.extend(other.family);
                groups[0].words.extend(other.words);
            }
        }
    }
    alike.into_values().flatten().collect()
}
