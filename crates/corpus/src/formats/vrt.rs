//! VRT, the token-a-line format of Corpus Workbench, Korp and Sketch Engine, and its kin:
//! the output of TreeTagger, and the word/lemma/PoS files of COHA.

use std::borrow::Cow;

use quick_xml::events::BytesStart;

use super::facts::Facts;
use super::sink::{Heading, Sink};
use super::token::Token;
use super::tokens::Sentences;
use crate::error::{Result, excerpt};
use crate::limits;
use crate::lines::Lines;
use crate::location::Location;
use crate::options::ReadOptions;
use crate::text::columns::{Columns, MAX_COLUMNS};

const DOCUMENTS: [&str; 5] = ["text", "doc", "document", "article", "file"];
const SENTENCES: [&str; 3] = ["s", "sentence", "sent"];
const PARAGRAPHS: [&str; 4] = ["p", "paragraph", "head", "u"];

/// An open element that says something of its document.
struct Element {
    name: String,
    facts: Facts,
    heading: Heading,
}

pub(super) fn read(path: &Location, options: &ReadOptions, sink: &mut dyn Sink) -> Result<()> {
    let mut lines = Lines::open(path, options.text_encoding()?)?;
    let mut reader = Reader {
        options,
        columns: Columns::named(sink.token_columns()),
        sentences: Sentences::new(sink),
        open: Vec::new(),
        begun: false,
        text: None,
        header: None,
        is_top: true,
    };
    loop {
        let number = lines.number + 1;
        let Some(line) = lines.next_line()? else {
            return reader.sentences.flush();
        };
        match markup(line.trim()) {
            Some(markup) => reader.markup(markup, number)?,
            None if line.trim().is_empty() => reader.sentences.end_sentence()?,
            None => reader.row(line, number)?,
        }
        if reader.open.len() > limits::NESTING {
            return Err(lines.error(limits::nesting_message()));
        }
    }
}

struct Reader<'a> {
    options: &'a ReadOptions,
    /// Unknown while the survey reads, and so lines are passed on whole.
    columns: Option<Columns>,
    sentences: Sentences<'a>,
    open: Vec<Element>,
    begun: bool,
    /// The document's number, where the tokens give it.
    text: Option<String>,
    /// The file's own names for its columns, until the survey has them.
    header: Option<String>,
    /// No token has come yet.
    is_top: bool,
}

impl Reader<'_> {
    fn row(&mut self, line: &str, number: u64) -> Result<()> {
        let cells: Vec<Cow<str>> = line.split('\t').take(MAX_COLUMNS).map(unescape).collect();
        if std::mem::take(&mut self.is_top) && self.declare(&cells) {
            return Ok(());
        }
        let word = self.columns.as_ref().map_or(0, |columns| columns.word);
        let form = cells.get(word).map_or("", |form| form.trim());
        if let Some(text) = text_number(form).or(text_number(cells[0].trim())) {
            self.start_text(text);
            return Ok(());
        }
        let text = self
            .columns
            .as_ref()
            .and_then(|columns| cells.get(columns.text?));
        if let Some(text) = text {
            self.start_text(text.trim());
        }
        // Taggers pass structure on as tokens.
        if let Some(name) = markup(form).map(|name| name.trim_start_matches('/').to_lowercase()) {
            let is_sentence = ["eos", "sos"].contains(&&*name) || SENTENCES.contains(&&*name);
            if is_sentence || PARAGRAPHS.contains(&&*name) {
                self.sentences.marked |= is_sentence;
                return self.sentences.end_sentence();
            }
        }
        if !std::mem::replace(&mut self.begun, true) {
            let mut heading = self
                .open
                .last()
                .map(|element| element.heading.clone())
                .unwrap_or_default();
            if self.text.is_some() {
                (heading.name, heading.line) = (self.text.clone(), Some(number));
            }
            self.sentences.begin(heading)?;
        }
        let Some(columns) = &self.columns else {
            let mut lines = self.header.take().into_iter().chain([line.to_owned()]);
            return lines.try_for_each(|form| {
                self.sentences.push(Token {
                    form,
                    is_line: true,
                    ..Token::default()
                })
            });
        };
        if form.is_empty() {
            let example = format!("line {number}: {}", excerpt(line));
            self.sentences
                .sink
                .skip("token lines with no word", example);
        }
        let mut token = Token::new(form, columns.lemma(&cells), columns.tag(&cells));
        token.space_after = line.contains("SpaceAfter=No").then_some(false);
        self.sentences.push(token)
    }

    /// Whether these are the names of the columns. They count for less than the user's.
    fn declare(&mut self, names: &[impl AsRef<str>]) -> bool {
        let Some(declared) = Columns::of_header(names) else {
            return false;
        };
        if self.columns.is_none() {
            let names: Vec<&str> = names.iter().map(AsRef::as_ref).collect();
            self.header = Some(names.join("\t"));
        } else if self.options.token_columns.is_empty() {
            self.columns = Some(declared);
        }
        true
    }

    fn start_text(&mut self, text: &str) {
        if self.text.as_deref() != Some(text) {
            self.text = Some(text.to_owned());
            self.begun = false;
        }
    }

    fn markup(&mut self, markup: &str, number: u64) -> Result<()> {
        if let Some((_, names)) = markup.split_once("positional-attributes:") {
            let names = names.trim_end_matches('-').split_whitespace();
            self.declare(&names.take(MAX_COLUMNS).collect::<Vec<_>>());
        }
        let name = markup
            .trim_matches('/')
            .split_whitespace()
            .next()
            .unwrap_or_default();
        let is_sentence = SENTENCES.contains(&name) || name == "eos";
        if is_sentence || PARAGRAPHS.contains(&name) {
            self.sentences.marked |= is_sentence;
            self.sentences.end_sentence()?;
        } else if name == "g" {
            self.sentences.glue();
        }
        if markup.starts_with(['?', '!']) || markup.ends_with('/') {
            return Ok(());
        }
        // An element that opens again was left unclosed.
        if let Some(depth) = self.open.iter().rposition(|element| element.name == name) {
            self.open.truncate(depth);
            self.begun = false;
        }
        if let Some(element) = opened(markup, name, number, self.open.last(), self.options) {
            self.open.push(element);
            self.begun = false;
        }
        Ok(())
    }
}

/// COHA opens each text with a token such as `@@4711`.
fn text_number(form: &str) -> Option<&str> {
    let number = form.strip_prefix("@@").or(form.strip_prefix("##"))?;
    number.parse::<u64>().is_ok().then_some(number)
}

/// What is between the brackets of a tag.
fn markup(line: &str) -> Option<&str> {
    line.strip_prefix('<')?
        .strip_suffix('>')
        .filter(|inner| !inner.contains('\t'))
}

fn unescape(text: &str) -> Cow<'_, str> {
    quick_xml::escape::unescape(text).unwrap_or(Cow::Borrowed(text))
}

/// The element that a tag opens, if it starts a document.
fn opened(
    markup: &str,
    name: &str,
    line: u64,
    outer: Option<&Element>,
    options: &ReadOptions,
) -> Option<Element> {
    let is_document = DOCUMENTS.contains(&name);
    if !markup.starts_with(name) || !(is_document || markup.contains('=')) {
        return None;
    }
    let mut own = Facts::default();
    let mut facts = outer.map(|outer| outer.facts.clone()).unwrap_or_default();
    for attribute in BytesStart::from_content(markup, name.len())
        .html_attributes()
        .take(200)
        .flatten()
    {
        own.set(attribute.key.as_ref(), &unescape(&attribute.value));
        facts.set(attribute.key.as_ref(), &unescape(&attribute.value));
    }
    let (own_date, own_group) = own.date_and_group(options);
    if !is_document && own_date.is_none() && own_group.is_none() {
        return None;
    }
    let (name_given, line) =
        match outer.filter(|_| SENTENCES.contains(&name) || PARAGRAPHS.contains(&name)) {
            Some(outer) => (outer.heading.name.clone(), outer.heading.line),
            None => (
                own.get(&None, &["id", "xml:id", "filename", "file"]),
                Some(line),
            ),
        };
    let heading = facts.heading(options);
    Some(Element {
        name: name.to_owned(),
        facts,
        heading: Heading {
            date: own_date.or(heading.date.clone()),
            name: name_given,
            line,
            ..heading
        },
    })
}
