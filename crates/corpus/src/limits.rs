//! The largest input that is accepted.

use crate::error::{Error, Result};

/// Bytes in a line or record of a structured file. Plain text may have lines of any length.
pub const RECORD_BYTES: usize = 64 << 20;
/// Levels of nesting in XML and JSON.
pub const NESTING: usize = 128;
/// Archives within archives.
pub const ARCHIVE_NESTING: usize = 4;
/// Bytes in a PDF file, which is read whole.
pub const PDF_BYTES: u64 = 1 << 30;
/// Columns of a table.
pub const COLUMNS: usize = 16_384;
/// Fields that a document keeps, and the bytes of each value.
pub const FIELDS: usize = 100;
pub const FIELD_BYTES: usize = 500;
/// Periods or groups in one run.
pub const PERIODS: usize = 1000;
/// Values in the column of `--by`.
pub const GROUPS: usize = 50;
/// Words, and files, that are listed by name as left out.
pub const LEFT_OUT: usize = 50_000;

/// The size that a compressed file may grow to. Real text shrinks less than twentyfold.
pub fn decompressed_bytes(compressed: u64) -> u64 {
    compressed.saturating_mul(100).max(256 << 20)
}

pub(crate) fn record_message() -> String {
    let limit = RECORD_BYTES >> 20;
    format!("a line or record is longer than the limit of {limit} MiB")
}

pub(crate) fn decompressed_message() -> &'static str {
    "it unpacks to more than the limit of 256 MiB and 100 times its own size; \
     unpack it first if that is intended"
}

pub(crate) fn check_periods(count: usize) -> Result<()> {
    if count > PERIODS {
        return Err(Error::Invalid(format!(
            "the input has more than the limit of {PERIODS} periods or groups; choose some with --periods"
        )));
    }
    Ok(())
}

pub(crate) fn nesting_message() -> String {
    format!("nesting is deeper than the limit of {NESTING} levels")
}
