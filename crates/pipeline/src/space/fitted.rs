//! The space of one sample, which places the stored vectors of any of its words.

use anyhow::Result;
use sensedrift_analysis::Vectors;
use sensedrift_analysis::labels::number_labels;
use sensedrift_analysis::space::{self, Forms, Space, Steps};
use sensedrift_analysis::verdict::Drift;
use sensedrift_analysis::word::{Place, WordVectors};
use sensedrift_corpus::Sample;

use super::choice::SpaceChoice;
use super::spellings::Spellings;
use crate::model::Model;
use crate::places::Places;
use crate::settings::SpaceKind;
use crate::vectors::{Background, Encoding, Purpose, SampleVectors};

pub struct FittedSpace<'a> {
    sample: &'a Sample,
    /// One for each layer set.
    pub spaces: Vec<Space>,
    spellings: Option<Spellings<'a>>,
    layer_width: usize,
    pub(crate) places: Places,
    /// The form of each background row, as it is written.
    pub(crate) background_forms: Vec<&'a str>,
    background_places: Vec<Place>,
    seed: u64,
}

/// Encodes a `sample` that is preprocessed already, and fits its space.
pub fn encode<'a>(
    model: &mut Model,
    sample: &'a Sample,
    choice: &SpaceChoice,
    purpose: Purpose,
) -> Result<(SampleVectors, FittedSpace<'a>)> {
    let request = model.session.settings.request(choice.layer_sets.clone());
    let with_background = purpose != Purpose::Vectors || choice.kind != SpaceKind::Raw;
    let mut encoding = Encoding::plan(model, sample, &request, purpose, with_background)?;
    let background = encoding.encode(model, "Encoding", |_| true)?;
    let stored = encoding.finish(model);
    Ok((
        stored,
        FittedSpace::fit(model, sample, choice, background, &[])?,
    ))
}

impl<'a> FittedSpace<'a> {
    /// `other_forms` are those that will be placed [beside](Self::place_beside) the uses.
    pub(crate) fn fit(
        model: &mut Model,
        sample: &'a Sample,
        choice: &SpaceChoice,
        background: Background,
        other_forms: &[&'a str],
    ) -> Result<Self> {
        let forms = (background.places.iter())
            .map(|&(passage, span)| &sample.passages[passage].text[span.range()]);
        let spellings = choice
            .head
            .as_ref()
            .map(|_| Spellings::encode(model, sample, other_forms, forms.clone()));
        let spellings = spellings.transpose()?;
        let spelt = spellings
            .as_ref()
            .map(|spellings| spellings.of(forms.clone()));
        let spelt = spelt
            .as_ref()
            .map(|(spellings, of_use)| Forms { spellings, of_use });
        let steps = match (choice.head.as_ref().zip(spelt.as_ref()), choice.kind) {
            (Some((head, spelt)), _) => Steps::Sense(&head.weights, spelt),
            (None, SpaceKind::Raw) => Steps::Raw,
            (None, _) => Steps::Standard,
        };
        let layer_width = model.checkpoint.width();
        let fit = |set| {
            let background = space::Background {
                vectors: columns(&background.vectors, set, layer_width),
                forms: &background.forms,
                periods: &background.periods,
                period_count: sample.periods.len(),
            };
            Space::fit(background, steps, choice.calibration)
        };
        let spaces = (0..choice.layer_sets.len()).map(fit).collect();
        let places = Places::of(sample);
        let background_places = background
            .places
            .iter()
            .map(|&(passage, _)| places.by_passage[passage])
            .collect();
        Ok(Self {
            sample,
            spaces,
            spellings,
            layer_width,
            places,
            background_forms: forms.collect(),
            background_places,
            seed: model.session.settings.read.seed,
        })
    }

    /// The length of the vectors.
    pub fn width(&self) -> usize {
        self.spaces[0].background.width()
    }

    pub(crate) fn drift(&self) -> Drift {
        Drift::of(
            &self.spaces[0].background,
            &number_labels(&self.background_forms),
            &self.background_places,
            &self.places.timeline,
            self.sample.periods.len(),
        )
    }

    /// A row for each of [`SampleVectors::uses_of`], for the layer set with the index `set`.
    pub fn place(&self, stored: &SampleVectors, word: usize, set: usize) -> Result<WordVectors> {
        self.place_beside(stored, word, set, &[])
    }

    /// As [`place`](Self::place), with further rows for `others`: uses from outside the sample, each
    /// with its form and the model's vector.
    pub(crate) fn place_beside(
        &self,
        stored: &SampleVectors,
        word: usize,
        set: usize,
        others: &[(&str, &[f32])],
    ) -> Result<WordVectors> {
        let uses = stored
            .uses_of(word)
            .into_iter()
            .map(|index| &self.sample.words[word].uses[index]);
        let places: Vec<Place> = uses
            .clone()
            .map(|word_use| self.places.by_passage[word_use.passage as usize])
            .collect();
        let mut periods: Vec<u32> = places.iter().map(|place| place.period).collect();
        periods.resize(
            places.len() + others.len(),
            self.sample.periods.len() as u32,
        );
        let forms = uses.map(|word_use| self.sample.form_of(word_use));
        let forms = forms.chain(others.iter().map(|&(form, _)| form));
        let spelt = self.spellings.as_ref().map(|spellings| spellings.of(forms));
        let forms = spelt
            .as_ref()
            .map(|(spellings, of_use)| Forms { spellings, of_use });
        let mut vectors = stored.of_word(word)?;
        others.iter().for_each(|(_, vector)| vectors.push(vector));
        let vectors = columns(&vectors, set, self.layer_width);
        let vectors = self.spaces[set].place(vectors, &periods, forms.as_ref());
        Ok(WordVectors { vectors, places })
    }

    /// As [`place`](Self::place), with the vectors that the literature's measures take.
    pub fn for_measures(
        &self,
        stored: &SampleVectors,
        word: usize,
        set: usize,
    ) -> Result<WordVectors> {
        let placed = self.place(stored, word, set)?;
        let vectors = self.spaces[set].for_measures(&placed.vectors, self.seed);
        Ok(WordVectors { vectors, ..placed })
    }
}

fn columns(all_sets: &Vectors, set: usize, width: usize) -> Vectors {
    let mut chosen = Vectors::zeros(0, width);
    all_sets
        .rows()
        .for_each(|row| chosen.push(&row[set * width..][..width]));
    chosen
}
