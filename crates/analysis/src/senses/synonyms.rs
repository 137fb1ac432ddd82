//! Names a sense by the other words whose uses lie closest to it.

use crate::vectors::Vectors;

/// For each of the unit-length `centres`, the words of the nearest `candidates`, nearest first and
/// each once. `words` numbers the word of each candidate. None lies further than `reach`.
pub fn synonyms(
    centres: &Vectors,
    candidates: &Vectors,
    words: &[u32],
    reach: f32,
) -> Vec<Vec<u32>> {
    let nearest = |cosines: &[f32]| {
        let mut rows: Vec<usize> = (0..cosines.len())
            .filter(|&row| 1.0 - cosines[row] < reach)
            .collect();
        rows.sort_by(|&a, &b| cosines[b].total_cmp(&cosines[a]));
        let mut seen = std::collections::HashSet::new();
        let found = rows.into_iter().map(|row| words[row]);
        found.filter(|&word| seen.insert(word)).collect()
    };
    match candidates.is_empty() {
        true => vec![Vec::new(); centres.len()],
        false => centres.dots(candidates).rows().map(nearest).collect(),
    }
}
