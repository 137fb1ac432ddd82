//! A sample's vectors in the space that the settings ask for.

use std::collections::HashMap;

use anyhow::{Result, ensure};
use sensedrift_analysis::Vectors;
use sensedrift_analysis::clustering::number_labels;
use sensedrift_analysis::senses;
use sensedrift_analysis::space::{
    FormCorrection, Forms, Smoothing, Standardiser, denoise, distance_scale, period_shifts,
};
use sensedrift_corpus::{Sample, Skipped};
use sensedrift_encoder::{ByteRange, LayerSet, Passage, Pooling, Request, Window};

use crate::vectors::{Background, SampleVectors};
use crate::{Head, Model, Session, Settings, SpaceKind};

/// The space and layers that a run will use, once the model is known.
pub struct SpaceChoice {
    pub kind: SpaceKind,
    pub layer_sets: Vec<LayerSet>,
    pub head: Option<Head>,
}

impl SpaceChoice {
    /// Follows the settings. Where the sense space cannot be had, it says so and takes `standard`.
    pub fn of(model: &Model) -> Result<Self> {
        let (settings, checkpoint) = (&model.session.settings, &model.checkpoint);
        let layers = settings.layers.clone().unwrap_or(checkpoint.usual_layers());
        // A marked model was trained so that its own distances mean sense.
        let is_trained = checkpoint.pooling() == Pooling::Marked && settings.head.is_none();
        let wanted = settings.space.or(is_trained.then_some(SpaceKind::Raw));
        if let Some(kind @ (SpaceKind::Standard | SpaceKind::Raw)) = wanted {
            ensure!(
                settings.head.is_none(),
                "--head only works with --space sense"
            );
            return Ok(Self::without_head(kind, vec![layers]));
        }
        let head = settings
            .head
            .as_deref()
            .map_or_else(Head::built_in, Head::read)?;
        let info = &head.info;
        let obstacle = if info.model_signature != checkpoint.signature()?
            || head.weights.width() != checkpoint.width()
        {
            format!(
                "The head is for {}, and {} has none (train-head makes one)",
                info.model, settings.model
            )
        } else if settings
            .layers
            .as_ref()
            .is_some_and(|layers| *layers != info.layers)
        {
            format!("The head is for layers {}, not {layers}", info.layers)
        } else {
            return Ok(Self {
                kind: SpaceKind::Sense,
                layer_sets: vec![info.layers.clone()],
                head: Some(head),
            });
        };
        ensure!(settings.head.is_none(), "{obstacle}");
        model
            .session
            .monitor
            .say(&format!("{obstacle}: using the standard space."));
        Ok(Self::without_head(SpaceKind::Standard, vec![layers]))
    }

    /// The settings, with this choice in place of the defaults.
    pub fn filled_in(&self, settings: &Settings) -> Settings {
        Settings {
            space: Some(self.kind),
            layers: self.layer_sets.first().cloned(),
            ..settings.clone()
        }
    }

    /// The raw or standard space, for any number of layer sets from one pass.
    pub fn without_head(kind: SpaceKind, layer_sets: Vec<LayerSet>) -> Self {
        let kind = if kind == SpaceKind::Raw {
            kind
        } else {
            SpaceKind::Standard
        };
        Self {
            kind,
            layer_sets,
            head: None,
        }
    }
}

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

struct SenseSpace<'a> {
    head: &'a Head,
    spellings: Spellings<'a>,
    correction: FormCorrection,
    period_shifts: Vectors,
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
        let sets = (0..choice.layer_sets.len()).filter(|_| choice.kind != SpaceKind::Raw);
        let standardisers: Vec<_> = sets
            .map(|set| Standardiser::fit(&columns(&all_sets, set, layer_width)))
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
            vectors = vectors.dots(&space.head.weights);
            vectors.subtract(&space.period_shifts, &periods);
            let (spellings, of_use) = &space
                .spellings
                .of(found().map(|word_use| self.sample.form_of(word_use)));
            space
                .correction
                .apply(&mut vectors, &Forms { spellings, of_use });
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

    /// The vectors that the verdict and the senses rest on, in any space.
    pub(crate) fn denoised(&self, word: &WordVectors) -> Vectors {
        denoise(
            word.noisy.as_ref().unwrap_or(&word.vectors),
            Smoothing::Light,
            self.scale,
            self.seed,
        )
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

fn columns(all_sets: &Vectors, set: usize, width: usize) -> Vectors {
    let mut chosen = Vectors::zeros(0, width);
    all_sets
        .rows()
        .for_each(|row| chosen.push(&row[set * width..][..width]));
    chosen
}

impl<'a> SenseSpace<'a> {
    /// Also moves the standardised background `vectors` into the space.
    fn fit(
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
        let mut distinct = Vectors::zeros(0, self.vectors.width());
        for (&row, &label) in rows.iter().zip(&labels) {
            if label as usize == distinct.len() {
                distinct.push(self.vectors.row(row));
            }
        }
        (distinct, labels)
    }
}
