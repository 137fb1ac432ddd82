//! Web pages. A file is one document.

use html5gum::{StartTag, State, Token, Tokenizer};

use super::facts::Facts;
use super::gutenberg::Book;
use super::sink::{Body, Sink};
use super::xml::{declared_encoding, legacy_encoding};
use crate::error::{Error, Result};
use crate::limits;
use crate::lines::{Lines, TextEncoding, first_bytes};
use crate::location::Location;
use crate::options::ReadOptions;

/// Elements that are not the page's running text.
const ASIDES: &str = "script style title template noscript svg math iframe object nav aside select button textarea rt";
const ASIDE_ROLES: &str = "navigation banner contentinfo complementary search doc-pagebreak doc-noteref doc-toc \
    pagebreak noteref toc pagenum pg-boilerplate";
/// Blocks whose end tag is required, so that they give the page its structure.
const CONTAINERS: &str =
    "div section article main header footer table ul ol dl blockquote pre figure form details";
const BLOCKS: &str = "p h1 h2 h3 h4 h5 h6 li dt dd tr td th caption figcaption hr address summary center body nav aside";
/// Elements that have no end tag, or need none.
const UNCLOSED: &str = "area base br col embed hr img input link meta source track wbr p li dt dd tr td th option html body";
/// The `<meta>` names and properties that date a page, without their prefixes.
const DATES: &str =
    "date published_time datepublished pubdate issued citation_date citation_publication_date";

fn is_among(names: &str, name: &str) -> bool {
    names.split(' ').any(|known| known == name)
}

pub(super) fn read(path: &Location, options: &ReadOptions, sink: &mut dyn Sink) -> Result<()> {
    let Page { text, facts, .. } = Page::read(path, options.text_encoding()?)?;
    let mut heading = facts.heading(options);
    let own = Book::recognise(&text, &mut heading, sink).map(|mut book| book.own_text(&text));
    sink.begin(heading)?;
    sink.push(Body::Wrapped(own.unwrap_or(text)))
}

#[derive(Default)]
pub(super) struct Page {
    /// With blank lines between its blocks.
    pub text: String,
    facts: Facts,
    /// The open containers, and the aside that is being passed over with what it holds of its name.
    open: Vec<String>,
    aside: Option<usize>,
}

impl Page {
    pub fn read(path: &Location, encoding: TextEncoding) -> Result<Self> {
        let start = first_bytes(path, 4096)?;
        let mut lines = Lines::open(
            path,
            meta_encoding(&start)
                .or(declared_encoding(&start))
                .or(encoding),
        )?;
        let source = lines
            .next_stretch(limits::RECORD_BYTES)?
            .unwrap_or_default();
        if source.len() >= limits::RECORD_BYTES {
            return Err(lines.error(limits::record_message()));
        }
        let (mut page, mut tokens) = (Self::default(), Tokenizer::new(&source));
        while let Some(Ok(token)) = tokens.next() {
            match token {
                Token::StartTag(tag) => {
                    let name = String::from_utf8_lossy(&tag.name);
                    page.start(&name, &tag);
                    // A tree builder would make this switch. XHTML may write <script/>.
                    match &*name {
                        _ if tag.self_closing => {}
                        "script" => tokens.set_state(State::ScriptData),
                        "style" | "iframe" => tokens.set_state(State::RawText),
                        "title" | "textarea" => tokens.set_state(State::RcData),
                        _ => {}
                    }
                }
                Token::EndTag(tag) => page.end(&String::from_utf8_lossy(&tag.name)),
                Token::String(text) => page.characters(&String::from_utf8_lossy(&text)),
                _ => {}
            }
            if page.open.len() > limits::NESTING {
                return Err(Error::in_file(path.display(), limits::nesting_message()));
            }
        }
        Ok(page)
    }

    fn is_in(&self, names: &str) -> bool {
        self.open.iter().any(|open| is_among(names, open))
    }

    fn start(&mut self, name: &str, tag: &StartTag<()>) {
        if name == "meta" || name == "time" {
            self.describe(tag);
        }
        let is_open = !tag.self_closing && !is_among(UNCLOSED, name);
        if is_open && self.aside.is_none() && self.is_aside(name, tag) {
            self.aside = Some(self.open.len());
            self.open.push(name.to_owned());
        } else if is_open
            && (is_among(CONTAINERS, name)
                || is_among("script title ruby", name)
                || self.aside.is_some_and(|at| self.open[at] == name))
        {
            self.open.push(name.to_owned());
        }
        if name == "br" && self.aside.is_none() {
            self.text.truncate(self.text.trim_end_matches(' ').len());
            self.text.push('\n');
        }
        self.end_block(name);
    }

    fn is_aside(&self, name: &str, tag: &StartTag<()>) -> bool {
        let labels =
            ["role", "epub:type", "class"].map(|name| value(tag, name).unwrap_or_default());
        // A class such as "banner" or "search" means whatever the site wants.
        let is_listed =
            |labels: &str, known: &str| labels.split(' ').any(|label| is_among(known, label));
        is_among(ASIDES, name)
            || (is_among("header footer", name) && !self.is_in("article main section blockquote"))
            || value(tag, "hidden").is_some()
            || value(tag, "style")
                .is_some_and(|style| style.replace(' ', "").contains("display:none"))
            || labels[..2]
                .iter()
                .any(|labels| is_listed(labels, ASIDE_ROLES))
            || is_listed(&labels[2], "pagenum pg-boilerplate")
    }

    fn end(&mut self, name: &str) {
        if let Some(at) = self.open.iter().rposition(|open| open == name) {
            self.open.truncate(at);
            self.aside.take_if(|aside| *aside >= at);
        }
        self.end_block(name);
    }

    fn end_block(&mut self, name: &str) {
        if self.aside.is_none() && (is_among(BLOCKS, name) || is_among(CONTAINERS, name)) {
            self.text.truncate(self.text.trim_end().len());
            self.text.push_str("\n\n");
        }
    }

    fn characters(&mut self, text: &str) {
        match self.open.last().map(String::as_str) {
            Some("title") if self.open.len() == 1 => self.offer("title", text),
            Some("script") => self.describe_linked_data(text),
            _ if self.aside.is_some() => {}
            _ if self.is_in("pre") => self.text.push_str(text),
            _ => {
                for c in text.chars() {
                    if !c.is_ascii_whitespace() {
                        self.text.push(c);
                    } else if !self.text.ends_with([' ', '\n']) {
                        self.text.push(' ');
                    }
                }
            }
        }
    }

    /// The first value of each name stands.
    fn offer(&mut self, name: &str, value: &str) {
        if self.facts.get(&None, &[name]).is_none() {
            self.facts.add(name, value);
        }
    }

    fn describe(&mut self, tag: &StartTag<()>) {
        let Some(name) = ["name", "property", "itemprop"]
            .iter()
            .find_map(|name| value(tag, name))
        else {
            return;
        };
        let name = name.to_lowercase();
        let content = value(tag, "content")
            .or(value(tag, "datetime"))
            .unwrap_or_default();
        match name.rsplit([':', '.']).next().unwrap_or_default() {
            "author" | "creator" | "citation_author" => self.facts.add("author", &content),
            "url" if name == "og:url" => self.offer("url", &content),
            name if is_among(DATES, name) => self.offer("date", &content),
            _ => {}
        }
    }

    /// News sites date their articles in JSON-LD.
    fn describe_linked_data(&mut self, script: &str) {
        let Some(Ok(data)) = script
            .contains("\"datePublished\"")
            .then(|| serde_json::from_str::<serde_json::Value>(script))
        else {
            return;
        };
        let items = data
            .get("@graph")
            .unwrap_or(&data)
            .as_array()
            .map_or(std::slice::from_ref(&data), Vec::as_slice);
        if let Some(date) = items
            .iter()
            .find_map(|item| item.get("datePublished")?.as_str())
        {
            self.offer("date", date);
        }
    }
}

fn value(tag: &StartTag<()>, name: &str) -> Option<String> {
    Some(String::from_utf8_lossy(tag.attributes.get(name.as_bytes())?).into_owned())
}

/// The encoding in `<meta charset>`, or in the content type that older pages give.
fn meta_encoding(start: &[u8]) -> TextEncoding {
    Tokenizer::new(start).find_map(|token| match token {
        Ok(Token::StartTag(tag)) if tag.name.as_slice() == b"meta" => {
            let in_content = || {
                Some(
                    value(&tag, "content")?
                        .to_lowercase()
                        .split_once("charset=")?
                        .1
                        .to_owned(),
                )
            };
            legacy_encoding(
                value(&tag, "charset")
                    .or_else(in_content)?
                    .trim_matches(['"', '\'', ';', ' ']),
            )
        }
        _ => None,
    })
}
