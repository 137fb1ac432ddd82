//! English inflection, which is regular enough to tell from derivation.

use std::sync::LazyLock;

use foldhash::HashMap;

/// Words with their forms: first those with forms that the rules miss, then, after a blank line,
/// those that the rules would join to another word. A form that is mostly another word is left
/// out: ground, rose, bit, lay, bore, wound, left.
const LISTED: &str = include_str!("english.txt");

static LEMMAS: LazyLock<HashMap<&str, &str>> = LazyLock::new(|| {
    let entries = LISTED
        .split([',', '\n'])
        .filter_map(|entry| Some((entry.split_whitespace().next()?, entry)));
    entries
        .flat_map(|(lemma, entry)| entry.split_whitespace().map(move |form| (form, lemma)))
        .collect()
});

/// The forms that are listed for a word, itself among them.
fn listed_forms(word: &str) -> &'static [&'static str] {
    static FORMS: LazyLock<HashMap<&str, Vec<&str>>> = LazyLock::new(|| {
        let mut forms: HashMap<&str, Vec<&str>> = HashMap::default();
        LEMMAS
            .iter()
            .for_each(|(form, lemma)| forms.entry(lemma).or_default().push(form));
        forms.values_mut().for_each(|forms| forms.sort_unstable());
        forms
    });
    FORMS.get(word).map_or(&[], Vec::as_slice)
}

/// The word that a listed form belongs to.
pub(super) fn listed_lemma(form: &str) -> Option<&'static str> {
    LEMMAS.get(form).copied()
}

/// Whether a lemma only looks like a form of another word, as unite does of unit.
pub(super) fn apart(lemma: &str) -> bool {
    static APART: LazyLock<foldhash::HashSet<&str>> = LazyLock::new(|| {
        let lines = LISTED.lines().skip_while(|line| !line.is_empty());
        lines.flat_map(|line| line.split([',', ' '])).collect()
    });
    APART.contains(lemma)
}

/// What is left of a form without -s, -ed and -ing, and the spelling changes that they bring.
/// Forms are one word if they agree in this and in their Snowball stem.
pub(super) fn uninflected(form: &str) -> String {
    // "Buildings" is a noun of its own.
    if let Some(noun) = form
        .strip_suffix('s')
        .filter(|noun| noun.ends_with("ing") && is_participle(noun))
    {
        return noun.to_owned();
    }
    let mut rest = form;
    loop {
        let doubled = matches!(rest.as_bytes(), [.., a, b] if a == b && a.is_ascii());
        let ending = match rest {
            _ if rest.len() <= 2 => break,
            _ if is_participle(rest) => {
                if rest.ends_with("ing") {
                    3
                } else {
                    2
                }
            }
            _ if doubled || rest.ends_with(['s', 'e']) => 1,
            _ => break,
        };
        rest = &rest[..rest.len() - ending];
    }
    rest.replace('y', "i")
}

/// Ends in -ed or -ing, unlike bed and thing.
pub(super) fn is_participle(form: &str) -> bool {
    let base = form.strip_suffix("ing").or(form.strip_suffix("ed"));
    base.is_some_and(|base| base.len() >= 2 && base.contains(['a', 'e', 'i', 'o', 'u', 'y']))
}

/// A noun with its regular and listed plurals.
pub(super) fn noun_forms(noun: &str) -> Vec<String> {
    let plural = match noun.as_bytes() {
        [.., before, b'y'] if !b"aeiou".contains(before) => {
            format!("{}ies", &noun[..noun.len() - 1])
        }
        [.., b's' | b'x' | b'z' | b'o'] | [.., b'c' | b's', b'h'] => format!("{noun}es"),
        _ => format!("{noun}s"),
    };
    let is_plural = |form: &str| {
        ["men", "ves", "ses", "ren", "eet", "eth", "ese", "ice", "a"]
            .iter()
            .any(|ending| form.ends_with(ending))
    };
    let listed = listed_forms(noun).iter().filter(|form| is_plural(form));
    let mut forms = vec![noun.to_owned(), plural, format!("{noun}s")];
    forms.extend(listed.map(|form| form.to_string()));
    forms.retain(|form| listed_lemma(form).is_none_or(|lemma| lemma == noun || form == noun));
    forms
}

/// A word with every form that it would have as a noun or a verb. Some may be other words.
pub(super) fn all_forms(word: &str) -> Vec<String> {
    let mut forms = noun_forms(word);
    let doubled = word.chars().last().map(|last| format!("{word}{last}"));
    let changed = word
        .strip_suffix('e')
        .map(String::from)
        .or(word.strip_suffix('y').map(|start| format!("{start}i")));
    for base in [Some(word.to_owned()), doubled, changed]
        .into_iter()
        .flatten()
    {
        forms.extend([format!("{base}ed"), format!("{base}ing")]);
    }
    let listed = listed_forms(word).iter();
    forms.extend(listed.map(|form| form.to_string()));
    forms
}

/// The words that `is_word` accepts and that have this form if they are regular.
pub(super) fn regular_bases(form: &str, is_word: impl Fn(&str) -> bool) -> Vec<String> {
    let roots = ["s", "es", "ed", "ing"]
        .into_iter()
        .filter_map(|ending| form.strip_suffix(ending));
    let bases = |root: &str| {
        let shorter = &root[..root.floor_char_boundary(root.len().saturating_sub(1))];
        [
            root.to_owned(),
            format!("{root}e"),
            shorter.to_owned(),
            format!("{shorter}y"),
        ]
    };
    let has_form = |base: &String| {
        base.len() > 2 && is_word(base) && all_forms(base).iter().any(|own| own == form)
    };
    roots.flat_map(bases).filter(has_form).collect()
}
