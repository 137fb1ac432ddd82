//! PAGE XML, as Transkribus, eScriptorium and OCR-D write it. A file is one document.

use foldhash::HashMap;
use quick_xml::events::BytesStart;

use super::prose::Prose;
use super::sink::{Heading, Sink};
use super::xml::{Node, Step, Xml, attribute};
use crate::error::Result;
use crate::location::Location;
use crate::options::ReadOptions;

/// Regions that would break into the author's sentences.
const FURNITURE: [&str; 8] = [
    "header",
    "footer",
    "page-number",
    "catch-word",
    "signature-mark",
    "marginalia",
    "footnote",
    "footnote-continued",
];
/// Each level may repeat the text of those below it.
const LEVELS: [&str; 3] = ["TextRegion", "TextLine", "Word"];

/// An open region, line or word.
#[derive(Default)]
struct Part {
    id: String,
    is_furniture: bool,
    /// Of its readings, the one with the lowest index.
    reading: Option<(i64, String)>,
    /// The text of its lines or words.
    inner: String,
}

pub(super) fn read(path: &Location, options: &ReadOptions, sink: &mut dyn Sink) -> Result<()> {
    if !sink.begin(Heading::default())? {
        return Ok(());
    }
    let mut xml = Xml::open(path, options)?;
    let (mut parts, mut regions): (Vec<Part>, Vec<(String, String)>) = Default::default();
    // Each region's indices in the nested groups of the reading order, and those of the open groups.
    let (mut order, mut indices): (HashMap<String, Vec<i64>>, Vec<i64>) = Default::default();
    let (mut reading, mut seen) = ((0, String::new()), 0);
    while let Some(Step { node, open, .. }) = xml.step()? {
        let in_order = open.iter().any(|name| name == "ReadingOrder");
        let parent = open.last().map_or("", String::as_str);
        let index = |tag: &BytesStart| {
            attribute(tag, &["index"]).and_then(|index| index.trim().parse().ok())
        };
        match node {
            Node::Start(_, tag) if in_order => {
                seen += 1;
                indices.push(index(&tag).unwrap_or(seen));
                order.extend(attribute(&tag, &["regionRef"]).map(|id| (id, indices.clone())));
            }
            Node::End(_) if in_order => drop(indices.pop()),
            Node::Start(name, tag) if LEVELS.contains(&name) => parts.push(Part {
                id: attribute(&tag, &["id"]).unwrap_or_default(),
                is_furniture: is_furniture(&tag),
                ..Part::default()
            }),
            Node::Start("TextEquiv", tag) => {
                reading = (index(&tag).unwrap_or(i64::MAX), String::new())
            }
            Node::Text(text) if parent == "Unicode" => reading.1.push_str(&text),
            Node::End("TextEquiv") if LEVELS.contains(&parent) && !reading.1.trim().is_empty() => {
                let is_better =
                    |part: &&mut Part| part.reading.as_ref().is_none_or(|best| reading.0 < best.0);
                if let Some(part) = parts.last_mut().filter(is_better) {
                    part.reading = Some(std::mem::take(&mut reading));
                }
            }
            Node::End(name) if LEVELS.contains(&name) => {
                let Part {
                    id,
                    is_furniture,
                    reading,
                    inner,
                } = parts.pop().unwrap_or_default();
                let own = reading
                    .map(|(_, text)| text)
                    .filter(|_| name != "TextRegion" || inner.trim().is_empty());
                let text = own.unwrap_or(inner);
                match (name, parts.last_mut()) {
                    _ if is_furniture => {}
                    ("TextLine", Some(region)) => region.inner.extend([&*text, "\n"]),
                    ("Word", Some(line)) => line.inner.extend([&*text, " "]),
                    (_, Some(outer)) => outer.inner.extend([&*text, "\n\n"]),
                    (_, None) => regions.push((id, text)),
                }
            }
            _ => {}
        }
    }
    regions.sort_by_key(|(id, _)| (!order.contains_key(id), order.get(id)));
    let mut prose = Prose::default();
    for line in regions
        .iter()
        .flat_map(|(_, text)| text.lines().chain([""]))
    {
        if line.trim().is_empty() {
            prose.end_block()
        } else {
            prose.line(line)
        }
    }
    xml.report(sink);
    sink.push(prose.into_body())
}

/// Transkribus writes the type as `custom="structure {type:header;}"`.
fn is_furniture(tag: &BytesStart) -> bool {
    let custom = attribute(tag, &["custom"]).unwrap_or_default();
    let structure = custom
        .split_once("structure {type:")
        .and_then(|(_, rest)| rest.split([';', '}']).next());
    let kind = attribute(tag, &["type"]);
    kind.as_deref()
        .into_iter()
        .chain(structure)
        .any(|kind| FURNITURE.contains(&kind))
}
