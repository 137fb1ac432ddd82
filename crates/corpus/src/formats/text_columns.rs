//! Which column holds the text, where several are named as if they might.

use foldhash::HashSet;

use crate::error::excerpt;
use crate::options::ReadOptions;
use crate::table::names::TEXT;
use crate::table::{Row, facts, find_column, name_key};

/// How many times as much text a column must hold as any other.
const MARGIN: usize = 3;

/// The columns that may hold the text, by the order of [`TEXT`].
pub(super) fn candidates(header: &[String], options: &ReadOptions) -> Vec<usize> {
    if options.text_column.is_some() {
        return facts::choose(header, &options.text_column, &[])
            .into_iter()
            .collect();
    }
    let keys: Vec<String> = header.iter().map(|name| name_key(name)).collect();
    let named = TEXT.iter().filter_map(|name| {
        let wanted = name_key(name);
        keys.iter().position(|key| *key == wanted)
    });
    let mut columns: Vec<usize> = named.collect();
    if columns.len() > 1 {
        // Beside a sentence, this repeats it and its neighbours.
        columns.retain(|&column| keys[column] != "context");
    }
    if columns.is_empty() {
        columns.extend(find_column(header, &TEXT));
    }
    columns
}

/// The one column to read and a sentence that says so, to judge by the first rows. `None` if no
/// row has two texts, so that each can give the one that it has.
pub(super) fn choose(
    header: &[String],
    candidates: &[usize],
    rows: &[Row],
) -> Result<Option<(usize, String)>, String> {
    let has_two = |row: &Row| {
        let mut texts = candidates
            .iter()
            .filter_map(|&column| row.value(Some(column)));
        texts
            .next()
            .is_some_and(|first| texts.any(|other| other != first))
    };
    if !rows.iter().any(has_two) {
        return Ok(None);
    }
    let amount = |column: usize| {
        let distinct: HashSet<&str> = rows.iter().map(|row| row.get(column)).collect();
        distinct.iter().map(|text| text.len()).sum::<usize>()
    };
    // As a tweet's text is of its full_text, or a teaser of its article.
    let is_excerpt = |part: usize, whole: usize| {
        let is_start = |row: &&Row| {
            let start = row.get(part).trim_end_matches(['.', '…', ' ']);
            row.get(whole)
                .starts_with(&start[..start.floor_char_boundary(80)])
        };
        10 * rows.iter().filter(is_start).count() >= 9 * rows.len()
    };
    let best = candidates
        .iter()
        .copied()
        .max_by_key(|&column| amount(column))
        .unwrap_or_default();
    let others = || candidates.iter().copied().filter(|&column| column != best);
    let name = |column: usize| excerpt(&header[column]);
    match others().find(|&other| MARGIN * amount(other) > amount(best) && !is_excerpt(other, best))
    {
        Some(rival) => Err(format!(
            "the columns {} and {} both hold text; name the one to read with --text-column",
            name(best.min(rival)),
            name(best.max(rival))
        )),
        None => {
            let others = others().map(name).collect::<Vec<_>>().join(" and ");
            let choice = format!(
                "The text is read from the column {}, which holds more than {others}; --text-column names another.",
                name(best)
            );
            Ok(Some((best, choice)))
        }
    }
}
