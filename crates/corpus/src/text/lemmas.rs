//! Lemmas as taggers write them.

/// What taggers put where they have no value.
const BLANKS: [&str; 10] = [
    "",
    "_",
    "|",
    "--",
    "<unknown>",
    "<nul>",
    "<null>",
    "@card@",
    "@ord@",
    "__undef__",
];
/// The marks between the parts of a compound or a derived word.
const JOINTS: [char; 6] = ['#', '_', '=', '+', '~', '|'];

pub(crate) fn is_blank(cell: &str) -> bool {
    BLANKS.iter().any(|blank| blank.eq_ignore_ascii_case(cell))
}

/// The lemma and the tag in a `lempos` value such as `mill-n`.
pub(crate) fn split_lempos(cell: &str) -> Option<(&str, &str)> {
    let (lemma, tag) = cell.rsplit_once(['-', '_', '/'])?;
    let is_tag =
        (1..=5).contains(&tag.len()) && tag.bytes().all(|byte| byte.is_ascii_alphanumeric());
    (is_tag && !lemma.is_empty()).then_some((lemma, tag))
}

/// The lemmas that a cell gives a form, spelt as a dictionary would: several for a set such as
/// `|val|vals|` or `fallen|fällen`, and one for a compound such as `wind#mill`.
pub(crate) fn lemmas_in(cell: &str, form: &str) -> Vec<String> {
    if !cell.contains(|c: char| JOINTS.contains(&c) || c.is_ascii_digit()) || cell == form {
        return vec![cell.to_owned()];
    }
    let is_set = cell.starts_with('|') || !is_compound(cell, form);
    let members = cell.split(|c| c == '|' && is_set).take(20);
    let mut lemmas: Vec<String> = Vec::new();
    for member in members.filter(|member| !is_blank(member)) {
        let lemma = join_parts(without_index(member, form), form);
        // Korp adds the phrases that a word is part of.
        let is_phrase = lemma.contains(' ') && !form.contains(' ') && !lemmas.is_empty();
        if !lemma.is_empty() && !is_phrase && !lemmas.contains(&lemma) {
            lemmas.push(lemma);
        }
    }
    lemmas
}

/// Whether the form has a place for both sides of a `|`, as tuulimyllyn has for `tuuli|mylly`.
fn is_compound(cell: &str, form: &str) -> bool {
    cell.rsplit_once('|').is_some_and(|(first, last)| {
        let rest = form.get(form.floor_char_boundary((first.len() / 2).max(2))..);
        let start = last[..last.floor_char_boundary(3)].to_lowercase();
        let shares_start = first.to_lowercase().starts_with(&start);
        form.len() > first.len() && !shares_start && rest.is_some_and(|rest| rest.contains(&start))
    })
}

/// Without what numbers its homonyms or describes it: `ius#2`, `stát-1_^(land)`, `hund..nn.1`.
fn without_index<'a>(lemma: &'a str, form: &str) -> &'a str {
    let ends = ["..", "_^", "_;", "_:", "_,"].map(|mark| lemma.find(mark).filter(|&at| at > 0));
    let lemma = &lemma[..ends.into_iter().flatten().min().unwrap_or(lemma.len())];
    let bare = lemma.trim_end_matches(|c: char| c.is_ascii_digit());
    match bare.trim_end_matches(['#', '-', ':', '_']) {
        word if bare != lemma && !word.is_empty() && !form.contains(char::is_numeric) => word,
        _ => lemma,
    }
}

/// A mark that the form has too, as in C# and plane_nn, is part of the word.
fn join_parts(lemma: &str, form: &str) -> String {
    if form.contains(' ') {
        return lemma.replace('_', " ");
    }
    let is_joint = |c: char| JOINTS.contains(&c) && !form.contains(c);
    let (mut word, form) = (String::new(), form.to_lowercase());
    for part in lemma.split(is_joint).filter(|part| !part.is_empty()) {
        if word.is_empty() {
            word.push_str(part);
            continue;
        }
        // The form shows the linking element that the lemma leaves out, as in Arbeit#Markt.
        let part = part.to_lowercase();
        let rest = form.strip_prefix(&word.to_lowercase()).unwrap_or_default();
        let shared = |at: usize| {
            Some(
                rest.get(at..)?
                    .chars()
                    .zip(part.chars())
                    .take_while(|(a, b)| a == b)
                    .count(),
            )
        };
        let link = (0..=2).rev().max_by_key(|&at| shared(at)).unwrap_or(0);
        word.extend([&rest[..link], &part]);
    }
    word
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn marks_are_told_from_sets_and_from_letters() {
        for (cell, form, lemmas) in [
            ("wind#mill", "windmills", "windmill"),
            ("tuuli|mylly", "tuulimyllyn", "tuulimylly"),
            ("uusi#vuosi", "uudenvuoden", "uusivuosi"),
            (
                "verkiezing_uitslag",
                "verkiezingsuitslagen",
                "verkiezingsuitslag",
            ),
            ("op_bellen", "belt", "opbellen"),
            ("Arbeit#Markt", "Arbeitsmärkte", "Arbeitsmarkt"),
            ("ela=mine", "elamise", "elamine"),
            ("fallen|fällen", "fällt", "fallen,fällen"),
            ("gehören|hören", "gehört", "gehören,hören"),
            ("|hålla|hålla på:12|", "höll", "hålla"),
            ("|hund..nn.1|", "hundar", "hund"),
            ("stát-1_^(útvar)", "státu", "stát"),
            ("ius#2", "iure", "ius"),
            ("C#", "C#", "C#"),
            ("mp3", "mp3s", "mp3"),
            ("New_York", "New York", "New York"),
        ] {
            assert_eq!(lemmas_in(cell, form).join(","), lemmas, "{cell}");
        }
    }
}
