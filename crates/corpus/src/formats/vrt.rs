//! VRT, the token-a-line format of Corpus Workbench, Korp and Sketch Engine.

use std::borrow::Cow;
use std::path::Path;

use quick_xml::events::BytesStart;

use super::tokens::{Sentences, Token};
use super::{Facts, Heading, Sink};
use crate::lines::Lines;
use crate::table::find_column;
use crate::text::WordClass;
use crate::{ReadOptions, Result, limits};

const DOCUMENTS: [&str; 5] = ["text", "doc", "document", "article", "file"];
const SENTENCES: [&str; 3] = ["s", "sentence", "sent"];
const PARAGRAPHS: [&str; 4] = ["p", "paragraph", "head", "u"];

/// An open element that says something of its document.
struct Element {
    name: String,
    facts: Facts,
    heading: Heading,
}

pub(super) fn read(path: &Path, options: &ReadOptions, sink: &mut dyn Sink) -> Result<()> {
    let (lemma, tag) = find_columns(Lines::open(path, options.text_encoding()?)?)?;
    let mut lines = Lines::open(path, options.text_encoding()?)?;
    let mut sentences = Sentences::new(sink);
    let mut open: Vec<Element> = Vec::new();
    let mut begun = false;
    loop {
        let number = lines.number + 1;
        let Some(line) = lines.next_line()?.map(str::trim) else {
            return sentences.flush();
        };
        let Some(markup) = markup(line) else {
            if line.is_empty() {
                sentences.end_sentence()?;
                continue;
            }
            if !std::mem::replace(&mut begun, true) {
                sentences.begin(
                    open.last()
                        .map(|element| element.heading.clone())
                        .unwrap_or_default(),
                )?;
            }
            let cells: Vec<Cow<str>> = line.split('\t').take(100).map(unescape).collect();
            let cell = |column: Option<usize>| Some(&**cells.get(column?)?);
            sentences.push(Token::new(&cells[0], cell(lemma), cell(tag)))?;
            continue;
        };
        let name = markup
            .trim_start_matches('/')
            .split_whitespace()
            .next()
            .unwrap_or_default();
        let is_sentence = SENTENCES.contains(&name);
        if is_sentence || PARAGRAPHS.contains(&name) {
            sentences.marked |= is_sentence;
            sentences.end_sentence()?;
        }
        if markup.starts_with(['?', '!']) || markup.ends_with('/') {
            continue;
        }
        // An element that opens again was left unclosed.
        if let Some(depth) = open.iter().rposition(|element| element.name == name) {
            open.truncate(depth);
            begun = false;
        }
        if let Some(element) = opened(markup, name, number, open.last(), options) {
            open.push(element);
            begun = false;
        }
        if open.len() > limits::NESTING {
            return Err(lines.error(limits::nesting_message()));
        }
    }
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
    let (date, group) = facts.date_and_group(options);
    let heading = match outer.filter(|_| SENTENCES.contains(&name) || PARAGRAPHS.contains(&name)) {
        Some(outer) => outer.heading.clone(),
        None => Heading {
            name: own.get(&None, &["id", "xml:id", "filename", "file"]),
            line: Some(line),
            ..Heading::default()
        },
    };
    Some(Element {
        name: name.to_owned(),
        facts,
        heading: Heading {
            date: own_date.or(date),
            group,
            ..heading
        },
    })
}

/// The lemma and tag columns, as the file declares them or as its first tokens suggest.
fn find_columns(mut lines: Lines) -> Result<(Option<usize>, Option<usize>)> {
    let mut rows: Vec<Vec<String>> = Vec::new();
    while let Some(line) = lines
        .next_line()?
        .map(str::trim)
        .filter(|_| rows.len() < 500)
    {
        if let Some((_, names)) =
            markup(line).and_then(|markup| markup.split_once("positional-attributes:"))
        {
            let names: Vec<String> = names.split_whitespace().map(String::from).collect();
            return Ok((
                find_column(&names, &["lemma", "baseform"]),
                find_column(&names, &["upos", "pos", "tag"]),
            ));
        }
        if line.starts_with(char::is_alphabetic) {
            let line = &line[..line.floor_char_boundary(1000)];
            rows.push(
                line.split('\t')
                    .map(|cell| cell.trim_matches('|').to_lowercase())
                    .collect(),
            );
        }
    }
    let width = rows.iter().map(Vec::len).max().unwrap_or(0);
    let best = |fits: &dyn Fn(&str, &str) -> bool, taken: Option<usize>| {
        let count = |column: usize| {
            rows.iter()
                .filter(|row| row.get(column).is_some_and(|cell| fits(&row[0], cell)))
                .count()
        };
        // A column that merely repeats the form is the last resort.
        let differs = |column: usize| rows.iter().any(|row| row.get(column) != row.first());
        let likely = (1..width)
            .rev()
            .filter(|&column| Some(column) != taken && 3 * count(column) > rows.len());
        likely.max_by_key(|&column| (differs(column), count(column)))
    };
    let lemma = best(
        &|form, cell| form.chars().take(3).eq(cell.chars().take(3)),
        None,
    );
    Ok((
        lemma,
        best(&|_, cell| WordClass::of_tag(cell).is_some(), lemma),
    ))
}
