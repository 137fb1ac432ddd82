//! The usual names of columns, keys and attributes.

pub(crate) const TEXT: [&str; 23] = [
    "text",
    "full_text",
    "content",
    "body",
    "selftext",
    "sentence",
    "context",
    "article",
    "speech",
    "transcript",
    "paragraph",
    "tweet",
    "post",
    "comment",
    "message",
    "review",
    "abstract",
    "texts",
    "sentences",
    "contents",
    "texte",
    "texto",
    "testo",
];

/// The usual names of a date, best first.
pub(crate) const DATE: [&str; 20] = [
    "date",
    "publication_date",
    "pub_date",
    "published",
    "date_published",
    "published_at",
    "created_at",
    "created_utc",
    "created",
    "date_created",
    "timestamp",
    "datetime",
    "datefrom",
    "datum",
    "fecha",
    "year",
    "jahr",
    "år",
    "année",
    "decade",
];
pub(crate) const YEAR: [&str; 6] = ["year", "jahr", "år", "année", "año", "anno"];
pub(crate) const GROUP: [&str; 5] = ["period", "grouping", "group", "era", "corpus"];
pub(crate) const IDENTIFIER: [&str; 9] = [
    "document",
    "doc",
    "document_id",
    "doc_id",
    "file_id",
    "filename",
    "file",
    "text_id",
    "id",
];
