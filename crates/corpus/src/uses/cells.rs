//! Cells of unquoted tables that pandas, R and spreadsheets all take as they stand.

use std::borrow::Cow;

pub(super) fn is_break(c: char) -> bool {
    c.is_control() || matches!(c, '\u{2028}' | '\u{2029}')
}

/// What is written in place of a character, if not the character itself.
pub(super) fn replacement(before: &str, c: char, for_durel: bool) -> Option<&'static str> {
    let opens = |c: char| c.is_whitespace() || is_break(c) || "([{‘—–=".contains(c);
    match c {
        _ if is_break(c) => Some(" "),
        // Any straight quote starts a quoted stretch for R, and a leading one does for the others.
        '"' if before.is_empty() || before.ends_with(opens) => Some("“"),
        '"' => Some("”"),
        'æ' if for_durel => Some("ae"),
        'Æ' if for_durel => Some("Ae"),
        '\u{303}' if for_durel && before.ends_with('m') => Some("m"),
        _ => None,
    }
}

/// The text with every [`replacement`] made.
pub(super) fn one_line(text: &str, for_durel: bool) -> Cow<'_, str> {
    if text
        .bytes()
        .all(|byte| matches!(byte, b' '..=b'~') && byte != b'"')
    {
        return text.into();
    }
    let mut line = String::with_capacity(text.len());
    for (at, c) in text.char_indices() {
        match replacement(&text[..at], c, for_durel) {
            Some(written) => line.push_str(written),
            None => line.push(c),
        }
    }
    line.into()
}

/// The text with all that any table replaces.
pub(crate) fn durel_line(text: &str) -> String {
    one_line(text, true).into_owned()
}

/// Text for a cell of a tab-separated table without quotes.
///
/// Tabs and line breaks become spaces, and straight double quotes typographic ones, a character
/// for a character. A space goes before what a spreadsheet would take for a formula.
pub fn safe_cell(text: &str) -> Cow<'_, str> {
    let line = one_line(text, false);
    let is_number = || line.parse::<f64>().is_ok_and(f64::is_finite);
    match line.starts_with(['=', '+', '-', '@']) && !is_number() {
        true => format!(" {line}").into(),
        false => line,
    }
}
