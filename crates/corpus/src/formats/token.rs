//! One token of an annotated format.

use crate::text::lemmas::is_blank;

#[derive(Clone, Debug, Default)]
pub(crate) struct Token {
    pub form: String,
    pub lemma: Option<String>,
    /// The rest of its lemma set, if the tagger could not choose.
    pub other_lemmas: Vec<String>,
    pub tag: Option<String>,
    /// Whether a space follows, if the format says.
    pub space_after: Option<bool>,
    /// `form` is a whole line, for the survey to find the columns in.
    pub is_line: bool,
}

impl Token {
    pub(super) fn new(form: &str, lemma: Option<&str>, tag: Option<&str>) -> Self {
        let given = |cell: Option<&str>| {
            let cell = cell.map(str::trim).filter(|cell| !is_blank(cell));
            cell.map(String::from)
        };
        Self {
            form: form.trim().to_owned(),
            lemma: given(lemma),
            tag: given(tag),
            ..Self::default()
        }
    }
}
