//! What a reader passes on.

use super::token::Token;
use crate::error::Result;
use crate::fields::Fields;

/// About how much text is worked on at once.
pub(crate) const CHUNK_BYTES: usize = 64 << 10;

/// What a file says of a document in it.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Heading {
    pub name: Option<String>,
    /// Where it starts, if the file holds several.
    pub line: Option<u64>,
    /// Empty if the file has a place for a date, and nothing is there.
    pub date: Option<String>,
    pub group: Option<String>,
    pub fields: Fields,
    /// A row of a table, which goes on from the row before if that has its name.
    pub is_row: bool,
    /// The date may be that of an edition and not of the work, so one in the file's name goes first.
    pub is_date_of_edition: bool,
    /// The year of the author's death.
    pub died: Option<i64>,
    /// The file's number in a catalogue, which is no year if it turns up in its name.
    pub serial: Option<i64>,
}

/// A stretch of a document. Text goes on from the stretch before, and may be cut anywhere.
pub(crate) enum Body {
    /// Lines that may be hard-wrapped, or sentences, or paragraphs.
    Text(String),
    /// Lines that run on, with blank lines between paragraphs.
    Wrapped(String),
    Tokens(Vec<Vec<Token>>),
}

pub(crate) trait Sink {
    /// Starts a document. False if its text is not wanted, and so need not be read.
    fn begin(&mut self, heading: Heading) -> Result<bool>;
    fn push(&mut self, body: Body) -> Result<()>;
    fn skip(&mut self, reason: &str, example: String);
    /// As [`Sink::skip`], for a whole file.
    fn skip_file(&mut self, reason: &str, name: String) {
        self.skip(reason, name);
    }
    /// Tells the user, in a sentence, of something that the reader settled by itself.
    fn note(&mut self, choice: String);
    /// The columns that the survey found for files with a token on each line. Empty until then.
    fn token_columns(&self) -> &[String];
}
