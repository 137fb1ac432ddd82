//! Word documents (Office Open XML). A file is one document.

use super::sink::{Body, Sink};
use super::xml::{Node, Step, Xml, attribute, properties};
use crate::archive::Archive;
use crate::error::{Error, Result};
use crate::location::Location;
use crate::options::ReadOptions;

/// Tracked deletions, the second copy of a text box, reading aids and formulas.
const ASIDES: [&str; 5] = ["del", "moveFrom", "Fallback", "rt", "oMath"];

pub(super) fn read(path: &Location, options: &ReadOptions, sink: &mut dyn Sink) -> Result<()> {
    let package = Archive::package(path)?;
    let (mut main, mut core) = (
        "word/document.xml".to_owned(),
        "docProps/core.xml".to_owned(),
    );
    if let Some(relationships) = package.find("_rels/.rels") {
        properties(relationships, |_, tag| {
            match attribute(tag, &["Type"])?.rsplit('/').next()? {
                "officeDocument" => main = attribute(tag, &["Target"])?,
                "core-properties" => core = attribute(tag, &["Target"])?,
                _ => {}
            }
            None
        })?;
    }
    let main = package.find(&main);
    let main = main.ok_or_else(|| {
        Error::in_file(path.display(), "this is a zip file, but no Word document")
    })?;
    // Its dates are those of the file, and not of the text.
    let field = |name: &str| match name {
        "title" => Some("title"),
        "creator" => Some("author"),
        _ => None,
    };
    let facts = package
        .find(&core)
        .map(|core| properties(core, |name, _| field(name)));
    if sink.begin(facts.transpose()?.unwrap_or_default().heading(options))? {
        read_body(main, sink)?;
    }
    Ok(())
}

fn read_body(part: &Location, sink: &mut dyn Sink) -> Result<()> {
    let mut xml = Xml::open(part, &ReadOptions::default())?;
    // A text box puts paragraphs within a paragraph.
    let mut paragraphs: Vec<String> = Vec::new();
    let mut is_hidden = false;
    while let Some(Step { node, open, .. }) = xml.step()? {
        if open.iter().any(|name| ASIDES.contains(&&**name)) {
            continue;
        }
        let parent = open.last().map_or("", String::as_str);
        let text = match &node {
            Node::Start("p", _) => {
                paragraphs.push(String::new());
                continue;
            }
            Node::End("p") => {
                sink.push(Body::Wrapped(paragraphs.pop().unwrap_or_default() + "\n\n"))?;
                continue;
            }
            Node::Start("r", _) => {
                is_hidden = false;
                continue;
            }
            Node::Start("vanish", tag)
                if open.iter().rev().nth(1).is_some_and(|name| name == "r") =>
            {
                is_hidden = !matches!(
                    attribute(tag, &["val"]).as_deref(),
                    Some("0" | "false" | "off")
                );
                continue;
            }
            Node::Text(text) if parent == "t" => &**text,
            Node::Start("tab" | "ptab", _) if parent == "r" => " ",
            Node::Start("br" | "cr", _) => "\n",
            Node::Start("noBreakHyphen", _) => "-",
            _ => continue,
        };
        if let Some(paragraph) = paragraphs.last_mut().filter(|_| !is_hidden) {
            paragraph.push_str(text);
        }
    }
    xml.report(sink);
    Ok(())
}
