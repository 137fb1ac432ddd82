//! ALTO, in which libraries keep the OCR of a page. A file is one document.

use std::mem::take;

use quick_xml::events::BytesStart;

use super::prose::Prose;
use super::sink::{Heading, Sink};
use super::xml::{Node, Xml, attribute};
use crate::error::Result;
use crate::location::Location;
use crate::options::ReadOptions;
use crate::text::words::is_unspaced;

const HYPHENS: [char; 6] = ['-', '\u{AD}', '\u{2010}', '¬', '⸗', '='];

pub(super) fn read(path: &Location, options: &ReadOptions, sink: &mut dyn Sink) -> Result<()> {
    if !sink.begin(Heading::default())? {
        return Ok(());
    }
    let mut xml = Xml::open(path, options)?;
    let (mut prose, mut line) = (Prose::default(), Line::default());
    while let Some(step) = xml.step()? {
        // These hold the running head and the page number.
        let in_margin = || {
            step.open
                .iter()
                .any(|name| name == "TopMargin" || name == "BottomMargin")
        };
        match step.node {
            Node::Start("String", tag) if !in_margin() => line.word(&tag),
            Node::Start("HYP", _) if !in_margin() => line.hyphen(),
            Node::End("TextLine") if line.half.is_none() => prose.line(&take(&mut line.text)),
            Node::End("TextBlock") if line.half.is_none() => prose.end_block(),
            _ => {}
        }
    }
    line.end_half("");
    prose.line(&line.text);
    xml.report(sink);
    sink.push(prose.into_body())
}

#[derive(Default)]
struct Line {
    text: String,
    /// The first part of a hyphenated word, and the whole word if it is given.
    half: Option<(String, Option<String>)>,
}

impl Line {
    fn word(&mut self, tag: &BytesStart) {
        let content = attribute(tag, &["CONTENT"]).unwrap_or_default();
        let whole = attribute(tag, &["SUBS_CONTENT"]).filter(|whole| !whole.is_empty());
        match attribute(tag, &["SUBS_TYPE"]).as_deref() {
            Some("HypPart2") if self.half.is_some() => self.end_half(&content),
            // The page before has the whole word.
            Some("HypPart2") if whole.is_some() => {}
            kind => {
                self.end_half("");
                if kind == Some("HypPart1") {
                    self.half = Some((content, whole));
                } else {
                    self.push(&content);
                }
            }
        }
    }

    /// The whole word is mostly given without the punctuation around its parts.
    fn end_half(&mut self, second: &str) {
        let Some((first, whole)) = self.half.take() else {
            return;
        };
        let joined = format!("{}{second}", first.trim_end_matches(HYPHENS));
        let is_mark = |c: char| !c.is_alphanumeric();
        let letters = joined.trim_matches(is_mark);
        match whole.filter(|_| !letters.is_empty()) {
            Some(whole) => self.push(&joined.replacen(letters, whole.trim_matches(is_mark), 1)),
            None => self.push(&joined),
        }
    }

    fn hyphen(&mut self) {
        if self.half.is_none() && !self.text.ends_with(HYPHENS) {
            self.text.push('-');
        }
    }

    /// `<SP>` is optional, so words are always parted.
    fn push(&mut self, word: &str) {
        if !(self.text.ends_with(is_unspaced) && word.starts_with(is_unspaced)) {
            self.text.push(' ');
        }
        self.text.push_str(word);
    }
}
