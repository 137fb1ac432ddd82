//! Whether two words that are spelt nearly alike are one word.

/// The share of the two that a spelling has where it is the only one in use.
const SOLE_SHARE: f64 = 0.95;

/// Two spellings of one word take turns: each has a period to itself. Two words keep each other's
/// company. The counts are by period.
pub(crate) fn take_turns(one: &[u64], other: &[u64]) -> bool {
    let has_period = |own: &[u64], rival: &[u64]| {
        let is_sole = |(&own, &rival): (&u64, &u64)| {
            own > 1 && own as f64 >= SOLE_SHARE * (own + rival) as f64
        };
        own.iter().zip(rival).any(is_sole)
    };
    has_period(one, other) && has_period(other, one)
}
