//! The formats in which a file is one text.

use sensedrift_corpus::Sample;

use crate::packing::*;
use crate::support::*;

fn read_file(name: &str, content: impl AsRef<[u8]>, options: &str) -> Sample {
    let folder = Folder::with(&[]);
    folder.write(name, content);
    folder.read(format!("{name} --words mouse --lang en --lemmas stemmer {options}").trim())
}

fn fields(sample: &Sample) -> Vec<(&str, &str)> {
    sample.documents[0].fields.iter().collect()
}

pub const WORD: &str = "<w:p><w:r><w:t>The mo</w:t></w:r><w:del><w:r><w:delText>o</w:delText><w:tab/></w:r></w:del>\
    <w:ins><w:r><w:t>use</w:t><w:tab/></w:r></w:ins><w:r><w:instrText>PAGE mouse</w:instrText></w:r>\
    <w:r><w:rPr><w:vanish/></w:rPr><w:t>mouse </w:t></w:r><w:r><mc:AlternateContent><mc:Choice><w:p><w:r><w:t>A boxed mouse</w:t></w:r></w:p>\
    </mc:Choice><mc:Fallback><w:p><w:r><w:t>A boxed mouse</w:t></w:r></w:p></mc:Fallback></mc:AlternateContent></w:r>\
    <w:r><w:t>ran &amp; hid.</w:t></w:r></w:p>";

#[test]
fn a_word_file_gives_the_text_that_it_shows() {
    let sample = read_file("t.docx", docx(WORD), "");
    assert_eq!(
        uses(&sample),
        ["t: A boxed [mouse]", "t: The [mouse] ran & hid."]
    );
    assert_eq!(
        (sample.words[0].counts[0], &sample.documents[0].date),
        (2, &None)
    );
    assert_eq!(
        fields(&sample),
        [("title", "Mice"), ("author", "A. Writer")]
    );
    let long = read_file("t.docx", docx(&WORD.repeat(5000)), "");
    assert_eq!(long.words[0].counts, [10_000]);
}

pub const HTML: &str = "<!DOCTYPE html><title>A mouse</title><meta property=article:published_time content=1999-03-25T10:00:00Z>\
    <script>if (a<b) mouse('</p>')</script><body><header>The mouse site</header><nav><ul><li>mouse</ul></nav>\
    <div><h1>One mouse</h1><p>The <b>mo</b>use\n ate&nbsp;caf&eacute;<br>crumbs.<!-- mouse --><p>Its <span hidden><span>x</span> mouse </span>mouse\
    <table><tr><td>left<td>mouse</table></div><footer>mouse</footer>";

#[test]
fn a_web_page_gives_its_running_text_and_date() {
    let sample = read_file("t.html", HTML, "--every 1");
    let expected = [
        "1999: Its [mouse]",
        "1999: One [mouse]",
        "1999: The [mouse] ate café crumbs.",
        "1999: [mouse]",
    ];
    assert_eq!(
        (uses(&sample), sample.words[0].counts[0]),
        (expected.map(String::from).into(), 4)
    );
    assert_eq!(fields(&sample), [("title", "A mouse")]);
    let old = [
        &b"<meta http-equiv=Content-Type content='text/html; charset=ISO-8859-1'>"[..],
        &b"<p><font>A caf\xE9 mouse.".repeat(500),
    ]
    .concat();
    assert_eq!(uses(&read_file("t.htm", old, "")), ["t: A café [mouse]."]);
}

#[test]
fn an_epub_is_read_in_the_order_of_its_spine() {
    let sample = read_file("t.epub", epub(OPF), "--neighbours");
    assert_eq!(
        uses(&sample),
        [
            "t: The first [mouse] came. The last mouse left.",
            "t: The first mouse came. The last [mouse] left."
        ]
    );
    assert_eq!(
        fields(&sample),
        [
            ("title", "Mice"),
            ("author", "A; B"),
            ("issued", "2015-05-05")
        ]
    );
    assert_eq!(sample.documents[0].date, None);
}

#[test]
fn a_pdf_is_read_across_columns_and_pages_without_its_running_head() {
    let sample = read_file(
        "t.pdf",
        std::fs::read(fixtures().join("mice.pdf")).unwrap(),
        "",
    );
    assert_eq!(
        uses(&sample),
        [
            "t: It was late when the first grey [mouse] came to the café by the river.",
            "t: Then a second [mouse] followed it in, and sat down by the stove."
        ]
    );
    assert_eq!(
        fields(&sample),
        [("title", "Of Mice – a Café Tale"), ("author", "A. Writer")]
    );
}

pub const KERNED: &str = "BT /F 12 Tf 3 Tr 72 700 Td [(The)-280(mo)15(use)-280(ran.)] TJ ET";

#[test]
fn a_pdf_may_have_invisible_text_or_none_or_no_end() {
    assert_eq!(
        uses(&read_file("t.pdf", pdf(KERNED, ""), "")),
        ["t: The [mouse] ran."]
    );
    let error = |content: String| Folder::with(&[("t.pdf", &content)]).error("t.pdf --words mouse");
    assert!(error(pdf("0 0 9 9 re f", "")).contains("no text layer"));
    let recursive = pdf(&format!("{KERNED} /X Do"), "/X Do /X Do");
    assert_eq!(
        uses(&read_file("t.pdf", recursive, "")),
        ["t: The [mouse] ran."]
    );
    assert!(
        error(pdf(
            &"/X Do ".repeat(1000),
            &"q 0 0 9 9 re W n Q ".repeat(1000)
        ))
        .contains("without end")
    );
}

pub const ALTO: &str = r#"<alto><Layout><Page><TopMargin><TextBlock><TextLine><String CONTENT="mouse"/></TextLine></TextBlock></TopMargin>
    <PrintSpace><TextBlock><TextLine><String CONTENT="One"/><String CONTENT="mou" SUBS_TYPE="HypPart1" SUBS_CONTENT="mouse"/><HYP CONTENT="-"/></TextLine>
    </TextBlock><TextBlock><TextLine><String CONTENT="se," SUBS_TYPE="HypPart2" SUBS_CONTENT="mouse"/><SP/><String CONTENT="one"/><String CONTENT="r"/><HYP CONTENT="¬"/></TextLine>
    <TextLine><String CONTENT="at"/><String CONTENT="and"/></TextLine></TextBlock><TextBlock><TextLine><String CONTENT="more."/></TextLine></TextBlock>
    </PrintSpace></Page></Layout></alto>"#;

pub const PAGE: &str = r#"<PcGts><Metadata><Created>2021-01-01</Created></Metadata><Page><ReadingOrder><OrderedGroup>
    <RegionRefIndexed index="1" regionRef="a"/><RegionRefIndexed index="0" regionRef="b"/></OrderedGroup></ReadingOrder>
    <TextRegion id="h" custom="structure {type:header;}"><TextEquiv><Unicode>mouse</Unicode></TextEquiv></TextRegion>
    <TextRegion id="a"><TextEquiv><Unicode>and more.</Unicode></TextEquiv></TextRegion>
    <TextRegion id="b"><TextLine><Word><TextEquiv><Unicode>One</Unicode></TextEquiv></Word><Word><TextEquiv><Unicode>mou¬</Unicode></TextEquiv></Word></TextLine>
    <TextLine><TextEquiv index="2"><Unicode>so</Unicode></TextEquiv><TextEquiv index="1"><Unicode>se, one rat</Unicode></TextEquiv></TextLine>
    <TextEquiv><Unicode>One mouse, one rat</Unicode></TextEquiv></TextRegion></Page></PcGts>"#;

#[test]
fn ocr_gives_whole_words_in_reading_order() {
    let flattened = "One mou¬ se, one rat and more.";
    for (name, content) in [("t.xml", ALTO), ("t.xml", PAGE), ("t.txt", flattened)] {
        assert_eq!(
            uses(&read_file(name, content, "")),
            ["t: One [mouse], one rat and more."],
            "{content}"
        );
    }
    let plain = read_file(
        "t.txt",
        "A mouse of pre- and post- war days.\n\nThe mou- se.",
        "",
    );
    assert_eq!(
        uses(&plain),
        [
            "t: A [mouse] of pre- and post- war days.",
            "t: The [mouse]."
        ]
    );
}

pub const BOOK: &str = "The Project Gutenberg eBook of A Mouse\n\nTitle: A Mouse\nAuthor: A. Writer\nRelease date: May 1, 2001 [eBook #1850]\n\n\
    *** START OF THIS PROJECT GUTENBERG EBOOK A VERY LONG\nMOUSE ***\n\nProduced by a mouse\nand another mouse\n\nThe mouse ran.\n\n\
    End of Project Gutenberg's A Mouse\n\n*** END OF THIS PROJECT GUTENBERG EBOOK A MOUSE ***\n\nNo mouse may copy this.\n";

#[test]
fn gutenberg_gives_the_book_alone_and_its_number_is_no_year() {
    let sample = read_file(
        "t.txt",
        BOOK.replace("The mouse ran.\n", &"The mouse ran.\n".repeat(20_000)),
        "",
    );
    assert_eq!(sample.words[0].counts, [20_000]);
    assert_eq!(
        fields(&sample),
        [("title", "A Mouse"), ("author", "A. Writer")]
    );
    assert!(
        Folder::with(&[("1850-0.txt", BOOK)])
            .error("1850-0.txt --every 10")
            .contains("no date")
    );
}

#[test]
fn one_text_in_two_formats_counts_once() {
    let folder = Folder::with(&[
        ("c/a.txt", "A mouse."),
        ("c/a.html", "<p>A mouse."),
        ("c/b.html", "<p>The mouse."),
        ("c/b_files/ad.html", "mouse"),
    ]);
    let sample = folder.read("c --words mouse --lemmas stemmer");
    assert_eq!(
        (sample.words[0].counts[0], skipped(&sample, "files")),
        (2, 2)
    );
}

#[test]
fn an_encoding_named_for_one_file_leaves_the_others_whole() {
    let folder = Folder::with(&[("c/a.txt", &("Plain.\n".repeat(20_000) + "A café mouse."))]);
    folder.write("c/b.txt", b"The caf\xE9 mouse.");
    assert!(folder.error("c --words mouse").contains("b.txt, line 1"));
    let sample = folder.read("c --words mouse --lemmas stemmer --encoding windows-1252");
    assert_eq!(
        uses(&sample),
        ["c: A café [mouse].", "c: The café [mouse]."]
    );
}

#[test]
fn the_limits_hold_in_every_format() {
    let deep = "<div>".repeat(1000);
    let cases = [
        ("t.html", deep.clone().into_bytes()),
        ("t.docx", docx(&deep)),
        ("t.epub", epub(&deep)),
        ("t.xml", format!("<alto>{deep}").into_bytes()),
        ("t.xml", format!("<PcGts>{deep}").into_bytes()),
        (
            "t.zip",
            (0..9).fold(Vec::new(), |inner, _| zip(&[("a.zip", inner)])),
        ),
    ];
    for (name, content) in cases {
        let folder = Folder::with(&[]);
        folder.write(name, content);
        assert!(
            folder.error(name).contains("deeper than the limit"),
            "{name}"
        );
    }
}
