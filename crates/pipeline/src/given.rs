//! The user's own senses, with their glosses and examples encoded.

use anyhow::Result;
use sensedrift_analysis::senses::{Given, GivenSense};
use sensedrift_corpus::inventory::Inventory;
use sensedrift_corpus::{ByteSpan, Sample};
use sensedrift_encoder::{Passage, Request, Window};

use crate::model::Model;
use crate::space::FittedSpace;
use crate::vectors::{SampleVectors, byte_range};

/// A gloss or an example.
struct Witness {
    sense: usize,
    text: String,
    span: ByteSpan,
}

pub(crate) struct OwnSenses {
    inventory: Inventory,
    /// By word.
    witnesses: Vec<Vec<Witness>>,
    /// The model's, laid out like the witnesses.
    vectors: Vec<Vec<Option<Vec<f32>>>>,
}

impl OwnSenses {
    /// Only those of the `words`, which are in order, are encoded.
    pub fn encode(
        inventory: Inventory,
        model: &mut Model,
        sample: &Sample,
        request: &Request,
        words: &[usize],
    ) -> Result<Self> {
        let of_word = |word: usize| {
            let lemma = &sample.words[word].lemma;
            let mut witnesses = Vec::new();
            for (sense, given) in inventory.entries[word]
                .iter()
                .enumerate()
                .filter(|_| words.binary_search(&word).is_ok())
            {
                // The presets learnt definitions in this form.
                witnesses.extend(given.gloss.iter().map(|gloss| Witness {
                    sense,
                    text: format!("{lemma}: {gloss}"),
                    span: ByteSpan {
                        start: 0,
                        end: lemma.len() as u32,
                    },
                }));
                witnesses.extend(given.examples.iter().map(|example| Witness {
                    sense,
                    text: example.text.clone(),
                    span: example.span,
                }));
            }
            witnesses
        };
        let witnesses: Vec<Vec<Witness>> = (0..sample.words.len()).map(of_word).collect();
        let all: Vec<&Witness> = witnesses.iter().flatten().collect();
        let passage = |index: usize| Passage {
            text: &all[index].text,
            targets: vec![byte_range(all[index].span)],
            bystanders: Vec::new(),
        };
        // Every word of a gloss counts.
        let request = Request {
            window: Window::Full,
            ..request.clone()
        };
        let encoded = model.encode_all("Encoding your senses", all.len(), passage, &request)?;
        let mut encoded = encoded
            .into_iter()
            .map(|mut vectors| vectors.pop().flatten());
        let vectors = witnesses
            .iter()
            .map(|own| encoded.by_ref().take(own.len()).collect())
            .collect();
        Ok(Self {
            inventory,
            witnesses,
            vectors,
        })
    }

    /// Whether the file speaks of more than those of the word's uses that were `asked` of the model.
    pub fn needs_more(&self, word: usize, asked: &[bool]) -> bool {
        let mut uses = self.inventory.entries[word]
            .iter()
            .flat_map(|sense| &sense.uses);
        !self.witnesses[word].is_empty() || uses.any(|&index| !asked[index])
    }

    pub fn forms(&self) -> Vec<&str> {
        self.witnesses.iter().flatten().map(Witness::form).collect()
    }

    pub fn of_word(
        &self,
        word: usize,
        space: &FittedSpace,
        stored: &SampleVectors,
    ) -> Result<Given> {
        let encoded = stored.uses_of(word);
        let sense = |given: &sensedrift_corpus::inventory::GivenSense| GivenSense {
            name: given.name.clone(),
            gloss: given.gloss.clone(),
            rows: given
                .uses
                .iter()
                .filter_map(|index| encoded.binary_search(index).ok())
                .collect(),
        };
        let mut senses: Vec<GivenSense> = self.inventory.entries[word].iter().map(sense).collect();
        let mut others = Vec::new();
        for (witness, vector) in self.witnesses[word].iter().zip(&self.vectors[word]) {
            if let Some(vector) = vector {
                senses[witness.sense]
                    .rows
                    .push(encoded.len() + others.len());
                others.push((witness.form(), &vector[..]));
            }
        }
        let vectors = space.place_beside(stored, word, 0, &others)?.vectors;
        Ok(Given { senses, vectors })
    }
}

impl Witness {
    fn form(&self) -> &str {
        &self.text[self.span.range()]
    }
}
