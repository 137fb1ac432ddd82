//! Running text from the lines and blocks of a printed page.

use super::sink::Body;
use crate::text::paragraphs::ends_sentence;

#[derive(Default)]
pub(super) struct Prose {
    text: String,
    is_new_block: bool,
}

impl Prose {
    pub fn line(&mut self, line: &str) {
        let line = line.trim();
        if line.is_empty() {
            return;
        }
        // A sentence may go on in the next column.
        let goes_on = || line.starts_with(char::is_lowercase) && !ends_sentence(&self.text);
        if std::mem::take(&mut self.is_new_block) && !goes_on() {
            self.text.push('\n');
        }
        self.text.extend([line, "\n"]);
    }

    pub fn end_block(&mut self) {
        self.is_new_block = true;
    }

    pub fn into_body(self) -> Body {
        Body::Wrapped(self.text)
    }
}
