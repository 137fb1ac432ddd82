//! Reads texts and use tables, and samples the uses of words.
//!
//! [`read`] turns [`Input`]s and [`ReadOptions`] into a [`Sample`]: [`Word`]s whose [`Use`]s point
//! into shared [`Passage`]s, each from a [`Document`] of one [`Period`].
//!
//! - A use table already says where each target is. [`UsesWriter`] writes one, and
//!   [`write_uses`] a folder of them that reads back to the same sample.
//! - A corpus is streamed: `listing` finds its files, in archives too, `formats` reads files, `corpus` makes sentences of them, `targets` finds
//!   the words and `scan` samples them. [`Scan`] takes the same steps in shards, and
//!   [`visit_sentences`] gives all the text to methods that need it.
//! - `selection` filters, groups and balances both kinds of input by the user's columns.
//! - [`inventory`] reads the user's own senses for a sample's words.
//! - [`Sample::preprocessed`] rewrites passages as lemmas.
//! - [`Table`] reads any table as people save it.
//! - [`gold`] reads change scores, judgments and clusters, and [`sense_tagged`] what heads learn from.

mod archive;
mod compression;
mod corpus;
mod dates;
mod error;
mod fields;
mod file_names;
mod formats;
pub mod gold;
mod guard;
mod input;
pub mod inventory;
pub mod limits;
mod lines;
mod listing;
mod location;
mod manifest;
mod options;
mod periods;
mod preprocess;
mod read;
mod redundant;
mod sample;
mod scan;
mod selection;
pub mod sense_tagged;
mod skips;
mod spool;
mod sync;
mod table;
mod targets;
mod text;
mod uses;
mod watch;
mod word_list;

pub use error::{Error, Result};
pub use fields::Fields;
pub use input::{Input, TextDocument};
pub use manifest::Manifest;
pub use options::{DatesFrom, ReadOptions};
pub use preprocess::Preprocess;
pub use read::read;
pub use sample::*;
pub use scan::{PartialSample, Scan, Shard, Visited, WordCounts, visit_sentences};
pub use skips::Skips;
pub use table::{Row, Table};
pub use targets::discovery::PASSED_OVER;
pub use text::{CharSpan, FunctionWords, nfc, word_spans};
pub use uses::{FieldColumn, UsesWriter, safe_cell, write_uses};
pub use watch::{Progress, Watch};
pub use word_list::lemma_of;
