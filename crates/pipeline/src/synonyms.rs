//! Names each sense by the corpus's other words whose uses lie closest.

use std::collections::HashMap;

use rayon::prelude::*;
use sensedrift_analysis::Vectors;
use sensedrift_analysis::findings::WordResult;
use sensedrift_analysis::labels::{first_rows, number_labels};
use sensedrift_analysis::senses::synonyms;
use sensedrift_corpus::Sample;

use crate::space::FittedSpace;

const SYNONYMS: usize = 4;
const WORDS_AT_ONCE: usize = 32;

/// The candidates are the background's uses and the senses of the other targets.
pub(crate) fn name_senses(
    sample: &Sample,
    space: &FittedSpace,
    centres: &[Vectors],
    results: &mut [WordResult],
) {
    let mut lemmas = HashMap::new();
    for word in &sample.words {
        lemmas.extend(
            word.forms
                .iter()
                .map(|form| (form.text.to_lowercase(), &*word.lemma)),
        );
    }
    // So that a word is not named with the capital that it has at the start of a sentence.
    for &form in space
        .background_forms
        .iter()
        .filter(|form| !form.contains(char::is_uppercase))
    {
        lemmas.entry(form.into()).or_insert(form);
    }
    let mut texts: Vec<&str> = (space.background_forms.iter())
        .map(|&form| lemmas.get(&form.to_lowercase()).copied().unwrap_or(form))
        .collect();
    let mut candidates = space.spaces[0].background.clone();
    for (word, centres) in sample.words.iter().zip(centres) {
        centres.rows().for_each(|centre| candidates.push(centre));
        texts.resize(candidates.len(), &word.lemma);
    }
    let numbers = number_labels(&texts);
    let texts: Vec<&str> = first_rows(&numbers).map(|row| texts[row]).collect();
    let reach = space.spaces[0].calibration.synonym_distance;

    let chunks = results
        .par_chunks_mut(WORDS_AT_ONCE)
        .zip(centres.par_chunks(WORDS_AT_ONCE));
    chunks
        .zip(sample.words.par_chunks(WORDS_AT_ONCE))
        .for_each(|((results, centres), words)| {
            let mut stacked = Vectors::zeros(0, candidates.width());
            centres
                .iter()
                .flat_map(Vectors::rows)
                .for_each(|centre| stacked.push(centre));
            let mut found = synonyms(&stacked, &candidates, &numbers, reach).into_iter();
            for (result, word) in results.iter_mut().zip(words) {
                for (sense, nearest) in result.senses.iter_mut().zip(&mut found) {
                    sense.synonyms = distinct(
                        &word.lemma,
                        nearest.into_iter().map(|number| texts[number as usize]),
                    );
                }
            }
        });
}

/// The first few that are not forms of the `lemma`, or of each other.
fn distinct<'a>(lemma: &'a str, nearest: impl Iterator<Item = &'a str>) -> Vec<String> {
    let mut kept = vec![lemma];
    for text in nearest {
        if kept.len() > SYNONYMS {
            break;
        }
        if !kept.iter().any(|known| share_a_stem(known, text)) {
            kept.push(text);
        }
    }
    kept[1..].iter().map(|&text| text.into()).collect()
}

/// Whether the words start alike for three quarters of the shorter.
fn share_a_stem(first: &str, second: &str) -> bool {
    let [first, second] = [first, second].map(str::to_lowercase);
    let shared = first
        .chars()
        .zip(second.chars())
        .take_while(|(a, b)| a == b)
        .count();
    4 * shared >= 3 * first.chars().count().min(second.chars().count())
}
