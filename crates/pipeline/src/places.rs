//! Where each passage of a sample stands: its period, document, permutation unit and year.

use std::collections::HashMap;

use sensedrift_analysis::timeline::Timeline;
use sensedrift_analysis::verdict::permutation_units;
use sensedrift_analysis::word::Place;
use sensedrift_corpus::{Document, Sample, Word};

pub(crate) struct Places {
    pub by_passage: Vec<Place>,
    /// By period: whether its permutation units are stretches of documents.
    pub in_stretches: Vec<bool>,
    pub timeline: Timeline,
}

impl Places {
    pub fn of(sample: &Sample) -> Self {
        let years: Vec<_> = sample.documents.iter().map(Document::year).collect();
        let mut by_period = vec![Vec::new(); sample.periods.len()];
        let mut by_passage = Vec::new();
        for (index, passage) in sample.passages.iter().enumerate() {
            let (period, document) = (sample.period_of_passage(index), passage.document);
            by_period[period].push(index);
            by_passage.push(Place {
                period: period as u32,
                document,
                unit: 0,
                year: years[document as usize],
                stratum: sample.documents[document as usize].stratum.unwrap_or(0),
                group: sample.documents[document as usize].group,
            });
        }
        // The background describes the corpus whatever the targets are. A use table has none.
        let is_table = sample.background.is_empty();
        let mut describes = vec![is_table; sample.passages.len()];
        sample
            .background
            .iter()
            .for_each(|&passage| describes[passage as usize] = true);

        let (mut in_stretches, mut years_by_period) = (Vec::new(), Vec::new());
        for mut indices in by_period {
            indices.sort_by_key(|&index| sample.passages[index].position);
            // The rows of a table are no places in a text, so only their order counts.
            let mut rows = HashMap::<u32, u64>::new();
            let (mut starts, mut ends, mut years) = (Vec::new(), Vec::new(), Vec::new());
            for &index in &indices {
                let passage = &sample.passages[index];
                let row = *rows
                    .entry(passage.document)
                    .and_modify(|row| *row += 1)
                    .or_default();
                let (start, length) = if is_table {
                    (row, 1)
                } else {
                    (passage.position, passage.text.len() as u64)
                };
                starts.push((passage.document, start));
                if describes[index] {
                    ends.push((passage.document, start + length));
                    years.push(by_passage[index].year);
                }
            }
            let (units, is_cut) = permutation_units(&starts, &ends);
            indices
                .into_iter()
                .zip(units)
                .for_each(|(index, unit)| by_passage[index].unit = unit);
            in_stretches.push(is_cut);
            years_by_period.push(years);
        }
        Self {
            by_passage,
            in_stretches,
            timeline: Timeline::new(years_by_period),
        }
    }

    pub fn of_word(&self, word: &Word) -> Vec<Place> {
        word.uses
            .iter()
            .map(|word_use| self.by_passage[word_use.passage as usize])
            .collect()
    }
}
