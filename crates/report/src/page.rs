//! Puts data, scripts and styles into one HTML file.

use std::io::Write;

use base64::prelude::{BASE64_STANDARD, Engine};
use flate2::Compression;
use flate2::write::ZlibEncoder;
use serde::Serialize;

/// Nothing may be fetched or sent.
const POLICY: &str = "default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'; \
                      img-src data:; base-uri 'none'; form-action 'none'";

const STYLE: &str = include_str!("web/report.css");
const LICENCES: &str = include_str!("vendor/LICENSES.txt");
const LIBRARIES: [&str; 2] = [
    include_str!("vendor/d3.min.js"),
    include_str!("vendor/plot.umd.min.js"),
];

/// Each module comes after those that it imports. They share one scope in the page, so no two may
/// use the same name at their top level.
const MODULES: &[&str] = &[
    include_str!("web/dom.js"),
    include_str!("web/format.js"),
    include_str!("web/colours.js"),
    include_str!("web/address.js"),
    include_str!("web/search.js"),
    include_str!("web/blocks.js"),
    include_str!("web/data.js"),
    include_str!("web/save.js"),
    include_str!("web/table.js"),
    include_str!("web/figure.js"),
    include_str!("web/pointing.js"),
    include_str!("web/time-axis.js"),
    include_str!("web/periods.js"),
    include_str!("web/score-figures.js"),
    include_str!("web/glyphs.js"),
    include_str!("web/columns.js"),
    include_str!("web/absence.js"),
    include_str!("web/word-table.js"),
    include_str!("web/ranking.js"),
    include_str!("web/quotation.js"),
    include_str!("web/drafts.js"),
    include_str!("web/senses-file.js"),
    include_str!("web/time-line.js"),
    include_str!("web/inventory.js"),
    include_str!("web/overview.js"),
    include_str!("web/concordance.js"),
    include_str!("web/share-figures.js"),
    include_str!("web/shares.js"),
    include_str!("web/sense-cards.js"),
    include_str!("web/map.js"),
    include_str!("web/company.js"),
    include_str!("web/occurrences.js"),
    include_str!("web/word.js"),
    include_str!("web/editor.js"),
    include_str!("web/checks.js"),
    include_str!("web/heat-maps.js"),
    include_str!("web/main.js"),
];

/// A block this small stays plain JSON, which other programs can search.
const PLAIN_BYTES: usize = 64_000;

/// To four decimals: more would only swell the page.
pub(crate) fn short(value: f64) -> f64 {
    (value * 1e4).round() / 1e4
}

pub(crate) fn json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("the keys of a page's maps are strings")
}

/// An element with JSON in it. Without `<`, no text can end it or open a comment.
pub(crate) fn plain(id: &str, json: &str) -> String {
    let safe = json.replace('<', "\\u003c");
    format!("<script type=\"application/json\" id=\"{id}\">{safe}</script>\n")
}

/// An element with JSON that is read on demand, and so may be packed.
pub(crate) fn block(id: &str, json: &str) -> String {
    match json.len() {
        ..=PLAIN_BYTES => plain(id, json),
        _ => packed(id, json),
    }
}

/// An element with JSON that is deflated and in Base64.
pub(crate) fn packed(id: &str, json: &str) -> String {
    let mut deflating = ZlibEncoder::new(Vec::new(), Compression::default());
    let deflated = (deflating.write_all(json.as_bytes()))
        .and_then(|()| deflating.finish())
        .expect("memory takes every write");
    let text = BASE64_STANDARD.encode(deflated);
    format!("<script type=\"application/zlib\" id=\"{id}\">{text}</script>\n")
}

/// The scripts need the `first` elements at once, and start while the `blocks` still load.
pub(crate) fn assemble(first: &[String], blocks: &[String]) -> String {
    let mut html = format!(
        r#"<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="{POLICY}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>sensedrift</title>
<link rel="icon" href="data:,">
<style>{STYLE}</style>
</head>
<body>
<main><p>This report is loading. If it does not appear, save the file and open it in a web browser
with JavaScript turned on.</p></main>
<script type="text/plain" id="licences">{LICENCES}</script>
"#
    );
    html.extend(first.iter().map(String::as_str));
    for library in LIBRARIES {
        html.extend(["<script>", library, "</script>\n"]);
    }
    html.push_str("<script type=\"module\" async>\n");
    html.extend(MODULES.iter().copied().flat_map(without_imports));
    html.push_str("</script>\n");
    html.extend(blocks.iter().map(String::as_str));
    html + "</body>\n</html>\n"
}

fn without_imports(module: &str) -> impl Iterator<Item = &str> {
    let mut in_import = false;
    module.split_inclusive('\n').filter(move |line| {
        let is_import = in_import || line.starts_with("import ");
        in_import = is_import && !line.trim_end().ends_with(';');
        !is_import
    })
}
