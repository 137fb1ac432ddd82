//! Which word a row belongs to.

use std::collections::{BTreeMap, BTreeSet};

use super::rows::UseRow;
use crate::file_names::{file_name, split_name};
use crate::input::Source;
use crate::periods::group_key;
use crate::skips::Skips;
use crate::text::starts_alike;
use crate::word_list::lemma_of;

/// A table of one word is named by its file or folder, which may add a tag: `plane_nn`.
pub(super) fn name_by_file(rows: &mut Vec<UseRow>, source: &Source, skips: &mut Skips) {
    let path = source
        .path
        .as_deref()
        .and_then(|path| std::path::absolute(path).ok());
    let folder = |height| {
        path.as_deref()
            .and_then(|path| path.ancestors().nth(height))
            .map(file_name)
    };
    let (stem, _) = split_name(&source.name);
    let in_folder = stem.eq_ignore_ascii_case("uses");
    let name = folder(1)
        .filter(|_| in_folder)
        .unwrap_or_else(|| stem.to_owned());
    let lemmas: BTreeSet<&str> = rows
        .iter()
        .map(|row| &*row.word)
        .filter(|word| !word.is_empty())
        .collect();
    // Tools that know only ASCII leave "Fu" in the column where the file says "Fuß".
    let stripped = lemma_of(&name).replace(|c: char| !c.is_ascii(), "");
    let spellings = [&*name, lemma_of(&name), &stripped].map(group_key);
    let in_data_set = in_folder
        && folder(2).as_deref() == Some("data")
        && !name.contains('%')
        && lemmas.len() == 1;
    let is_named = |lemma: &&str| {
        spellings.contains(&group_key(lemma)) || (in_data_set && starts_alike(lemma, &name))
    };
    let only_lemma = lemmas
        .first()
        .filter(|_| lemmas.len() == 1)
        .map(|lemma| lemma.to_string());
    if let Some(word) = lemmas.iter().all(is_named).then_some(name).or(only_lemma) {
        rows.iter_mut().for_each(|row| row.word.clone_from(&word));
    }
    for row in rows.extract_if(.., |row| row.word.is_empty()) {
        skips.add("uses with no lemma", row.place);
    }
    for row in rows {
        row.folder = folder(if in_folder { 2 } else { 1 }).filter(|_| source.name.contains('/'));
    }
}

/// A stray "PLANE" among many rows of "plane" is a slip. Essen beside essen is another word.
pub(super) fn correct_slips(rows: &mut [UseRow], skips: &mut Skips) {
    let mut counts: BTreeMap<String, usize> = BTreeMap::new();
    rows.iter()
        .for_each(|row| *counts.entry(row.word.clone()).or_default() += 1);
    let mut usual: BTreeMap<String, (usize, &String)> = BTreeMap::new();
    for (word, &count) in &counts {
        let best = usual.entry(group_key(word)).or_insert((count, word));
        *best = (count, word).max(*best);
    }
    for row in rows.iter_mut().filter(|row| counts[&row.word] == 1) {
        if let Some((3.., word)) = usual.get(&group_key(&row.word)) {
            skips.add(
                "uses whose lemma was typed another way, and was corrected",
                &row.place,
            );
            row.word.clone_from(word);
        }
    }
}
