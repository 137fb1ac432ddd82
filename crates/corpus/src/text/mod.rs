//! Words, offsets, spelling, language and what taggers say of words.

pub(crate) mod case;
pub(crate) mod codes;
pub(crate) mod columns;
pub(crate) mod function_words;
pub(crate) mod language;
pub(crate) mod lemmas;
pub(crate) mod orthography;
pub(crate) mod paragraphs;
pub(crate) mod sentences;
pub(crate) mod spans;
pub(crate) mod spelling;
pub(crate) mod tags;
pub(crate) mod words;

pub(crate) use codes::language_code;
pub use function_words::FunctionWords;
pub use spans::CharSpan;
pub(crate) use spelling::Spelling;
pub use spelling::nfc;
pub use words::word_spans;
pub(crate) use words::{is_unspaced, is_word_char, starts_alike};
