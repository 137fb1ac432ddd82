//! Files that lie beside a text and would repeat it, or pass for text themselves.

use foldhash::HashMap;

use crate::file_names::{folders, split_name};
use crate::input::Source;
use crate::skips::Skips;

/// The formats in which one text may be saved several times, the most faithful first.
const RENDERINGS: [&str; 9] = [
    "txt", "xml", "tei", "docx", "epub", "html", "htm", "xhtml", "pdf",
];
/// Those before this are read whatever lies beside them.
const FIRST_DERIVED: usize = 3;
/// The other tables of a download from the Leipzig Corpora Collection.
const LEIPZIG: [&str; 9] = [
    "words",
    "sources",
    "inv_w",
    "inv_so",
    "co_s",
    "co_n",
    "meta",
    "words_pos_base",
    "sentences_tagged",
];

pub(crate) fn remove_redundant(sources: &mut Vec<Source>, skips: &mut Skips) {
    let rank = |extension: &str| RENDERINGS.iter().position(|known| *known == extension);
    let is_telling = |source: &Source| {
        let (stem, extension) = split_name(&source.name);
        rank(&extension) >= Some(FIRST_DERIVED) || stem.ends_with("-sentences")
    };
    if !sources.iter().any(is_telling) {
        return;
    }
    let bare = |name: &str| format!("{}{}", folders(name), split_name(name).0);
    let mut best: HashMap<String, usize> = HashMap::default();
    for source in sources.iter() {
        if let Some(rank) = rank(&split_name(&source.name).1) {
            let known = best.entry(bare(&source.name)).or_insert(rank);
            *known = rank.min(*known);
        }
    }
    let reason = |name: &str| {
        let (own, rank) = (bare(name), rank(&split_name(name).1));
        let is_derived = |page: &str| best.get(page).is_some_and(|&rank| rank >= FIRST_DERIVED);
        let is_leipzig = |(corpus, table): (&str, &str)| {
            LEIPZIG.contains(&table) && best.contains_key(&format!("{corpus}-sentences"))
        };
        if rank >= Some(FIRST_DERIVED) && best.get(&own).copied() < rank {
            Some("files whose text is read from another format beside them")
        } else if name
            .split_once("_files/")
            .is_some_and(|(page, _)| is_derived(page))
        {
            Some("files that a browser saved with a web page")
        } else {
            own.rsplit_once('-')
                .is_some_and(is_leipzig)
                .then_some("word lists and indices of Leipzig corpora")
        }
    };
    sources.retain(|source| {
        reason(&source.name)
            .map(|reason| skips.add_file(reason, source.label()))
            .is_none()
    });
}
