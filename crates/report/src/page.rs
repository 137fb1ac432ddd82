//! Puts data, scripts and styles into one HTML file.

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
const MODULES: [&str; 17] = [
    include_str!("web/dom.js"),
    include_str!("web/format.js"),
    include_str!("web/colours.js"),
    include_str!("web/save.js"),
    include_str!("web/table.js"),
    include_str!("web/figure.js"),
    include_str!("web/pointing.js"),
    include_str!("web/data.js"),
    include_str!("web/score-figures.js"),
    include_str!("web/ranking.js"),
    include_str!("web/overview.js"),
    include_str!("web/uses.js"),
    include_str!("web/word-figures.js"),
    include_str!("web/word.js"),
    include_str!("web/checks.js"),
    include_str!("web/heat-maps.js"),
    include_str!("web/main.js"),
];

/// To four decimals: more would only swell the page.
pub(crate) fn short(value: f64) -> f64 {
    (value * 1e4).round() / 1e4
}

/// JSON that is safe inside a script element: without `<`, no text can end it or open a comment.
pub(crate) fn json(value: &impl Serialize) -> String {
    let json = serde_json::to_string(value).expect("the keys of a page's maps are strings");
    json.replace('<', "\\u003c")
}

/// `elements` are element ids with their [`json`].
pub(crate) fn assemble(elements: &[(String, String)]) -> String {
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
    for (id, json) in elements {
        html.extend([
            r#"<script type="application/json" id=""#,
            id,
            r#"">"#,
            json,
            "</script>\n",
        ]);
    }
    for library in LIBRARIES {
        html.extend(["<script>", library, "</script>\n"]);
    }
    html.push_str("<script type=\"module\">\n");
    html.extend(MODULES.into_iter().flat_map(without_imports));
    html + "</script>\n</body>\n</html>\n"
}

fn without_imports(module: &str) -> impl Iterator<Item = &str> {
    let mut in_import = false;
    module.split_inclusive('\n').filter(move |line| {
        let is_import = in_import || line.starts_with("import ");
        in_import = is_import && !line.trim_end().ends_with(';');
        !is_import
    })
}
