//! The forms that a table could not give a lemma, because it gives each form only one.
//!
//! Words that end alike inflect alike. If nearly all the lemmas that rhyme with billig and have a
//! form in -er also have one in -en, then billigen is a form of billig, though the table knows it
//! only as a verb. This is the paradigm cell filling problem, solved by implication between cells.

use foldhash::HashMap;

use super::entry::shared_bytes;

/// How many rhyming lemmas are compared: one for each bit.
pub(super) const RHYMES: usize = u64::BITS as usize;

/// Whether the lemmas that fill one cell nearly all fill the other.
fn implies(cell: u64, other: u64) -> bool {
    let both = (cell & other).count_ones();
    both >= 3 && 4 * both >= 3 * cell.count_ones()
}

/// Calls `each` with the index of a lemma and a form that it lacks and should have.
/// `rhymes` are at most [`RHYMES`] lemmas, each with its forms.
pub(super) fn missing_forms(rhymes: &[(&str, &[&str])], mut each: impl FnMut(usize, &str)) {
    // From the ending that a form drops and the one that it adds, to the lemmas with such a form.
    let mut cells: HashMap<(&str, &str), u64> = HashMap::default();
    for (index, (lemma, forms)) in rhymes.iter().enumerate() {
        for form in forms.iter().filter(|form| *form != lemma) {
            let shared = shared_bytes(lemma, form);
            *cells
                .entry((&lemma[shared..], &form[shared..]))
                .or_default() |= 1 << index;
        }
    }
    cells.retain(|_, lemmas| implies(*lemmas, *lemmas));
    let mut classes: Vec<u64> = cells.values().copied().collect();
    classes.sort_unstable();
    classes.dedup();
    let mut gaps: HashMap<u64, u64> = HashMap::default();
    for ((dropped, added), filled) in cells {
        let mut lacking = *gaps.entry(filled).or_insert_with(|| {
            let implying = classes.iter().filter(|&&class| implies(class, filled));
            implying.fold(0, |all, class| all | class) & !filled
        });
        while lacking != 0 {
            let index = lacking.trailing_zeros() as usize;
            lacking &= lacking - 1;
            if let Some(root) = rhymes[index].0.strip_suffix(dropped) {
                each(index, &[root, added].concat());
            }
        }
    }
}
