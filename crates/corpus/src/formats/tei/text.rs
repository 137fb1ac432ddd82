//! The running text of a TEI document, as lines or as `<w>` tokens.

use std::mem::take;

use quick_xml::events::BytesStart;

use crate::error::Result;
use crate::formats::sink::{Body, CHUNK_BYTES, Sink};
use crate::formats::token::Token;
use crate::formats::tokens::Sentences;
use crate::formats::xml::attribute;
use crate::text::sentences::cut_point;

/// Page furniture, deletions and an editor's words, which would break into the author's sentences.
const ASIDES: [&str; 10] = [
    "fw",
    "note",
    "del",
    "metamark",
    "figDesc",
    "formula",
    "rdg",
    "desc",
    "speaker",
    "teiHeader",
];
/// Within `<choice>`, these give way to the editor's reading.
const ORIGINALS: [&str; 3] = ["sic", "orig", "abbr"];
const BLOCKS: [&str; 17] = [
    "p",
    "ab",
    "head",
    "div",
    "lg",
    "sp",
    "u",
    "s",
    "item",
    "cell",
    "row",
    "stage",
    "opener",
    "closer",
    "dateline",
    "titlePart",
    "trailer",
];
const LINE_BREAKS: [&str; 4] = ["lb", "pb", "cb", "l"];

pub(super) struct Text<'a> {
    sentences: Sentences<'a>,
    lines: String,
    /// The depth of the aside being passed over.
    aside: Option<usize>,
    /// The open `<w>` or `<pc>`, and its depth.
    token: Option<(Token, usize)>,
    tokenised: bool,
    /// After `<lb break="no"/>`, until the word goes on.
    in_word: bool,
}

impl<'a> Text<'a> {
    pub fn new(sink: &'a mut dyn Sink) -> Self {
        Self {
            sentences: Sentences::new(sink),
            lines: String::new(),
            aside: None,
            token: None,
            tokenised: false,
            in_word: false,
        }
    }

    pub fn sink(&mut self) -> &mut dyn Sink {
        self.sentences.sink
    }

    pub fn start(&mut self, name: &str, tag: &BytesStart, open: &[String]) -> Result<()> {
        if self.aside.is_some() {
            return Ok(());
        }
        if ASIDES.contains(&name)
            || (ORIGINALS.contains(&name) && open.last().is_some_and(|outer| outer == "choice"))
        {
            self.aside = Some(open.len());
        } else if self.token.is_some() {
            // A word's parts and line breaks are all the same word.
        } else if name == "w" || (name == "pc" && self.tokenised) {
            self.tokenised = true;
            self.take_loose_words()?;
            let (lemma, pos) = (attribute(tag, &["lemma"]), attribute(tag, &["pos", "type"]));
            let mut token = Token::new("", lemma.as_deref(), pos.as_deref());
            let join = attribute(tag, &["join"]).unwrap_or_default();
            if ["left", "both", "overlap"].contains(&&*join) {
                self.sentences.glue();
            }
            if ["right", "both"].contains(&&*join) {
                token.space_after = Some(false);
            }
            self.token = Some((token, open.len()));
        } else if BLOCKS.contains(&name) {
            self.sentences.marked |= name == "s";
            self.end_paragraph()?;
        } else if LINE_BREAKS.contains(&name) {
            self.trim();
            self.in_word |= attribute(tag, &["break"]).is_some_and(|value| value == "no");
            if self.in_word {
                self.lines
                    .truncate(self.lines.trim_end_matches(['-', '¬', '⸗', '=']).len());
            } else if !self.lines.ends_with('\n') {
                self.lines.push('\n');
            }
        } else if name == "space" || name == "gap" {
            self.characters(" ")?;
        }
        Ok(())
    }

    pub fn end(&mut self, name: &str, depth: usize) -> Result<()> {
        if let Some(aside) = self.aside {
            self.aside = (aside < depth).then_some(aside);
        } else if let Some((token, _)) = self.token.take_if(|(_, at)| *at == depth) {
            self.sentences.push(token)?;
        } else if BLOCKS.contains(&name) {
            self.end_paragraph()?;
        }
        Ok(())
    }

    pub fn characters(&mut self, text: &str) -> Result<()> {
        if self.aside.is_some() {
            return Ok(());
        }
        if let Some((token, _)) = &mut self.token {
            token.form.push_str(text.trim_ascii());
            return Ok(());
        }
        for c in text.chars() {
            if !c.is_ascii_whitespace() {
                self.in_word = false;
                self.lines.push(c);
            } else if !self.in_word && !self.lines.ends_with([' ', '\n']) {
                self.lines.push(' ');
            }
        }
        if self.lines.len() > 4 * CHUNK_BYTES {
            let rest = self
                .lines
                .split_off(cut_point(&self.lines, self.lines.len()));
            self.flush()?;
            self.lines = rest;
        }
        Ok(())
    }

    pub fn flush(&mut self) -> Result<()> {
        if self.tokenised {
            self.take_loose_words()?;
            return self.sentences.flush();
        }
        let lines = take(&mut self.lines);
        self.sink().push(Body::Wrapped(lines))
    }

    fn trim(&mut self) {
        self.lines.truncate(self.lines.trim_end_matches(' ').len());
    }

    /// Text between the tokens of a tokenised document.
    fn take_loose_words(&mut self) -> Result<()> {
        let loose = take(&mut self.lines);
        loose
            .split_whitespace()
            .try_for_each(|word| self.sentences.push(Token::new(word, None, None)))
    }

    fn end_paragraph(&mut self) -> Result<()> {
        if self.tokenised {
            self.take_loose_words()?;
            return self.sentences.end_sentence();
        }
        self.lines.truncate(self.lines.trim_end().len());
        self.lines.push_str("\n\n");
        if self.lines.len() >= CHUNK_BYTES {
            self.flush()
        } else {
            Ok(())
        }
    }
}
