//! From a published table to the set that is cached.

use foldhash::{HashMap, HashSet};

use super::analogy::{RHYMES, missing_forms};
use super::entry::{END, Link, encode};
use super::front_coded;
use crate::targets::morphology::Morphology;
use crate::text::case::{Case, has_capital};
use crate::text::orthography::Orthography;

/// Longer forms are not words.
const FORM_BYTES: usize = 200;

/// The bytes of the set. `None` if the table is damaged.
pub(super) fn convert(table: &[u8], language: &str) -> Option<Vec<u8>> {
    let case = Case::of(Some(language));
    // Millions of forms are kept in one string.
    let mut text = String::new();
    let mut places: HashMap<String, Vec<(u32, u32)>> = HashMap::default();
    front_coded::read(table, |form, lemma| {
        let form = case.fold(form);
        if (1..=FORM_BYTES).contains(&form.len()) && !form.contains(char::from(END)) {
            let place = (text.len() as u32, (text.len() + form.len()) as u32);
            text.push_str(&form);
            match places.get_mut(lemma) {
                Some(known) => known.push(place),
                None => drop(places.insert(lemma.to_owned(), vec![place])),
            }
        }
    })?;
    let paradigm = |(lemma, places): (String, Vec<(u32, u32)>)| Paradigm {
        folded: case.fold(&lemma),
        lemma,
        forms: places
            .iter()
            .map(|&(start, end)| &text[start as usize..end as usize])
            .collect(),
    };
    let mut paradigms: Vec<Paradigm> = places.into_iter().map(paradigm).collect();
    paradigms.sort_by_cached_key(|Paradigm { lemma, .. }| {
        (has_capital(lemma), lemma.chars().rev().collect::<String>())
    });
    let (mut bytes, mut keys) = (Vec::new(), Vec::new());
    links(&paradigms, language, |form, lemma, link| {
        let start = bytes.len() as u32;
        encode(form, lemma, link, case, &mut bytes);
        keys.push((start, bytes.len() as u32));
    });
    drop(paradigms);
    let key = |&(start, end): &(u32, u32)| &bytes[start as usize..end as usize];
    keys.sort_unstable_by_key(key);
    keys.dedup_by_key(|place| key(place));
    let set = fst::Set::from_iter(keys.iter().map(key)).ok()?;
    Some(set.into_fst().into_inner())
}

struct Paradigm<'a> {
    lemma: String,
    folded: String,
    forms: Vec<&'a str>,
}

/// Calls `each` with every form and every lemma that it has. `paradigms` are in rhyming order.
fn links(paradigms: &[Paradigm], language: &str, mut each: impl FnMut(&str, &str, Link)) {
    let (orthography, morphology) = (
        Orthography::of(Some(language)),
        Morphology::new(Some(language)),
    );
    let known: HashSet<&str> = paradigms
        .iter()
        .flat_map(|paradigm| &paradigm.forms)
        .copied()
        .collect();
    for Paradigm {
        lemma,
        folded,
        forms,
    } in paradigms
    {
        for form in forms {
            each(form, lemma, Link::Listed);
            // Russian is mostly printed without the ё that the table has.
            let standard = orthography.standard(form);
            if standard != *form && !known.contains(&*standard) && standard.len() <= FORM_BYTES {
                each(&standard, lemma, Link::Listed);
            }
        }
        if !forms.contains(&&**folded) && folded.len() <= FORM_BYTES {
            each(folded, lemma, Link::Headword);
        }
    }
    for group in paradigms.chunks(RHYMES) {
        let rhymes: Vec<(&str, &[&str])> = group
            .iter()
            .map(|paradigm| (&*paradigm.folded, &*paradigm.forms))
            .collect();
        missing_forms(&rhymes, |index, form| {
            // The stemmer knows that seed is no form of see.
            let (lemma, forms) = rhymes[index];
            let shares_stem = || {
                let stem = morphology.stem(form);
                let mut own = [lemma].into_iter().chain(forms.iter().copied());
                stem.is_none() || own.any(|own| morphology.stem(own) == stem)
            };
            if known.contains(form) && !forms.contains(&form) && shares_stem() {
                each(form, &group[index].lemma, Link::Analogous);
            }
        });
    }
}
