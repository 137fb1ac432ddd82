//! CoNLL-U, the format of Universal Dependencies.

use std::path::Path;

use super::tokens::{Sentences, Token};
use super::{Facts, Heading, Sink};
use crate::lines::Lines;
use crate::text::WordClass;
use crate::{ReadOptions, Result};

pub(super) fn read(path: &Path, options: &ReadOptions, sink: &mut dyn Sink) -> Result<()> {
    let mut lines = Lines::open(path, options.text_encoding()?)?;
    let mut sentences = Sentences::new(sink);
    sentences.marked = true;
    let mut comments = Comments::default();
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
            comments.add(comment, number);
            continue;
        }
        let mut cells: Vec<&str> = line.splitn(11, '\t').collect();
        if cells.len() == 1 {
            cells = line.split_whitespace().take(11).collect();
        }
        let (first, last) = cells[0]
            .split_once(['-', '.'])
            .unwrap_or((cells[0], cells[0]));
        let (true, Ok(_), Ok(last)) = (cells.len() >= 4, first.parse::<u32>(), last.parse::<u32>())
        else {
            return Err(lines.error(
                "a CoNLL-U line needs a number, a form, a lemma and a tag, with tabs between them",
            ));
        };
        if let Some(heading) = comments.new_heading(options) {
            sentences.begin(heading)?;
        }
        let tag = cells.get(if cells[3] == "_" { 4 } else { 3 });
        let mut token = Token::new(cells[1], Some(cells[2]), tag.copied());
        token.space_after = Some(
            !cells
                .get(9)
                .is_some_and(|misc| misc.contains("SpaceAfter=No")),
        );
        if cells[0].contains('-') {
            fused = Some((token, last));
        } else if cells[0].contains('.') {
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
    current: Option<Heading>,
}

impl Comments {
    fn add(&mut self, comment: &str, line: u64) {
        let (name, value) = comment.split_once('=').unwrap_or((comment, ""));
        let name = name.trim().trim_start_matches("meta::");
        if ["newdoc", "newdoc id", "newdoc_id"].contains(&name) {
            self.facts = self
                .of_file
                .get_or_insert_with(|| self.facts.clone())
                .clone();
            self.name = Some(value.trim().to_owned()).filter(|name| !name.is_empty());
            self.line = Some(line);
        } else if ["text", "sent_id"].contains(&name) {
            return;
        } else {
            self.facts.set(name.trim_start_matches("newdoc"), value);
        }
        self.changed = true;
    }

    fn new_heading(&mut self, options: &ReadOptions) -> Option<Heading> {
        if !std::mem::take(&mut self.changed) && self.current.is_some() {
            return None;
        }
        let (date, group) = self.facts.date_and_group(options);
        let heading = Heading {
            name: self.name.clone(),
            line: self.line,
            date,
            group,
        };
        (self.current.replace(heading.clone()).as_ref() != Some(&heading)).then_some(heading)
    }
}
