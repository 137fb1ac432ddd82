//! The text layer of a PDF. A file is one document.

mod glyphs;
mod layout;

use std::io::{self, Read};
use std::sync::mpsc::{self, RecvTimeoutError, SyncSender};
use std::time::Duration;

use flate2::bufread::ZlibDecoder;
use hayro_interpret::InterpreterCache;
use hayro_interpret::hayro_syntax::{LoadPdfError, Pdf};

use super::facts::Facts;
use super::sink::Sink;
use crate::error::{Error, Result};
use crate::guard::without_panic;
use crate::limits;
use crate::location::Location;
use crate::options::ReadOptions;
use glyphs::Page;

/// A page takes milliseconds, so one that takes this long has sent the library into a loop.
const PATIENCE: Duration = Duration::from_secs(120);
/// Enough for the deepest nesting that the library follows.
const STACK_BYTES: usize = 64 << 20;

enum Report {
    Opened(Facts),
    Page(Page),
    Failed(String),
}

pub(super) fn read(path: &Location, options: &ReadOptions, sink: &mut dyn Sink) -> Result<()> {
    let mut bytes = Vec::new();
    path.open()?
        .take(limits::PDF_BYTES + 1)
        .read_to_end(&mut bytes)
        .map_err(|cause| path.failed(cause))?;
    let failed = |cause: &str| {
        Error::in_file(
            path.display(),
            format!("this cannot be read as PDF: {cause}"),
        )
    };
    if bytes.len() as u64 > limits::PDF_BYTES {
        return Err(failed("it is larger than the limit of 1 GiB"));
    }
    // On a thread of its own, which can be left behind. It ends once nobody listens.
    let (sender, reports) = mpsc::sync_channel(0);
    let work = move || {
        let outcome = without_panic(|| interpret(bytes, &sender));
        if let Err(cause) =
            outcome.unwrap_or(Err("it is damaged, or a page draws without end".into()))
        {
            let _ = sender.send(Report::Failed(cause));
        }
    };
    std::thread::Builder::new()
        .stack_size(STACK_BYTES)
        .spawn(work)
        .map_err(|cause| path.failed(cause))?;
    let mut pages = Vec::new();
    loop {
        match reports.recv_timeout(PATIENCE) {
            Ok(Report::Opened(facts)) => {
                if !sink.begin(facts.heading(options))? {
                    return Ok(());
                }
            }
            Ok(Report::Page(page)) => pages.push(page),
            Ok(Report::Failed(cause)) => return Err(failed(&cause)),
            Err(RecvTimeoutError::Timeout) => {
                return Err(failed("a page takes more than two minutes"));
            }
            Err(RecvTimeoutError::Disconnected) => break,
        }
    }
    for (page, number) in pages.iter_mut().zip(1..) {
        let reason = match page.unknown {
            0 if page.lines.is_empty() => "PDF pages with no text layer (a scan needs OCR)",
            0 => continue,
            unknown if 10 * unknown < page.glyphs => {
                "PDF pages where a few signs stand for no letter, and were left out"
            }
            _ => {
                page.lines.clear();
                "PDF pages whose fonts do not say which letters they draw (OCR would)"
            }
        };
        sink.skip(reason, format!("{}, page {number}", path.display()));
    }
    sink.push(layout::prose(&pages).into_body())
}

fn interpret(bytes: Vec<u8>, reports: &SyncSender<Report>) -> Result<(), String> {
    check_streams(&bytes)?;
    let pdf = Pdf::new(bytes).map_err(|cause| match cause {
        LoadPdfError::Decryption(_) => "it needs a password",
        LoadPdfError::Invalid => "it is damaged, or no PDF",
    })?;
    // Its dates are those of the file, and not of the text.
    let mut facts = Facts::default();
    for (name, value) in [
        ("title", &pdf.metadata().title),
        ("author", &pdf.metadata().author),
    ] {
        facts.add(name, &text_string(value.as_deref().unwrap_or_default()));
    }
    let cache = InterpreterCache::new();
    let pages = pdf
        .pages()
        .iter()
        .map(|page| Report::Page(Page::draw(page, &cache)));
    let _ = [Report::Opened(facts)]
        .into_iter()
        .chain(pages)
        .try_for_each(|report| reports.send(report).map_err(drop));
    Ok(())
}

/// The library inflates streams without any bound. It leaves images alone.
fn check_streams(bytes: &[u8]) -> Result<(), String> {
    let mut left = limits::decompressed_bytes(bytes.len() as u64);
    for at in memchr::memmem::find_iter(bytes, b"stream") {
        let dictionary = &bytes[at.saturating_sub(1000)..at];
        let dictionary = &dictionary[memchr::memmem::rfind(dictionary, b" obj").unwrap_or(0)..];
        if dictionary.ends_with(b"end") || memchr::memmem::find(dictionary, b"/Image").is_some() {
            continue;
        }
        let mut stream = ZlibDecoder::new(bytes[at + b"stream".len()..].trim_ascii_start());
        // What is not in zlib's format fails at once, and counts for nothing.
        let _ = io::copy(&mut (&mut stream).take(left + 1), &mut io::sink());
        left = left
            .checked_sub(stream.total_out())
            .ok_or(limits::decompressed_message())?;
    }
    Ok(())
}

/// UTF-16 or UTF-8 after a byte-order mark, and otherwise PDFDocEncoding.
fn text_string(bytes: &[u8]) -> String {
    /// The codes from 0x80, where it is not Latin-1.
    const HIGH: &str = "•†‡…—–ƒ⁄‹›−‰„“”‘’‚™ﬁﬂŁŒŠŸŽıłœšž €";
    if encoding_rs::Encoding::for_bom(bytes).is_some() {
        return encoding_rs::UTF_8.decode(bytes).0.into_owned();
    }
    let high = |byte: u8| HIGH.chars().nth(byte.checked_sub(0x80)?.into());
    bytes
        .iter()
        .map(|&byte| high(byte).unwrap_or(byte.into()))
        .collect()
}
