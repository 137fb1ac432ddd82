//! What a document's source says of it: its title, its author, the user's other columns.

use serde::{Deserialize, Serialize};
use unicode_normalization::{UnicodeNormalization, is_nfc};

use crate::limits;

/// Named values in the order of their source. Each is on one line, and none is empty.
///
/// They share one allocation, as every row of a large table has its own.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(from = "Vec<(String, String)>", into = "Vec<(String, String)>")]
pub struct Fields {
    /// A line for each, with a tab after its name.
    lines: String,
    count: usize,
}

impl Fields {
    pub fn iter(&self) -> impl Iterator<Item = (&str, &str)> {
        let lines = self.lines.split_terminator('\n');
        lines.filter_map(|line| line.split_once('\t'))
    }

    /// The value of that name, in any letter case.
    pub fn get(&self, name: &str) -> Option<&str> {
        let mut fields = self.iter();
        Some(fields.find(|(own, _)| own.eq_ignore_ascii_case(name))?.1)
    }

    pub fn is_empty(&self) -> bool {
        self.count == 0
    }

    /// Whether [`limits::FIELDS`] is reached, so that no more are taken.
    pub fn is_full(&self) -> bool {
        self.count == limits::FIELDS
    }

    /// Adds a value, unless it is blank or the name has one. It is cut at [`limits::FIELD_BYTES`].
    pub fn add(&mut self, name: &str, value: &str) {
        if self.get(name.trim()).is_none() {
            self.append(name, value);
        }
    }

    /// As [`Fields::add`], for names that are known to differ.
    pub(crate) fn append(&mut self, name: &str, value: &str) {
        if self.is_full() || value.is_empty() {
            return;
        }
        let (name, value) = (short_cell(name), short_cell(value));
        if !name.is_empty() && !value.is_empty() {
            self.lines.extend([&*name, "\t", &value, "\n"]);
            self.count += 1;
        }
    }

    pub fn retain(&mut self, mut keep: impl FnMut(&str, &str) -> bool) {
        if !self.iter().all(|(name, value)| keep(name, value)) {
            *self = self
                .iter()
                .filter(|(name, value)| keep(name, value))
                .collect();
        }
    }

    /// The names that any of `all` has, each once, in the order that their sources gave them.
    pub fn names<'a>(all: impl IntoIterator<Item = &'a Fields>) -> Vec<String> {
        let mut names: Vec<String> = Vec::new();
        let mut seen = foldhash::HashSet::default();
        for fields in all {
            if fields.iter().all(|(name, _)| seen.contains(name)) {
                continue;
            }
            let own: Vec<&str> = fields.iter().map(|(name, _)| name).collect();
            let mut next = names.len();
            for name in own.into_iter().rev() {
                seen.insert(name);
                match names
                    .iter()
                    .position(|known| known.eq_ignore_ascii_case(name))
                {
                    Some(at) => next = at,
                    None => names.insert(next, name.to_owned()),
                }
            }
        }
        names
    }
}

/// Text that an unquoted table gives back as it is: composed, on one line, and not in quotes.
pub(crate) fn plain_cell(text: &str) -> std::borrow::Cow<'_, str> {
    let is_break = |c: char| c.is_control() || matches!(c, '\u{A0}' | '\u{2028}' | '\u{2029}');
    let text = text.trim();
    if !text.starts_with('"') && !text.contains(is_break) && (text.is_ascii() || is_nfc(text)) {
        return text.into();
    }
    let line: String = text.replace(is_break, " ").nfc().collect();
    let line = line.trim();
    let inner = line
        .strip_prefix('"')
        .and_then(|rest| rest.strip_suffix('"'));
    match inner.filter(|inner| !inner.replace("\"\"", "").contains('"')) {
        Some(inner) => inner
            .trim_matches(|c: char| c == '"' || c.is_whitespace())
            .to_owned()
            .into(),
        None => line.to_owned().into(),
    }
}

fn short_cell(text: &str) -> std::borrow::Cow<'_, str> {
    let text = plain_cell(text);
    if text.len() <= limits::FIELD_BYTES {
        return text;
    }
    let end = text.floor_char_boundary(limits::FIELD_BYTES - '…'.len_utf8());
    format!("{}…", &text[..end]).into()
}

/// Order does not count: a table has one order of columns for the documents of many files.
impl PartialEq for Fields {
    fn eq(&self, other: &Self) -> bool {
        self.lines == other.lines
            || (self.count == other.count
                && self
                    .iter()
                    .all(|(name, value)| other.get(name) == Some(value)))
    }
}

impl std::fmt::Debug for Fields {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.debug_map().entries(self.iter()).finish()
    }
}

impl<N: AsRef<str>, V: AsRef<str>> FromIterator<(N, V)> for Fields {
    fn from_iter<I: IntoIterator<Item = (N, V)>>(pairs: I) -> Self {
        let mut fields = Self::default();
        for (name, value) in pairs {
            fields.add(name.as_ref(), value.as_ref());
        }
        fields
    }
}

impl From<Vec<(String, String)>> for Fields {
    fn from(pairs: Vec<(String, String)>) -> Self {
        pairs.into_iter().collect()
    }
}

impl From<Fields> for Vec<(String, String)> {
    fn from(fields: Fields) -> Self {
        let owned = |(name, value): (&str, &str)| (name.to_owned(), value.to_owned());
        fields.iter().map(owned).collect()
    }
}
