use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64Mcg;
use sensedrift_analysis::context::{Contexts, Term};
use sensedrift_analysis::findings::ContextShift;
use sensedrift_analysis::word::Place;

use super::verdict::USUAL;

const USES: usize = 400;

/// Two periods of 100 documents with two uses each. `kind` gives a use of a period its sense and its
/// one neighbour, of twenty.
fn shift(seed: u64, kind: impl Fn(u32, &mut Pcg64Mcg) -> (u32, usize)) -> ContextShift {
    let random = &mut Pcg64Mcg::seed_from_u64(seed);
    let place = |row: usize| Place {
        period: (2 * row / USES) as u32,
        unit: row as u64 / 2,
        ..Place::default()
    };
    let places: Vec<Place> = (0..USES).map(place).collect();
    let (senses, neighbours): (Vec<u32>, Vec<usize>) = places
        .iter()
        .map(|place| kind(place.period, random))
        .unzip();
    let term = |number: usize| Term {
        text: number.to_string(),
        is_phrase: false,
        rows: (0..USES).filter(|&row| neighbours[row] == number).collect(),
    };
    let contexts = Contexts {
        places: &places,
        senses: &senses,
        terms: (0..20).map(term).collect(),
        periods: 2,
    };
    contexts.shift(|_| true, USUAL, seed).unwrap()
}

#[test]
fn the_shift_is_the_share_of_neighbours_replaced() {
    // Morisita's index is 1/2 for two even spreads over ten words that have five in common.
    let found = shift(1, |period, random| {
        (0, 5 * period as usize + random.random_range(0..10))
    });
    assert!(
        (found.shift - 0.5).abs() < 0.1 && found.p < 0.01,
        "{found:?}"
    );
    for (movers, range) in [(&found.rose, 10..15), (&found.fell, 0..5)] {
        assert!(
            movers[..5]
                .iter()
                .all(|mover| range.contains(&mover.text.parse().unwrap())),
            "{movers:?}"
        );
    }
}

#[test]
fn a_change_of_senses_is_no_shift_within_them() {
    let of_seed = |seed| {
        shift(seed, |period, random| {
            let sense = u32::from(random.random_bool([0.2, 0.8][period as usize]));
            (sense, 10 * sense as usize + random.random_range(0..10))
        })
    };
    let found: Vec<_> = (0..60).map(of_seed).collect();
    assert!(found.iter().all(|found| found.shift < 0.05));
    assert!(found.iter().filter(|found| found.p <= 0.05).count() <= 6);
}
