//! What a head is trained to do, as gradients with respect to its unit-length outputs.

use crate::neighbours::share_out;
use crate::vectors::Vectors;
use crate::vectors::add_scaled;

/// The labels of one training vector, each numbered from zero.
#[derive(Clone, Copy, Debug)]
pub struct LabelledUse {
    pub lemma: u32,
    /// Unique across lemmas.
    pub sense: u32,
    /// A broad class of meaning that many lemmas share, such as WordNet's supersenses.
    pub class: Option<u32>,
    pub document: u32,
}

/// Two uses of a lemma are as likely as not to share a sense at this cosine.
const PAIR_MIDPOINT: f32 = 0.45;
const PAIR_SLOPE: f32 = 8.0;
const CONTRAST_TEMPERATURE: f32 = 0.1;
const CLASS_SHARPNESS: f32 = 8.0;
/// The weights of the contrastive and the class loss, beside 1 for the logistic one.
const CONTRAST_WEIGHT: f32 = 0.3;
const CLASS_WEIGHT: f32 = 0.6;

/// The gradient of two losses on pairs from different documents. A logistic loss says whether two
/// uses of a lemma share a sense, which makes distances comparable between words. A contrastive
/// loss (Khosla et al. 2020) picks a use's own sense out of the whole batch.
pub(super) fn pair_gradient(outputs: &Vectors, labels: &[LabelledUse]) -> Vectors {
    let cosines = outputs.dots(outputs);
    let mut slopes = Vectors::zeros(labels.len(), labels.len());
    let siblings = |row: usize| {
        let is_sibling = move |&other: &usize| {
            labels[other].lemma == labels[row].lemma
                && labels[other].document != labels[row].document
        };
        (0..labels.len())
            .filter(is_sibling)
            .map(move |other| (other, labels[other].sense == labels[row].sense))
            .collect::<Vec<_>>()
    };
    let siblings: Vec<_> = (0..labels.len()).map(siblings).collect();
    let mut pair_counts = [0.0; 2];
    siblings
        .iter()
        .flatten()
        .for_each(|&(_, same)| pair_counts[usize::from(same)] += 1.0);
    let positives = |row: usize| siblings[row].iter().filter(|(_, same)| *same).count();
    let contrast = CONTRAST_WEIGHT
        / CONTRAST_TEMPERATURE
        / (0..labels.len()).filter(|&row| positives(row) > 0).count() as f32;

    for (row, slopes) in slopes.rows_mut().enumerate() {
        let positives = positives(row) as f32;
        if positives > 0.0 {
            for ((slope, &cosine), other) in slopes.iter_mut().zip(cosines.row(row)).zip(labels) {
                *slope = if other.document == labels[row].document {
                    f32::MIN
                } else {
                    cosine
                };
            }
            share_out(slopes, CONTRAST_TEMPERATURE);
            slopes.iter_mut().for_each(|slope| *slope *= contrast);
        }
        for &(other, same) in &siblings[row] {
            let belief =
                1.0 / (1.0 + (PAIR_SLOPE * (PAIR_MIDPOINT - cosines.row(row)[other])).exp());
            slopes[other] +=
                PAIR_SLOPE * (belief - f32::from(same)) / (2.0 * pair_counts[usize::from(same)]);
            if same {
                slopes[other] -= contrast / positives;
            }
        }
    }
    let mut gradient = Vectors::product(slopes.matrix(), outputs.matrix());
    gradient.add_product(slopes.matrix().transpose(), outputs.matrix());
    gradient
}

/// Adds the gradient of a classifier for broad classes of meaning, which carry over to unseen
/// words better than senses do. Returns the gradient for the classifier's own weights.
pub(super) fn add_class_gradient(
    outputs: &Vectors,
    labels: &[LabelledUse],
    classifier: &Vectors,
    gradient: &mut Vectors,
) -> Vectors {
    let weight = CLASS_WEIGHT * CLASS_SHARPNESS / labels.len() as f32;
    let (mut beliefs, mut slopes) = (
        outputs.dots(classifier),
        Vectors::zeros(labels.len(), classifier.len()),
    );
    for ((beliefs, slopes), label) in beliefs.rows_mut().zip(slopes.rows_mut()).zip(labels) {
        if let Some(class) = label.class {
            share_out(beliefs, CLASS_SHARPNESS.recip());
            beliefs[class as usize] -= 1.0;
            add_scaled(slopes, weight, beliefs);
        }
    }
    gradient.add_product(slopes.matrix(), classifier.matrix());
    Vectors::product(slopes.matrix().transpose(), outputs.matrix())
}
