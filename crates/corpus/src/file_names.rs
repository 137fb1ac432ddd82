//! What a file's name says of its type.

use std::path::Path;

use unicode_normalization::UnicodeNormalization;

const COMPRESSED: [&str; 7] = ["gz", "gzip", "bgz", "bz2", "xz", "zst", "zstd"];

fn without_compression(name: &str) -> Option<&str> {
    let (rest, extension) = name.rsplit_once('.')?;
    let is_known = |known: &&str| extension.eq_ignore_ascii_case(known);
    COMPRESSED.iter().any(is_known).then_some(rest)
}

pub(crate) fn is_compressed(path: &Path) -> bool {
    without_compression(&path.to_string_lossy()).is_some()
}

/// A file name's stem and lower-case extension, disregarding compression.
pub(crate) fn split_name(name: &str) -> (&str, String) {
    let name = name.rsplit('/').next().unwrap_or(name);
    let name = without_compression(name).unwrap_or(name);
    let (stem, extension) = name.rsplit_once('.').unwrap_or((name, ""));
    (stem, extension.to_lowercase())
}

/// The folders in a name that has `/` between its parts, with the last `/`.
pub(crate) fn folders(name: &str) -> &str {
    &name[..name.rfind('/').map_or(0, |at| at + 1)]
}

/// The last part of a path.
pub(crate) fn file_name(path: &Path) -> String {
    let name = path.file_name().unwrap_or(path.as_os_str());
    name.to_string_lossy().nfc().collect()
}
