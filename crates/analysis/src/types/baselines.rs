//! The counting baselines of the DIACR-Ita task (Basile et al. 2020).

use std::collections::HashMap;

use rayon::prelude::*;

use super::text::Text;
use crate::measures::cosine_distance;

/// The absolute difference between a word's shares of the running words.
pub fn frequency_difference(old: &Text, new: &Text, word: u32) -> f64 {
    let share = |text: &Text| text.count(word) as f64 / text.running_words().max(1) as f64;
    (share(old) - share(new)).abs()
}

/// Per word, the cosine distance between its bags of collocations. A bag weighs each word seen
/// within `window` places in the sentence by its Dice coefficient with the target.
pub fn collocation_distances(
    old: &Text,
    new: &Text,
    words: &[u32],
    window: usize,
) -> Vec<Option<f64>> {
    let periods = [old, new].map(|text| (text, occurrences(text, words)));
    let distance = |word: &u32| {
        let mut together: HashMap<u32, [u64; 2]> = HashMap::new();
        for (period, (text, places)) in periods.iter().enumerate() {
            for (sentence, place) in &places[word] {
                let (before, rest) = text.sentence(*sentence).split_at(*place);
                for other in before
                    .iter()
                    .rev()
                    .take(window)
                    .chain(rest[1..].iter().take(window))
                {
                    together.entry(*other).or_default()[period] += 1;
                }
            }
        }
        // A fixed order of summing gives the same last digit on every run.
        let mut together: Vec<_> = together.into_iter().collect();
        together.sort_unstable();
        let bag = |period: usize| -> Vec<f32> {
            let text = periods[period].0;
            let dice = |(other, counts): &(u32, [u64; 2])| {
                2.0 * counts[period] as f32 / (text.count(*word) + text.count(*other)).max(1) as f32
            };
            together.iter().map(dice).collect()
        };
        cosine_distance(&bag(0), &bag(1))
    };
    words.par_iter().map(distance).collect()
}

/// Per word, the sentence and place of each occurrence.
fn occurrences(text: &Text, words: &[u32]) -> HashMap<u32, Vec<(usize, usize)>> {
    let mut found: HashMap<_, _> = words.iter().map(|word| (*word, Vec::new())).collect();
    for (index, sentence) in text.sentences().enumerate() {
        for (place, word) in sentence.iter().enumerate() {
            if let Some(places) = found.get_mut(word) {
                places.push((index, place));
            }
        }
    }
    found
}
