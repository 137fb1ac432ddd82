//! What a comparison found, by any method. A [`Comparison`] has the [`Run`] that made it, ranks its
//! words, lays them out as tables, tells each one's story, and is saved and opened as a folder.

mod comparison;
mod examples;
mod folder;
mod format_1;
mod run;
mod sense_names;
mod sense_tables;
mod story;
mod tables;
mod use_table;
mod word_vectors;

pub(crate) use comparison::bare_word;
pub use comparison::{Comparison, Ranked};
pub use examples::{citation, excerpt, sentence};
pub use folder::RESULT_FILES;
pub use run::{FORMAT, Run};
pub use sense_names::Attestation;
pub use story::warning;
pub use word_vectors::WordVectorFiles;
