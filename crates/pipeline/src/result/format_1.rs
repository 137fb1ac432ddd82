//! The migration of results in format 1.

use std::collections::HashMap;
use std::path::Path;

use anyhow::{Context, Result};
use sensedrift_analysis::findings::{Contrast, Figures, Pair, WordResult, period_pairs};
use sensedrift_analysis::labelling::Labelling;
use sensedrift_analysis::types::skipgram::SkipGram;
use sensedrift_corpus::Sample;
use serde::Deserialize;

use super::comparison::{Comparison, bare_word};
use super::run::Run;
use crate::places::Places;
use crate::type_options::{TypeMethod, TypeOptions};

/// What `run.json` held beside the settings.
#[derive(Deserialize)]
pub(super) struct TypeSettings {
    method_settings: SkipGram,
    label: Labelling,
}

/// It had no verdict over the whole span, so the pair that led its report stands in. Its figures
/// stay as they were.
pub(super) fn complete(
    Comparison {
        run, sample, words, ..
    }: &mut Comparison,
) {
    let places = Places::of(sample);
    for (result, word) in words.iter_mut().zip(&sample.words) {
        for (contrast, pair) in result.pairs.iter_mut().zip(&run.pairs) {
            contrast.sides = pair.periods.map(|period| vec![period]);
            contrast
                .figures
                .iter_mut()
                .for_each(|figures| figures.threshold = pair.drift.map(|drift| drift.threshold));
        }
        result.take_overall_from_pairs();
        result.count_shares(&places.of_word(word), sample.periods.len(), 0);
    }
}

/// A type-based result had no `result.json`, so its tables are read back.
pub(super) fn type_based(
    folder: &Path,
    run: &mut Run,
    method: TypeMethod,
    given: TypeSettings,
) -> Result<(Sample, Vec<WordResult>)> {
    run.settings.types = TypeOptions::resolved(method, given.method_settings, given.label);
    let count = run.periods.len();
    run.pairs = period_pairs(count, 0)
        .map(|periods| Pair {
            periods,
            drift: None,
            tested_in_stretches: false,
        })
        .collect();
    let mut sample = Sample {
        periods: run.periods.clone(),
        skipped: run.skipped.clone(),
        ..Sample::default()
    };
    let (mut words, mut numbers) = (Vec::new(), HashMap::new());
    let period = |name: &str| run.periods.iter().position(|period| period.name == name);

    let read = |name: &str, columns: &[&str], take: &mut dyn FnMut(&[&str]) -> Option<()>| {
        let (path, mut number) = (folder.join(name), 0);
        let text = std::fs::read_to_string(&path)
            .with_context(|| format!("cannot open {}", path.display()))?;
        let mut lines = text
            .lines()
            .inspect(|_| number += 1)
            .map(|line| line.split('\t').collect::<Vec<_>>());
        let header = lines.next().unwrap_or_default();
        let cell = |cells: &[&'_ str], name: &&str| {
            Some(header.iter().position(|column| column == name)?).filter(|&at| at < cells.len())
        };
        let taken = lines.try_for_each(|cells| {
            take(
                &columns
                    .iter()
                    .map(|name| Some(cells[cell(&cells, name)?]))
                    .collect::<Option<Vec<_>>>()?,
            )
        });
        taken.with_context(|| format!("{} is damaged at line {number}", path.display()))
    };
    let columns = [
        "word", "old", "new", "n_old", "n_new", "score", "changed", "note",
    ];
    read("scores.tsv", &columns, &mut |cells| {
        let &[name, old, new, n_old, n_new, score, changed, note] = cells else {
            return None;
        };
        let word = *numbers.entry(name.to_owned()).or_insert_with(|| {
            sample.words.push(bare_word(name, vec![0; count]));
            words.push(WordResult {
                pairs: vec![Contrast::default(); run.pairs.len()],
                ..WordResult::default()
            });
            words.len() - 1
        });
        let (periods, uses) = (
            [period(old)?, period(new)?],
            [n_old.parse().ok()?, n_new.parse().ok()?],
        );
        (0..2).for_each(|side| sample.words[word].counts[periods[side]] = uses[side] as u64);
        words[word].pairs[run.pairs.iter().position(|pair| pair.periods == periods)?] = Contrast {
            uses,
            figures: score.parse().ok().map(|score| Figures {
                score,
                changed: changed == "1",
                ..Figures::default()
            }),
            unscored: score.is_empty().then(|| note.into()),
            ..Contrast::default()
        };
        Some(())
    })?;
    if method == TypeMethod::Sgns {
        words
            .iter_mut()
            .for_each(|word| word.neighbours = vec![Vec::new(); count]);
        read(
            "neighbours.tsv",
            &["word", "period", "neighbour", "cosine"],
            &mut |cells| {
                let near = (cells[2].into(), cells[3].parse().ok()?);
                words[*numbers.get(cells[0])?].neighbours[period(cells[1])?].push(near);
                Some(())
            },
        )?;
    }
    Ok((sample, words))
}
