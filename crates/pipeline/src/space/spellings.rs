//! What the model makes of each form's letters alone: its vector at layer 0.

use std::collections::HashMap;

use anyhow::Result;
use sensedrift_analysis::Vectors;
use sensedrift_analysis::labels::{first_rows, number_labels};
use sensedrift_analysis::space::Standardiser;
use sensedrift_corpus::Sample;
use sensedrift_encoder::{ByteRange, LayerSet, Passage, Request, Window};

use crate::model::{Model, Work};

pub(super) struct Spellings<'a> {
    rows: HashMap<&'a str, usize>,
    vectors: Vectors,
}

impl<'a> Spellings<'a> {
    /// Those of the targets, the `others` and the `background`, standardised on the last.
    pub fn encode(
        model: &mut Model,
        sample: &'a Sample,
        others: &[&'a str],
        background: impl Iterator<Item = &'a str> + Clone,
    ) -> Result<Self> {
        let uses = sample.words.iter().flat_map(|word| &word.uses);
        let forms = background
            .clone()
            .chain(uses.map(|word_use| sample.form_of(word_use)))
            .chain(others.iter().copied());
        let (mut rows, mut texts) = (HashMap::new(), Vec::new());
        for form in forms {
            rows.entry(form).or_insert_with(|| {
                // Some tokenisers split a word differently unless a space comes before it.
                texts.push(format!(" {form}"));
                texts.len() - 1
            });
        }
        let passage = |index: usize| {
            let text = &texts[index];
            Passage {
                text,
                targets: vec![ByteRange {
                    start: 1,
                    end: text.len(),
                }],
                bystanders: Vec::new(),
            }
        };
        let request = Request {
            layer_sets: vec![LayerSet::single(0)],
            window: Window::Full,
        };
        let (mut vectors, work) = (
            Vectors::zeros(texts.len(), model.checkpoint.width()),
            model.work,
        );
        model.encode(
            "Reading word forms",
            texts.len(),
            passage,
            &request,
            |index, encoded| {
                encoded
                    .vectors
                    .iter()
                    .flatten()
                    .for_each(|vector| vectors.row_mut(index).copy_from_slice(vector));
                Ok(())
            },
        )?;
        // These are not passages of the user's texts.
        model.work = Work {
            encoding_seconds: model.work.encoding_seconds,
            ..work
        };
        let mut spellings = Self { rows, vectors };
        Standardiser::fit(&spellings.of(background).0).apply(&mut spellings.vectors);
        Ok(spellings)
    }

    /// The vectors of the distinct `forms`, and each form's row among them.
    pub fn of<'f>(&self, forms: impl Iterator<Item = &'f str>) -> (Vectors, Vec<u32>) {
        let rows: Vec<usize> = forms.map(|form| self.rows[form]).collect();
        let labels = number_labels(&rows);
        let distinct = self.vectors.select(first_rows(&labels).map(|at| rows[at]));
        (distinct, labels)
    }
}
