//! EPUB 2 and 3. A book is one document.

use foldhash::{HashMap, HashSet};

use super::gutenberg::Book;
use super::html::Page;
use super::sink::{Body, Heading, Sink};
use super::xml::{attribute, properties};
use crate::archive::Archive;
use crate::error::{Error, Result, excerpt};
use crate::file_names::folders;
use crate::location::Location;
use crate::options::ReadOptions;

pub(super) fn read(path: &Location, options: &ReadOptions, sink: &mut dyn Sink) -> Result<()> {
    let package = Archive::package(path)?;
    let part = |name: &str| {
        let missing = || {
            Error::in_file(
                path.display(),
                format!("this EPUB lacks its part {}", excerpt(name)),
            )
        };
        package.find(name).ok_or_else(missing)
    };
    let mut root = None;
    properties(part("META-INF/container.xml")?, |_, tag| {
        root = root.take().or(attribute(tag, &["full-path"]));
        None
    })?;
    let root = unescape_path(&root.unwrap_or_default());
    // The pages by their ids, and the ids in reading order.
    let (mut pages, mut spine) = (HashMap::default(), Vec::new());
    let mut serial = None;
    let facts = properties(part(&root)?, |name, tag| {
        let get = |name| attribute(tag, &[name]).unwrap_or_default();
        match name {
            "item"
                if get("media-type").contains("html")
                    && !get("properties").split(' ').any(|kind| kind == "nav") =>
            {
                pages.insert(
                    get("id"),
                    format!("{}{}", folders(&root), unescape_path(&get("href"))),
                );
            }
            "itemref" if get("linear") != "no" => spine.push(get("idref")),
            "title" => return Some("title"),
            "creator" => return Some("author"),
            "source" => return Some("source"),
            "date" if get("event") == "original-publication" => return Some("date"),
            // By the specification, the date of the e-book and not of the work.
            "date" if ["", "publication"].contains(&&*get("event")) => return Some("issued"),
            _ => {}
        }
        None
    })?;
    let mut locked = HashSet::default();
    if let Some(encryption) = package.find("META-INF/encryption.xml") {
        properties(encryption, |_, tag| {
            locked.extend(attribute(tag, &["URI"]).map(|name| unescape_path(&name)));
            None
        })?;
    }
    if let Some((_, rest)) = facts
        .get(&None, &["source"])
        .as_deref()
        .and_then(|source| source.split_once("gutenberg.org/"))
    {
        serial = rest.split('/').find_map(|part| part.parse().ok());
    }
    if !sink.begin(Heading {
        serial,
        ..facts.heading(options)
    })? {
        return Ok(());
    }
    let mut book: Option<Book> = None;
    for name in spine.iter().filter_map(|id| pages.remove(id)) {
        if locked.contains(&name) {
            return Err(Error::in_file(
                path.display(),
                "this EPUB is encrypted (DRM), so its text cannot be read",
            ));
        }
        let text = Page::read(part(&name)?, None)?.text;
        book = book.or_else(|| Book::recognise(&text, &mut Heading::default(), sink));
        let own = book.as_mut().map(|book| book.own_text(&text));
        sink.push(Body::Wrapped(own.unwrap_or(text) + "\n\n"))?;
    }
    Ok(())
}

/// The path in a relative URL.
fn unescape_path(url: &str) -> String {
    let path = url.split('#').next().unwrap_or_default();
    percent_encoding::percent_decode_str(path)
        .decode_utf8_lossy()
        .into_owned()
}
