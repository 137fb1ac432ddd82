//! CoNLL-U, the format of Universal Dependencies.

use super::facts::Facts;
use super::sink::{Heading, Sink};
use super::token::Token;
use super::tokens::Sentences;
use crate::error::Result;
use crate::lines::Lines;
use crate::location::Location;
use crate::options::ReadOptions;
use crate::text::columns::{Columns, MAX_COLUMNS};
use crate::text::tags::WordClass;

pub(super) fn read(path: &Location, options: &ReadOptions, sink: &mut dyn Sink) -> Result<()> {
    let mut lines = Lines::open(path, options.text_encoding()?)?;
    let mut sentences = Sentences::new(sink);
    sentences.marked = true;
    let mut comments = Comments::default();
    // The user's names are for this format if they start as it does.
    let named = Columns::named(&options.token_columns).filter(|columns| columns.id.is_some());
    let mut columns = named.clone().unwrap_or_else(Columns::conllu);
    // A token such as "im" or "dell'", and the number of the last word within it.
    let mut fused: Option<(Token, u32)> = None;
    loop {
        let number = lines.number + 1;
        let Some(line) = lines.next_line()?.map(str::trim) else {
            return sentences.flush();
        };
        if line.is_empty() || line.starts_with("```") {
            sentences.end_sentence()?;
            continue;
        }
        if let Some(comment) = line.strip_prefix('#') {
            if let Some(names) = comment.trim().strip_prefix("global.columns") {
                let names: Vec<&str> = names
                    .split([' ', '\t', '='])
                    .filter(|name| !name.is_empty())
                    .collect();
                let Some(declared) = named.clone().or(Columns::named(&names)) else {
                    return Err(lines.error("global.columns names no FORM"));
                };
                columns = declared;
            } else {
                comments.add(comment, number, options);
            }
            continue;
        }
        let mut cells: Vec<&str> = line.splitn(MAX_COLUMNS, '\t').collect();
        if cells.len() == 1 {
            cells = line.split_whitespace().take(MAX_COLUMNS).collect();
        }
        let id = columns
            .id
            .map_or("1", |id| cells.get(id).copied().unwrap_or_default());
        let (first, last) = id.split_once(['-', '.']).unwrap_or((id, id));
        let (true, Ok(_), Ok(last)) = (
            cells.len() >= columns.needed(),
            first.parse::<u32>(),
            last.parse::<u32>(),
        ) else {
            return Err(lines.error(
                "a CoNLL-U line needs a number, a form, a lemma and a tag, with tabs between them",
            ));
        };
        if let Some(heading) = comments.new_heading(options) {
            sentences.begin(heading)?;
        }
        let mut token = Token::new(
            cells[columns.word],
            columns.lemma(&cells),
            columns.tag(&cells),
        );
        token.space_after = Some(!line.contains("SpaceAfter=No"));
        if id.contains('-') {
            fused = Some((token, last));
        } else if id.contains('.') {
            // An empty node is not in the text.
        } else if let Some((mut whole, end)) = fused.take() {
            let is_closed = |token: &Token| {
                token.tag.as_deref().and_then(WordClass::of_tag) == Some(WordClass::Closed)
            };
            if whole.lemma.is_none() || (is_closed(&whole) && !is_closed(&token)) {
                (whole.lemma, whole.tag) = (token.lemma, token.tag);
            }
            if last < end {
                fused = Some((whole, end));
            } else {
                sentences.push(whole)?;
            }
        } else {
            sentences.push(token)?;
        }
    }
}

/// `# newdoc id = …`, `# date = …`, `# meta::genre = …` and the like.
#[derive(Default)]
struct Comments {
    /// What stood before the first `newdoc`, and so holds for the whole file.
    of_file: Option<Facts>,
    facts: Facts,
    name: Option<String>,
    line: Option<u64>,
    changed: bool,
    /// Past the top of a document, where most comments speak of one sentence only.
    in_sentences: bool,
    current: Option<Heading>,
}

impl Comments {
    fn add(&mut self, comment: &str, line: u64, options: &ReadOptions) {
        let (name, value) = comment.split_once('=').unwrap_or((comment, ""));
        let is_marked = name.trim().starts_with("meta::") || name.trim().starts_with("newdoc");
        let name = name.trim().trim_start_matches("meta::");
        if ["newdoc", "newdoc id", "newdoc_id"].contains(&name) {
            self.facts = self
                .of_file
                .get_or_insert_with(|| self.facts.clone())
                .clone();
            self.name = Some(value.trim().to_owned()).filter(|name| !name.is_empty());
            self.line = Some(line);
            self.in_sentences = false;
        } else {
            self.in_sentences |= ["text", "sent_id"].contains(&name);
            let mut own = Facts::default();
            own.set(name, value);
            if self.in_sentences && !is_marked && own.date_and_group(options) == (None, None) {
                return;
            }
            self.facts.set(name.trim_start_matches("newdoc"), value);
        }
        self.changed = true;
    }

    fn new_heading(&mut self, options: &ReadOptions) -> Option<Heading> {
        self.in_sentences = true;
        if !std::mem::take(&mut self.changed) && self.current.is_some() {
            return None;
        }
        let heading = Heading {
            name: self.name.clone(),
            line: self.line,
            ..self.facts.heading(options)
        };
        (self.current.replace(heading.clone()).as_ref() != Some(&heading)).then_some(heading)
    }
}
