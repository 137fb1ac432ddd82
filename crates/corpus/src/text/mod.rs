//! Words, offsets, spelling and language.

mod language;
mod paragraphs;
mod sentences;
mod spans;
mod spelling;
mod tags;
mod words;

pub use language::FunctionWords;
pub(crate) use language::{detect_language, language_code};
pub(crate) use paragraphs::{Layout, ends_sentence, single_spaces, unwrap_lines};
pub(crate) use sentences::{Splitter, cut_point};
pub use spans::CharSpan;
pub(crate) use spelling::Spelling;
pub use spelling::nfc;
pub(crate) use tags::WordClass;
pub use words::word_spans;
pub(crate) use words::{is_unspaced, is_word_char, starts_alike};
