//! The formats of a corpus's files.

use crate::table;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Format {
    Plain,
    Numbered,
    Records,
    Conllu,
    Vrt,
    /// TEI, unless its root says otherwise.
    Xml,
    Alto,
    Page,
    Html,
    Docx,
    Epub,
    Pdf,
}

impl Format {
    pub fn of(extension: &str) -> Option<Self> {
        Some(match extension {
            "txt" | "text" | "md" | "" => Self::Plain,
            "conllu" | "conll" | "conllup" => Self::Conllu,
            "vrt" | "vert" | "vertical" | "wlp" => Self::Vrt,
            "xml" | "tei" | "alto" => Self::Xml,
            "html" | "htm" | "xhtml" => Self::Html,
            "docx" | "docm" => Self::Docx,
            "epub" => Self::Epub,
            "pdf" => Self::Pdf,
            _ if table::EXTENSIONS.contains(&extension) => Self::Records,
            _ => return None,
        })
    }

    pub fn of_root(element: &str) -> Self {
        match element {
            "alto" => Self::Alto,
            "PcGts" => Self::Page,
            "html" => Self::Html,
            _ => Self::Xml,
        }
    }
}
