//! What the test takes as independent.

use std::collections::HashMap;

/// With fewer documents in a period, too few permutations exist to show anything.
const MIN_DOCUMENTS: usize = 8;
const BLOCKS_A_PERIOD: usize = 40;

/// An id for the document of each passage of a period, given as its document and its position
/// there. Where the period has very few documents, they are cut into blocks of neighbouring passages.
/// The flag says whether they were.
pub fn documents_or_blocks(passages: &[(u32, u64)]) -> (Vec<u64>, bool) {
    let mut extents: HashMap<u32, (u64, u64)> = HashMap::new();
    for &(document, position) in passages {
        let (first, last) = extents.entry(document).or_insert((position, position));
        (*first, *last) = (position.min(*first), position.max(*last));
    }
    if extents.len() >= MIN_DOCUMENTS || extents.len() == passages.len() {
        return (
            passages
                .iter()
                .map(|&(document, _)| document.into())
                .collect(),
            false,
        );
    }
    let blocks = BLOCKS_A_PERIOD.div_ceil(extents.len()) as u128;
    let block = |&(document, position): &(u32, u64)| {
        let (first, last) = extents[&document];
        let index = u128::from(position - first) * blocks / (u128::from(last - first) + 1);
        u64::from(document) | (index as u64 + 1) << 32
    };
    (passages.iter().map(block).collect(), true)
}
