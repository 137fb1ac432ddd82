use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64Mcg;
use sensedrift_analysis::calibration::Calibration;
use sensedrift_analysis::findings::{Caution, Pair, Shape, WordResult};
use sensedrift_analysis::procedure::Study;
use sensedrift_analysis::senses::Detail;
use sensedrift_analysis::shares::shares;
use sensedrift_analysis::space::{Background, Space, Steps};
use sensedrift_analysis::timeline::Timeline;
use sensedrift_analysis::verdict::{Drift, permutation_units, q_values};
use sensedrift_analysis::word::{Enough, Place, WordFacts, WordVectors};
use sensedrift_analysis::{Vectors, senses};

pub const USUAL: &Calibration = &Calibration::DEFAULT;

/// Unit vectors close to the axis of each sense.
pub fn uses_of(senses: &[usize], random: &mut Pcg64Mcg) -> Vectors {
    let mut vectors = Vectors::new(
        (0..senses.len() * 16)
            .map(|_| random.random_range(-0.02..0.02))
            .collect(),
        16,
    );
    vectors
        .rows_mut()
        .zip(senses)
        .for_each(|(row, &sense)| row[sense] += 1.0);
    vectors.normalise();
    vectors
}

/// An invented corpus with a document for each year from 1900.
struct World {
    periods: usize,
    documents_a_period: usize,
    /// How far the background words move in a century.
    drift: f32,
}

impl World {
    fn new(periods: usize, documents_a_period: usize) -> Self {
        Self {
            periods,
            documents_a_period,
            drift: 0.0,
        }
    }

    fn places(&self) -> impl Iterator<Item = Place> + Clone {
        (0..self.periods * self.documents_a_period).map(|document| Place {
            period: (document / self.documents_a_period) as u32,
            document: document as u32,
            unit: document as u64,
            year: Some(1900.5 + document as f64),
            ..Place::default()
        })
    }

    /// Two uses of each of 40 forms in each document, about as far apart as with the default model.
    fn background(&self, random: &mut Pcg64Mcg) -> (Space, Vec<u32>, Vec<Place>) {
        let places: Vec<Place> = self.places().flat_map(|place| [place; 80]).collect();
        let forms: Vec<u32> = (0..places.len() as u32).map(|row| row % 40).collect();
        let mut vectors = Vectors::new(
            (0..places.len() * 16)
                .map(|_| random.random_range(-0.32..0.32))
                .collect(),
            16,
        );
        for (row, place) in vectors.rows_mut().zip(&places) {
            let angle = self.drift * place.document as f32 / 100.0;
            (row[0], row[1]) = (row[0] + angle.cos(), row[1] + angle.sin());
        }
        let periods: Vec<u32> = places.iter().map(|place| place.period).collect();
        let background = Background {
            vectors,
            forms: &forms,
            periods: &periods,
            period_count: self.periods,
        };
        (Space::fit(background, Steps::Raw, *USUAL), forms, places)
    }

    /// `senses_in` gives the senses of a word's uses in a document.
    fn study(
        &self,
        words: usize,
        senses_in: impl Fn(usize, &mut Pcg64Mcg) -> Vec<usize>,
    ) -> (Vec<Pair>, Vec<WordResult>) {
        let random = &mut Pcg64Mcg::seed_from_u64(1);
        let (space, forms, background) = self.background(random);
        let word = |_| {
            let documents = self.places().flat_map(|place| {
                senses_in(place.document as usize, random)
                    .into_iter()
                    .map(move |sense| (place, sense))
            });
            let (places, senses): (Vec<Place>, Vec<usize>) = documents.unzip();
            let mut counts = vec![0; self.periods];
            places
                .iter()
                .for_each(|place| counts[place.period as usize] += 1);
            let facts = WordFacts {
                encoded: (0..places.len()).collect(),
                is_homograph: senses.iter().map(|&sense| sense == HOMOGRAPH).collect(),
                name_shares: vec![0.0; self.periods],
                places,
                counts,
                ..WordFacts::default()
            };
            (facts, uses_of(&senses, random))
        };
        let (facts, vectors): (Vec<_>, Vec<_>) = (0..words).map(word).unzip();
        let years = |period| {
            self.places()
                .filter(|place| place.period == period)
                .map(|place| place.year)
                .collect()
        };
        let timeline = Timeline::new((0..self.periods as u32).map(years).collect());
        let study = Study {
            space: &space,
            drift: &Drift::of(
                &space.background,
                &forms,
                &background,
                &timeline,
                self.periods,
            ),
            timeline,
            columns: &[],
            detail: Detail::Normal,
            sizes: Some(vec![1000; self.periods]),
            has_many_documents: vec![true; self.periods],
            in_stretches: vec![false; self.periods],
            enough: Enough {
                occurrences: 4,
                sampled: 4,
            },
            measures: &[],
            seed: 1,
        };
        let vectors_of = |word: usize| {
            let (vectors, places) = (vectors[word].clone(), facts[word].places.clone());
            Ok::<_, ()>((WordVectors { vectors, places }, None))
        };
        let outcome = study.run(&facts, true, vectors_of, || ()).unwrap();
        (outcome.pairs, outcome.words)
    }

    /// Words whose uses have a second sense with a chance that depends on the document.
    fn changing(
        &self,
        words: usize,
        uses: usize,
        chance: impl Fn(usize) -> f64,
    ) -> Vec<WordResult> {
        self.study(words, |document, random| {
            (0..uses)
                .map(|_| usize::from(random.random_bool(chance(document))))
                .collect()
        })
        .1
    }
}

const HOMOGRAPH: usize = 9;

fn score(word: &WordResult) -> f64 {
    word.overall.figures.as_ref().unwrap().score
}

#[test]
fn the_score_is_the_root_of_le_cams_divergence_and_its_interval_holds_it() {
    for share in [1.0f64, 0.5, 0.2] {
        let expected = (share / (2.0 - share)).sqrt();
        let words =
            World::new(2, 200).changing(20, 1, |document| if document < 200 { 0.0 } else { share });
        let mean = words.iter().map(score).sum::<f64>() / 20.0;
        let holds = |word: &&WordResult| {
            let figures = word.overall.figures.as_ref().unwrap();
            figures.score_low < Some(expected) && Some(expected - 0.01) < figures.score_high
        };
        assert!((mean - expected).abs() < 0.03, "{mean} for {expected}");
        assert!(
            words.iter().filter(holds).count() >= 17
                && words.iter().all(|word| word.overall.changed())
        );
    }
}

#[test]
fn without_change_p_is_uniform_and_little_is_flagged() {
    // Polysemy, few uses, few documents, many periods, and documents that each lean to one sense.
    for (senses, periods, documents, uses) in [
        (1, 2, 40, 1),
        (6, 2, 40, 1),
        (3, 2, 12, 6),
        (4, 2, 4, 8),
        (3, 10, 4, 3),
    ] {
        let (_, words) = World::new(periods, documents).study(400, |_, random| {
            let own = random.random_range(0..senses);
            (0..uses)
                .map(|_| {
                    if random.random_bool(0.5) {
                        own
                    } else {
                        random.random_range(0..senses)
                    }
                })
                .collect()
        });
        let significant = words
            .iter()
            .filter(|word| word.overall.figures.as_ref().unwrap().p <= Some(0.05))
            .count();
        let flagged = words.iter().filter(|word| word.overall.changed()).count();
        assert!(
            (8..=34).contains(&significant) && flagged <= 2,
            "{senses} senses, {periods} by {documents}: {significant}, {flagged}"
        );
    }
}

#[test]
fn thin_evidence_is_shrunk_and_keeps_its_order() {
    let with_new = |uses: usize, new: usize| {
        score(
            &World::new(2, uses)
                .study(1, |document, _| {
                    vec![usize::from(document >= 2 * uses - new)]
                })
                .1[0],
        )
    };
    let thin = [2, 3, 4, 6].map(|new| with_new(8, new));
    assert!(thin.is_sorted_by(|a, b| a < b) && thin[0] > 0.0, "{thin:?}");
    assert!(thin[2] < with_new(100, 50) - 0.1, "{thin:?}");
}

#[test]
fn thin_periods_are_pooled() {
    let (_, words) = World::new(12, 3).study(1, |document, _| vec![usize::from(document >= 18)]);
    assert!(words[0].pairs.iter().all(|pair| pair.figures.is_none()));
    assert!(words[0].overall.changed() && score(&words[0]) > 0.9);
    assert_eq!(
        words[0].overall.sides,
        [vec![0, 1, 2, 3, 4, 5], vec![6, 7, 8, 9, 10, 11]]
    );
}

#[test]
fn a_change_is_dated_within_its_period_and_given_its_shape() {
    type Chance = fn(usize) -> f64;
    let cases: [(Chance, f64, Shape); 3] = [
        (
            |year| if year < 47 { 0.0 } else { 0.5 },
            1947.0,
            Shape::Abrupt,
        ),
        (
            |year| (year as f64 / 80.0 - 0.125).clamp(0.0, 1.0),
            1950.0,
            Shape::Gradual,
        ),
        (
            |year| if (33..58).contains(&year) { 0.6 } else { 0.0 },
            1933.0,
            Shape::Passing,
        ),
    ];
    for (chance, year, shape) in cases {
        let dates: Vec<_> = World::new(5, 20)
            .changing(20, 4, chance)
            .iter()
            .map(|word| word.date.unwrap())
            .collect();
        let covered = dates
            .iter()
            .filter(|date| date.low <= year && year <= date.high && date.high - date.low < 20.0);
        assert!(covered.count() >= 17, "{dates:?}");
        assert!(
            dates
                .iter()
                .filter(|date| date.shape == Some(shape))
                .count()
                >= 17,
            "{dates:?}"
        );
    }
}

#[test]
fn the_threshold_has_its_floor_and_grows_with_time() {
    let thresholds = |drift| {
        let (pairs, _) = World {
            drift,
            ..World::new(5, 20)
        }
        .study(1, |_, _| vec![0]);
        pairs
            .iter()
            .map(|pair| pair.drift.unwrap().threshold)
            .collect::<Vec<_>>()
    };
    let floor = (0.05f64 / 1.95).sqrt();
    assert!(
        thresholds(0.0)
            .iter()
            .all(|threshold| (floor..floor + 0.05).contains(threshold))
    );
    let drifting = thresholds(0.5);
    assert!(
        drifting[..4]
            .iter()
            .all(|step| (step - drifting[0]).abs() < 1e-9 && *step > floor + 0.01)
    );
    assert!(drifting[3..].is_sorted_by(|a, b| a < b), "{drifting:?}");
}

#[test]
fn a_word_that_comes_or_goes_is_a_finding_with_a_date() {
    let world = World::new(5, 20);
    let living = |years: std::ops::Range<usize>| {
        world
            .study(1, |year, _| vec![0; 3 * usize::from(years.contains(&year))])
            .1
            .remove(0)
    };
    let word = living(47..100);
    assert_eq!(
        (word.appeared.unwrap().date.unwrap().year, word.vanished),
        (1947.0, None)
    );
    // It is compared with the first period that has it.
    assert_eq!(word.pairs.last().unwrap().periods(), [2, 4]);
    let word = living(0..15);
    assert_eq!(
        (word.appeared, word.vanished.unwrap().date.unwrap().year),
        (None, 1914.0)
    );
    // A word that only grows has not appeared.
    let growing = world
        .study(1, |year, _| {
            vec![0; 3usize.pow(year as u32 / 20) * usize::from(year % 4 == 0)]
        })
        .1;
    assert_eq!(growing[0].appeared, None);
    // Two documents could both be late by chance.
    assert_eq!(living(90..92).appeared, None);
}

#[test]
fn a_sense_that_may_be_another_word_gets_a_caution() {
    let cautions = |second| {
        World::new(2, 20)
            .study(1, |_, _| vec![0, second])
            .1
            .remove(0)
            .overall
            .cautions
    };
    assert_eq!(
        [cautions(HOMOGRAPH), cautions(1)],
        [vec![Caution::Homograph], vec![]]
    );
}

#[test]
fn a_shares_interval_counts_documents_where_their_uses_agree() {
    let interval = |sense_of: fn(u64) -> u32| {
        let uses: Vec<_> = (0..100)
            .map(|index| {
                (
                    Place {
                        unit: index / 10,
                        ..Place::default()
                    },
                    sense_of(index),
                )
            })
            .collect();
        shares(&uses, 1, 1)[0].unwrap().interval
    };
    // scipy.stats.binomtest(k, n).proportion_ci(method="wilson"), for 30 of 100 and for 3 of 10.
    for (found, expected) in [
        (
            interval(|index| u32::from(index % 10 < 3)),
            [0.2189, 0.3958],
        ),
        (interval(|index| u32::from(index < 30)), [0.1078, 0.6032]),
    ] {
        assert!(
            found
                .iter()
                .zip(expected)
                .all(|(a, b)| (a - b).abs() < 1e-4),
            "{found:?}"
        );
    }
}

#[test]
fn q_values_match_scipy() {
    // scipy.stats.false_discovery_control([0.01, 0.04, 0.03, 0.005, 0.6])
    let found = q_values(&[0.01, 0.04, 0.03, 0.005, 0.6]);
    assert!(
        found
            .iter()
            .zip([0.025, 0.05, 0.05, 0.025, 0.6])
            .all(|(a, b)| (a - b).abs() < 1e-12)
    );
}

#[test]
fn few_documents_are_cut_into_stretches_whatever_scraps_lie_beside_them() {
    let units = |lengths: &[u64]| {
        let places = (0..)
            .zip(lengths)
            .flat_map(|(document, &length)| (0..length).map(move |at| (document, at)));
        let starts: Vec<(u32, u64)> = places.collect();
        let ends: Vec<_> = starts
            .iter()
            .map(|&(document, at)| (document, at + 1))
            .collect();
        permutation_units(&starts, &ends)
            .0
            .chunk_by(u64::eq)
            .map(<[u64]>::len)
            .collect::<Vec<_>>()
    };
    assert_eq!(units(&[400]), [10; 40]);
    assert_eq!(
        units(&[390, 2, 2, 2, 2, 2]),
        [vec![10; 39], vec![2; 5]].concat()
    );
    assert_eq!(units(&[400, 100, 50, 5]), [400, 100, 50, 5]);
}

#[test]
fn senses_come_out_as_planted_even_if_there_is_one() {
    let random = &mut Pcg64Mcg::seed_from_u64(1);
    for planted in [
        vec![0; 50],
        [0, 0, 0, 1, 1, 2].repeat(10),
        [0, 0, 1].repeat(400),
    ] {
        let uses = uses_of(&planted, random);
        let found = senses::induce(&uses, &uses, Detail::Normal, USUAL, 1);
        assert!(
            found
                .iter()
                .zip(&planted)
                .all(|(&found, &planted)| found as usize == planted)
        );
    }
}

#[test]
fn the_map_and_novelty_set_a_new_sense_apart() {
    let vectors = uses_of(&[0, 0, 0, 0, 0, 1], &mut Pcg64Mcg::seed_from_u64(1));
    let (map, novelty) = (
        senses::map(&vectors),
        senses::novelty(&vectors, &[0, 0, 0, 1, 1, 1], 1),
    );
    assert!((map[5][0] - map[0][0]).abs() > 1.3 && (map[1][0] - map[0][0]).abs() < 0.1);
    assert!(novelty[5] > 0.9 && novelty[..5].iter().all(|&distance| distance < 0.01));
}
