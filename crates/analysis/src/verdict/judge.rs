//! One word's figures, over the whole span or between two periods.

use super::effect::Effect;
use super::fdr::FALSE_DISCOVERY_RATE;
use super::features::{Shades, principal_components};
use super::mix;
use super::score::Evidence;
use super::test::{Sides, Test};
use super::units::Units;
use crate::dating;
use crate::findings::{Contrast, Figures, GroupVerdict};
use crate::procedure::Study;
use crate::vectors::Vectors;
use crate::word::WordVectors;

pub(crate) const FIRST_PERMUTATIONS: usize = 2000;

pub(crate) struct Judge<'a> {
    study: &'a Study<'a>,
    word: &'a WordVectors,
    shades: Shades,
    smooth: Vectors,
}

impl<'a> Judge<'a> {
    pub fn new(study: &'a Study, word: &'a WordVectors, denoised: &Vectors) -> Self {
        Self {
            study,
            word,
            shades: Shades::of(word, study.seed),
            smooth: principal_components(denoised, &word.places, study.seed),
        }
    }

    /// Between the parts of the span that differ most. `counts` are the occurrences by period, and
    /// must be [enough](crate::word::Enough::to_compare).
    pub fn overall(&self, counts: &[u64]) -> GroupVerdict {
        let (units, test, sides) = self.widest(counts);
        let overall = self.contrast(sides, &units, &test);
        let date =
            differs(&overall).then(|| dating::date(&units, &overall.sides, &self.study.timeline));
        GroupVerdict {
            date: date.flatten(),
            overall,
        }
    }

    /// The figures of [`overall`](Self::overall), quickly and with a rough p.
    pub fn glance(&self, counts: &[u64]) -> Figures {
        let (_, test, sides) = self.widest(counts);
        self.figures(&sides, &test, FIRST_PERMUTATIONS / 10)
    }

    fn widest(&self, counts: &[u64]) -> (Units, Test, Sides) {
        let all: Vec<usize> = (0..counts.len()).collect();
        let sampled = self.word.sampled(all.len());
        let suffice = |periods: &[usize]| self.study.enough.within(periods, counts, &sampled);
        let units = self.units(&all);
        let test = Test::new(&units);
        // With many periods the test pools them into bins, whose edges may miss the one cut that suffices.
        let only_cut = || {
            let cut = (1..all.len()).find(|&cut| suffice(&all[..cut]))?;
            Some([all[..cut].to_vec(), all[cut..].to_vec()])
        };
        let sides = test
            .best_sides(suffice)
            .or_else(only_cut)
            .expect("the word has enough uses");
        (units, test, sides)
    }

    pub fn pair(&self, sides: Sides) -> Contrast {
        let units = self.units(&sides.concat());
        self.contrast(sides, &units, &Test::new(&units))
    }

    /// For the uses of some periods, from more permutations.
    pub fn p(&self, periods: &[usize], permutations: usize) -> f64 {
        Test::new(&self.units(periods)).p(permutations, self.study.seed)
    }

    fn units(&self, periods: &[usize]) -> Units {
        self.shades
            .units(self.word, periods, &self.study.space.calibration)
    }

    fn figures(&self, sides: &Sides, test: &Test, permutations: usize) -> Figures {
        let calibration = &self.study.space.calibration;
        let effect = |vectors, ridge| {
            Effect::between(
                vectors,
                &self.word.places,
                sides,
                ridge,
                calibration.document_correlation,
            )
        };
        let evidence = Evidence {
            senses: effect(&self.smooth, calibration.sense_ridge),
            shades: effect(&self.shades.components, calibration.shade_ridge),
            ordinary_shades: calibration.drift_in_shades * self.study.drift.excess(sides),
            p: test.p(permutations, self.study.seed),
            selection_bias: test.selection_bias(),
        };
        let [score, low, high] = evidence.score(calibration);
        Figures {
            score,
            score_low: Some(low),
            score_high: Some(high),
            threshold: Some(self.study.drift.threshold(sides, calibration)),
            p: Some(evidence.p),
            ..Figures::default()
        }
    }

    fn contrast(&self, sides: Sides, units: &Units, test: &Test) -> Contrast {
        let mut contrast = Contrast {
            uses: sides
                .each_ref()
                .map(|side| self.word.rows_within(side).len()),
            figures: Some(self.figures(&sides, test, FIRST_PERMUTATIONS)),
            sides,
            ..Contrast::default()
        };
        if differs(&contrast) {
            let column = mix::explanation(units, &contrast.sides, self.study.columns);
            contrast.explained_by = column.map(|column| column.name.clone());
        }
        contrast
    }
}

fn differs(contrast: &Contrast) -> bool {
    let p = contrast.figures.as_ref().and_then(|figures| figures.p);
    p.is_some_and(|p| p <= FALSE_DISCOVERY_RATE)
}
