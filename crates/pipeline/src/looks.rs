//! Sequential sampling for the whole vocabulary: most words show early whether they changed, and
//! are spared the rest of their sample.

use anyhow::Result;
use rayon::prelude::*;
use sensedrift_analysis::procedure::Study;
use sensedrift_corpus::{Origin, Sample};

use crate::model::Model;
use crate::settings::Settings;
use crate::space::FittedSpace;
use crate::vectors::Encoding;
use crate::wording::{counted, whole};

/// The uses a period of the first look. Each later look doubles them.
pub(crate) const FIRST_LOOK: usize = 12;
/// A word that changed gets at least this many, as its senses and its date will be read.
const LEAST_FOR_CHANGE: usize = 48;
/// A sample of up to this many uses is quick to encode whole.
const SMALL_SAMPLE: usize = 20_000;

/// A list of words, or a size of sample, asks for the whole of it.
pub(crate) fn are_taken(sample: &Sample, settings: &Settings) -> bool {
    let uses: usize = sample.words.iter().map(|word| word.uses.len()).sum();
    sample.origin == Origin::Discovery && settings.read.max_uses.is_none() && uses > SMALL_SAMPLE
}

/// For each passage, whether it has one of the first `size` uses in a period of one of the `words`.
/// Passages are in the random order that they were sampled by, which all words share.
pub(crate) fn passages(sample: &Sample, words: &[usize], size: usize) -> Vec<bool> {
    let mut needed = vec![false; sample.passages.len()];
    for &word in words {
        let mut own: Vec<usize> = sample.words[word]
            .uses
            .iter()
            .map(|word_use| word_use.passage as usize)
            .collect();
        own.sort_unstable();
        let mut taken = vec![0; sample.periods.len()];
        for passage in own {
            let taken = &mut taken[sample.period_of_passage(passage)];
            needed[passage] |= *taken < size;
            *taken += 1;
        }
    }
    needed
}

/// After the first look at the `open` words, encodes more of those that are in doubt, and of
/// those that `insist` given which of their uses were encoded. Returns what the user is told of it.
pub(crate) fn go_on(
    (model, encoding): (&mut Model, &mut Encoding),
    (sample, space, study): (&Sample, &FittedSpace, &Study),
    mut open: Vec<usize>,
    insist: impl Fn(usize, &[bool]) -> bool + Sync,
) -> Result<String> {
    let (mut size, mut spared, all) = (FIRST_LOOK, 0, open.len());
    loop {
        open.retain(|&word| encoding.asked(word).contains(&false));
        let session = model.session;
        let is_settled = |&word: &usize| {
            session.check_cancelled()?;
            let placed = space.place(&encoding.stored, word, 0)?;
            let growth = (size / FIRST_LOOK) as f64;
            let changed = study.foresee(&placed, &sample.words[word].counts, growth);
            let has_enough = changed.is_some_and(|changed| !changed || size >= LEAST_FOR_CHANGE);
            anyhow::Ok(has_enough && !insist(word, encoding.asked(word)))
        };
        let settled: Vec<bool> = open.par_iter().map(is_settled).collect::<Result<_>>()?;
        let mut settled = settled.into_iter();
        for word in open.extract_if(.., |_| settled.next() == Some(true)) {
            encoding.close(word);
            spared += 1;
        }
        if open.is_empty() {
            return Ok(format!(
                "Sampling stopped early for {} of {}, whose verdict was plain; --max-uses takes every word's whole sample.",
                whole(spared),
                counted(all as u64, "word"),
            ));
        }
        size *= 2;
        let needed = passages(sample, &open, size);
        let stage = format!("Encoding more of {}", counted(open.len() as u64, "word"));
        encoding.encode(model, &stage, |passage| needed[passage])?;
    }
}
