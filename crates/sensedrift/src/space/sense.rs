//! The steps of the sense space that are fitted to the user's texts.

use std::collections::HashMap;

use anyhow::Result;
use sensedrift_analysis::Vectors;
use sensedrift_analysis::clustering::number_labels;
use sensedrift_analysis::space::{FormCorrection, Forms, Standardiser, period_shifts};
use sensedrift_corpus::Sample;
use sensedrift_encoder::{ByteRange, LayerSet, Passage, Request, Window};

use crate::vectors::Background;
use crate::{Head, Model};

pub(super) struct SenseSpace<'a> {
    head: &'a Head,
    spellings: Spellings<'a>,
    correction: FormCorrection,
    period_shifts: Vectors,
}

impl<'a> SenseSpace<'a> {
    /// Also moves the standardised background `vectors` into the space.
    pub fn fit(
        model: &mut Model,
        sample: &'a Sample,
        head: &'a Head,
        background: &Background,
        vectors: &mut Vectors,
    ) -> Result<Self> {
        let background_forms = || {
            background
                .places
                .iter()
                .map(|&(passage, span)| &sample.passages[passage].text[span.range()])
        };
        let target_forms = sample
            .words
            .iter()
            .flat_map(|word| &word.uses)
            .map(|word_use| sample.form_of(word_use));
        let mut spellings = Spellings::encode(model, background_forms().chain(target_forms))?;
        let standardiser = Standardiser::fit(&spellings.of(background_forms()).0);
        standardiser.apply(&mut spellings.vectors);

        *vectors = vectors.dots(&head.weights);
        let period_shifts = period_shifts(
            vectors,
            &background.forms,
            &background.periods,
            sample.periods.len(),
        );
        vectors.subtract(&period_shifts, &background.periods);
        let (known, of_use) = &spellings.of(background_forms());
        let correction = FormCorrection::fit(
            vectors,
            &Forms {
                spellings: known,
                of_use,
            },
        );
        Ok(Self {
            head,
            spellings,
            correction,
            period_shifts,
        })
    }

    /// Takes the standardised vectors of one word's uses, with the period and form of each.
    pub fn apply<'f>(
        &self,
        vectors: &Vectors,
        periods: &[u32],
        forms: impl Iterator<Item = &'f str>,
    ) -> Vectors {
        let mut vectors = vectors.dots(&self.head.weights);
        vectors.subtract(&self.period_shifts, periods);
        let (spellings, of_use) = &self.spellings.of(forms);
        self.correction
            .apply(&mut vectors, &Forms { spellings, of_use });
        vectors
    }
}

/// What the model makes of each form's letters alone: its vector at layer 0.
struct Spellings<'a> {
    rows: HashMap<&'a str, usize>,
    vectors: Vectors,
}

impl<'a> Spellings<'a> {
    fn encode(model: &mut Model, forms: impl Iterator<Item = &'a str>) -> Result<Self> {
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
        model.work = crate::Work {
            encoding_seconds: model.work.encoding_seconds,
            ..work
        };
        Ok(Self { rows, vectors })
    }

    /// The vectors of the distinct `forms`, and each form's row among them.
    fn of<'f>(&self, forms: impl Iterator<Item = &'f str>) -> (Vectors, Vec<u32>) {
        let rows: Vec<usize> = forms.map(|form| self.rows[form]).collect();
        let labels = number_labels(&rows);
        let distinct = self
            .vectors
            .select(super::first_rows(&labels).map(|at| rows[at]));
        (distinct, labels)
    }
}
