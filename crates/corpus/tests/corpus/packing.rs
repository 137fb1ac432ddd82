//! Invented archives and documents, built in memory.

use std::io::{Cursor, Write};

pub fn zip(files: &[(&str, impl AsRef<[u8]>)]) -> Vec<u8> {
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, content) in files {
        archive
            .start_file(*name, zip::write::SimpleFileOptions::default())
            .unwrap();
        archive.write_all(content.as_ref()).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

pub fn tar(files: &[(&str, impl AsRef<[u8]>)]) -> Vec<u8> {
    let mut archive = tar::Builder::new(Vec::new());
    for (name, content) in files {
        let mut header = tar::Header::new_gnu();
        header.set_size(content.as_ref().len() as u64);
        archive
            .append_data(&mut header, name, content.as_ref())
            .unwrap();
    }
    archive.into_inner().unwrap()
}

pub fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut packer = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    packer.write_all(bytes).unwrap();
    packer.finish().unwrap()
}

pub fn docx(body: &str) -> Vec<u8> {
    let core = "<cp:coreProperties><dc:title>Mice</dc:title><dc:creator>A. Writer</dc:creator>\
        <dcterms:created>2021-01-01</dcterms:created></cp:coreProperties>";
    let document = format!("<w:document><w:body>{body}</w:body></w:document>");
    zip(&[
        ("docProps/core.xml", core),
        ("word/document.xml", &document),
    ])
}

pub const OPF: &str = r#"<package><metadata><dc:title>Mice</dc:title><dc:creator>A</dc:creator><dc:creator>B</dc:creator>
    <dc:date>2015-05-05</dc:date></metadata><manifest>
    <item id="n" href="nav.xhtml" media-type="application/xhtml+xml" properties="nav"/>
    <item id="a" href="text/one%20a.xhtml" media-type="application/xhtml+xml"/>
    <item id="b" href="../b.xhtml" media-type="application/xhtml+xml"/></manifest>
    <spine><itemref idref="n"/><itemref idref="b"/><itemref idref="a"/></spine></package>"#;

pub fn epub(package: &str) -> Vec<u8> {
    zip(&[
        (
            "META-INF/container.xml",
            r#"<container><rootfile full-path="OPS/book.opf"/></container>"#,
        ),
        ("OPS/book.opf", package),
        (
            "OPS/nav.xhtml",
            "<html><body><p>The mouse in the contents.</p></body></html>",
        ),
        (
            "OPS/text/one a.xhtml",
            "<html><head><title/></head><body><p>The last mouse left.</p></body></html>",
        ),
        (
            "b.xhtml",
            "<html><body><p>The first <span epub:type='pagebreak'>7</span>mouse came.</p></body></html>",
        ),
    ])
}

/// A page with these operators, and a form `/X` with those. It has no table of its objects.
pub fn pdf(page: &str, form: &str) -> String {
    let resources = "/Resources<</Font<</F<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>>>/XObject<</X 5 0 R>>>>";
    format!(
        "%PDF-1.4\n1 0 obj<</Type/Catalog/Pages 2 0 R>>endobj\n2 0 obj<</Type/Pages/Kids[3 0 R]/Count 1>>endobj\n\
         3 0 obj<</Type/Page/Parent 2 0 R/MediaBox[0 0 600 800]/Contents 4 0 R{resources}>>endobj\n\
         4 0 obj<</Length {}>>stream\n{page}\nendstream endobj\n\
         5 0 obj<</Subtype/Form/BBox[0 0 600 800]{resources}/Length {}>>stream\n{form}\nendstream endobj\n\
         trailer<</Root 1 0 R>>\n%%EOF",
        page.len(),
        form.len()
    )
}
