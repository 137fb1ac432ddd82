//! A sample's vectors in the space that the settings ask for.

mod choice;
mod sense;

use anyhow::Result;
use sensedrift_analysis::space::{Smoothing, Standardiser, denoise, distance_scale};
use sensedrift_analysis::{Vectors, senses};
use sensedrift_corpus::{Sample, Skipped};
use sensedrift_encoder::Request;

pub use choice::SpaceChoice;
use sense::SenseSpace;

use crate::vectors::{Background, SampleVectors};
use crate::{Model, Session, SpaceKind};

/// A sample that has been encoded. Its words are read one at a time, from any thread.
pub struct Embedded<'a> {
    pub sample: &'a Sample,
    vectors: SampleVectors,
    /// One for each layer set, except in the raw space.
    standardisers: Vec<Standardiser>,
    sense_space: Option<SenseSpace<'a>>,
    /// In the space of the first layer set, at unit length.
    background: Vectors,
    layer_width: usize,
    pub(crate) scale: f32,
    seed: u64,
}

/// Those of a word's uses that have vectors.
pub struct WordVectors {
    /// Indices into the word's uses. A target that the tokeniser drops is missing.
    pub uses: Vec<usize>,
    pub periods: Vec<u32>,
    /// At unit length.
    pub vectors: Vectors,
    /// In the sense space: the vectors before denoising.
    noisy: Option<Vectors>,
}

impl WordVectors {
    pub(crate) fn unsmoothed(&self) -> &Vectors {
        self.noisy.as_ref().unwrap_or(&self.vectors)
    }

    /// The rows of one period.
    pub fn rows_in(&self, period: usize) -> impl Iterator<Item = usize> + '_ {
        (0..self.uses.len()).filter(move |&row| self.periods[row] as usize == period)
    }
}

/// What an encoding is for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    /// Vectors for every use.
    Vectors,
    /// As `Vectors`, and with the background that senses need in any space.
    Senses,
    /// As `Senses`, without the words that are too rare to be compared.
    Comparison,
}

impl<'a> Embedded<'a> {
    /// `sample` must be preprocessed already.
    pub fn new(
        model: &mut Model,
        sample: &'a Sample,
        choice: &'a SpaceChoice,
        purpose: Purpose,
    ) -> Result<Self> {
        let settings = &model.session.settings;
        let request = Request {
            layer_sets: choice.layer_sets.clone(),
            window: settings.window,
        };
        let (seed, layer_width) = (settings.read.seed, model.checkpoint.width());
        let is_wanted = |word| purpose != Purpose::Comparison || is_comparable(sample, word);
        let wanted: Vec<bool> = sample.words.iter().map(is_wanted).collect();
        let with_background = purpose != Purpose::Vectors || choice.kind != SpaceKind::Raw;
        let mut vectors = SampleVectors::encode(model, sample, &request, wanted, with_background)?;

        let all_sets = std::mem::replace(&mut vectors.background.vectors, Vectors::zeros(0, 1));
        // One use of each form, so that the commonest words do not set the centre.
        let distinct = all_sets.select(first_rows(&vectors.background.forms));
        let sets = (0..choice.layer_sets.len()).filter(|_| choice.kind != SpaceKind::Raw);
        let standardisers: Vec<_> = sets
            .map(|set| Standardiser::fit(&columns(&distinct, set, layer_width)))
            .collect();
        let mut background = columns(&all_sets, 0, layer_width);
        standardisers
            .iter()
            .take(1)
            .for_each(|standardiser| standardiser.apply(&mut background));

        let sense_space = match &choice.head {
            Some(head) => Some(SenseSpace::fit(
                model,
                sample,
                head,
                &vectors.background,
                &mut background,
            )?),
            None => None,
        };
        background.normalise();
        let scale = if choice.head.is_some() {
            1.0
        } else {
            distance_scale(&background, &vectors.background.forms)
        };
        Ok(Self {
            sample,
            vectors,
            standardisers,
            sense_space,
            background,
            layer_width,
            scale,
            seed,
        })
    }

    /// The indices of those of a word's uses that have a vector.
    pub fn uses_of(&self, word: usize) -> Vec<usize> {
        self.vectors.uses_of(word)
    }

    /// Counts the targets that the tokeniser dropped, if any, and tells the user.
    pub fn dropped(&self, session: &Session) -> Option<Skipped> {
        let mut skipped = Skipped {
            reason: "uses whose target the model's tokeniser drops".into(),
            ..Skipped::default()
        };
        for (word, word_use) in self.vectors.dropped(self.sample) {
            skipped.count += 1;
            if skipped.examples.len() < 3 {
                skipped
                    .examples
                    .push(self.sample.identifier_of(word, word_use));
            }
        }
        (skipped.count > 0)
            .then_some(skipped)
            .inspect(|skipped| session.note(skipped))
    }

    /// The length of the vectors.
    pub fn width(&self) -> usize {
        self.background.width()
    }

    /// A word's vectors for the layer set with the index `set`.
    pub fn word(&self, word: usize, set: usize) -> Result<WordVectors> {
        let uses = self.uses_of(word);
        let found = || {
            uses.iter()
                .map(|&index| &self.sample.words[word].uses[index])
        };
        let periods: Vec<u32> = found()
            .map(|word_use| self.sample.period_of(word_use) as u32)
            .collect();
        let mut vectors = columns(&self.vectors.of_word(word)?, set, self.layer_width);
        if let Some(standardiser) = self.standardisers.get(set) {
            standardiser.apply(&mut vectors);
        }
        if let Some(space) = &self.sense_space {
            let forms = found().map(|word_use| self.sample.form_of(word_use));
            vectors = space.apply(&vectors, &periods, forms);
        }
        vectors.normalise();
        let noisy = self.sense_space.is_some().then(|| {
            let smooth = denoise(&vectors, Smoothing::Strong, self.scale, self.seed);
            std::mem::replace(&mut vectors, smooth)
        });
        Ok(WordVectors {
            uses,
            periods,
            vectors,
            noisy,
        })
    }

    /// The vectors that senses are found in, in any space.
    pub(crate) fn denoised(&self, word: &WordVectors) -> Vectors {
        denoise(word.unsmoothed(), Smoothing::Light, self.scale, self.seed)
    }

    /// The senses that `compare` finds, a label for each row.
    pub fn senses(&self, word: &WordVectors) -> Vec<u32> {
        senses::induce(&self.denoised(word), self.scale, self.seed)
    }

    pub(crate) fn background(&self) -> (&Background, &Vectors) {
        (&self.vectors.background, &self.background)
    }
}

pub(crate) fn is_comparable(sample: &Sample, word: &sensedrift_corpus::Word) -> bool {
    let mut counts = vec![0; sample.periods.len()];
    word.uses
        .iter()
        .for_each(|word_use| counts[sample.period_of(word_use)] += 1);
    counts
        .iter()
        .filter(|&&count| count >= sample.min_uses)
        .count()
        >= 2
}

/// Where each of some labels, numbered in order of appearance, first comes.
fn first_rows(labels: &[u32]) -> impl Iterator<Item = usize> {
    let mut next = 0;
    (0..labels.len()).filter(move |&row| {
        let is_new = labels[row] == next;
        next += u32::from(is_new);
        is_new
    })
}

fn columns(all_sets: &Vectors, set: usize, width: usize) -> Vectors {
    let mut chosen = Vectors::zeros(0, width);
    all_sets
        .rows()
        .for_each(|row| chosen.push(&row[set * width..][..width]));
    chosen
}
