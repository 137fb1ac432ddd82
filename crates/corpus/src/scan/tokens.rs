//! Every sentence as tokens, for methods that count or train on the whole corpus.

use std::borrow::Cow;

use foldhash::HashMap;

use super::plan::{Scan, Shard};
use crate::error::{Error, Result};
use crate::input::Input;
use crate::options::ReadOptions;
use crate::periods::group_key;
use crate::sample::{LeftOut, Period, Skipped};
use crate::selection::Excluded;
use crate::targets::matcher::{Memo, Standing};
use crate::watch::Watch;

/// What [`visit_sentences`] read.
#[derive(Clone, Debug, PartialEq)]
pub struct Visited {
    /// Oldest first, each with the number that its sentences came under.
    pub periods: Vec<(usize, Period)>,
    /// The names of the targets: the word list, or else the words that discovery chooses.
    pub words: Vec<String>,
    pub skipped: Vec<Skipped>,
    /// The words that discovery passed over.
    pub left_out: Vec<LeftOut>,
    /// See [`Sample::choices`](crate::Sample::choices).
    pub choices: Vec<String>,
}

/// Streams a corpus in a fixed order, and calls `each` with a period's number and a sentence.
///
/// Periods are numbered from 0 as they turn up. Tokens are lemmas if the corpus has them, and in
/// lower case unless the language gives nouns a capital. Any form of a target is its name instead.
pub fn visit_sentences(
    inputs: &[Input],
    options: &ReadOptions,
    watch: &Watch,
    mut each: impl FnMut(usize, &[&str]),
) -> Result<Visited> {
    let needs_corpus = || {
        Error::Invalid("this method needs whole corpora, and the input is a table of uses".into())
    };
    for (option, column) in [("--by", &options.by), ("--balance", &options.balance)] {
        if column.is_some() {
            return Err(Error::no_effect(
                option,
                "this method takes each period's text as a whole",
            ));
        }
    }
    let mut scan = Scan::plan(inputs, options, watch)?.ok_or_else(needs_corpus)?;
    scan.choose_words_here(inputs, watch)?;
    let (corpus, targets) = (&scan.corpus, scan.targets()?);
    let lexicon = scan.lexicon(watch)?;
    let (matcher, mut memo) = (scan.matcher(targets, &lexicon), Memo::default());
    // Each period's number and running words.
    let mut seen: HashMap<String, (usize, u64)> = HashMap::default();
    let mut excluded = Excluded::default();
    let mut census = corpus.scan_in_order(
        &scan.pass("Reading texts", Shard::WHOLE, inputs, watch),
        |chunk| {
            let next = seen.len();
            let (number, running) = seen
                .entry(group_key(&chunk.origin.period))
                .or_insert((next, 0));
            corpus.sentences(chunk, |sentence| {
                *running += sentence.words.len() as u64;
                let phrases = corpus.exclusions.find(sentence.text);
                let found = matcher.find(sentence, &mut memo).iter();
                let mut found = found
                    .filter(|found| {
                        found.standing == Standing::Own && !excluded.takes(&phrases, found.span)
                    })
                    .peekable();
                let mut tokens: Vec<Cow<str>> = Vec::with_capacity(sentence.words.len());
                let mut covered = 0;
                for index in 0..sentence.words.len() {
                    while let Some(found) = found.next_if(|found| found.words.0 == index) {
                        tokens.push(Cow::from(&targets[found.target].name));
                        covered = covered.max(found.words.1 + 1);
                    }
                    // Left in, a word of an excluded phrase would pass for the target.
                    if index >= covered && !phrases.hold(sentence.words[index]) {
                        let token = sentence
                            .lemma(index)
                            .unwrap_or_else(|| sentence.word(index));
                        let keeps_case =
                            corpus.traits.capital_nouns || !token.contains(char::is_uppercase);
                        tokens.push(if keeps_case {
                            token.into()
                        } else {
                            lexicon.case.lower(token).into()
                        });
                    }
                }
                each(
                    *number,
                    &tokens.iter().map(AsRef::as_ref).collect::<Vec<&str>>(),
                );
            });
        },
    )?;
    corpus.exclusions.report(&excluded, &mut census.skips);
    census.skips.merge(scan.skips.clone());
    let numbered = |period: Period| {
        let (number, words) = seen[&group_key(&period.name)];
        (
            number,
            Period {
                words: Some(words),
                ..period
            },
        )
    };
    let (numbers, mut periods): (Vec<usize>, Vec<Period>) =
        scan.periods(&census)?.into_iter().map(numbered).unzip();
    let mut choices = scan.choices.clone();
    choices.extend(corpus.conclude(&census, &mut periods)?);
    Ok(Visited {
        periods: numbers.into_iter().zip(periods).collect(),
        words: targets.iter().map(|target| target.name.clone()).collect(),
        skipped: census.skips.into_list(),
        left_out: scan.left_out.clone(),
        choices,
    })
}
