//! TEI: the running text of `<text>`, described by `<teiHeader>`.

mod header;
mod text;

use super::sink::Sink;
use super::xml::{Node, Step, Xml, attribute};
use crate::error::Result;
use crate::location::Location;
use crate::options::ReadOptions;
use header::Header;
use text::Text;

pub(super) fn read(path: &Location, options: &ReadOptions, sink: &mut dyn Sink) -> Result<()> {
    let mut xml = Xml::open(path, options)?;
    let (mut header, mut text) = (Header::default(), Text::new(sink));
    // How many texts there have been, and the depth of the one that is open.
    let (mut texts, mut depth) = (0, None);
    while let Some(Step { node, open, line }) = xml.step()? {
        let in_choice = || {
            open.last()
                .is_some_and(|name| name == "choice" || name == "subst")
        };
        match (node, depth) {
            (Node::Start(name, tag), Some(_)) => text.start(name, &tag, open)?,
            (Node::Text(characters), Some(_)) if !in_choice() => text.characters(&characters)?,
            (Node::End(name), Some(_)) => {
                text.end(name, open.len())?;
                if depth.take_if(|depth| *depth == open.len()).is_some() {
                    text.flush()?;
                }
            }
            (Node::Start("TEI" | "TEI.2", tag), None) => {
                header = Header::default();
                header.name = attribute(&tag, &["id"]).filter(|_| !open.is_empty());
            }
            (Node::Start(name, tag), None) if open.iter().any(|name| name == "teiHeader") => {
                header.start(name, &tag, open, options);
            }
            (Node::Start("text", tag), None) => {
                (texts, depth) = (texts + 1, Some(open.len()));
                let mut heading = std::mem::take(&mut header).into_heading(&tag, options);
                heading.line = (open.len() > 1 || texts > 1).then_some(line);
                let is_only_text = open == ["TEI"];
                if !text.sink().begin(heading)? && is_only_text {
                    return Ok(());
                }
            }
            (Node::Text(characters), None) => header.characters(&characters),
            (Node::End(_), None) => header.end(open.len()),
            _ => {}
        }
        xml.report(text.sink());
    }
    if texts == 0 {
        text.sink().skip_file(
            "XML files with no <text> element",
            path.display().to_string(),
        );
    }
    Ok(())
}
