//! The words of a passage that are not function words or numbers.

use sensedrift_corpus::{ByteSpan, FunctionWords, Sample, word_spans};

/// Finds the words that carry content, by the language of each passage's period.
pub(crate) struct ContentWords<'a> {
    sample: &'a Sample,
    function_words: Vec<FunctionWords>,
}

impl<'a> ContentWords<'a> {
    pub fn new(sample: &'a Sample) -> Self {
        let function_words = sample
            .periods
            .iter()
            .map(|period| FunctionWords::of(period.language.as_deref()));
        Self {
            sample,
            function_words: function_words.collect(),
        }
    }

    /// Those of a passage that lie nearest to `centre` and outside it, at most `most`.
    pub fn around(&self, passage: usize, centre: ByteSpan, most: usize) -> Vec<ByteSpan> {
        let function_words = &self.function_words[self.sample.period_of_passage(passage)];
        let passage = &self.sample.passages[passage];
        let gap = |span: &ByteSpan| span.start.abs_diff(centre.start);
        let is_content = |span: &ByteSpan| {
            let word = &passage.text[span.range()];
            word.len() > 2 && !word.contains(char::is_numeric) && !function_words.contains(word)
        };
        let mut spans: Vec<_> = word_spans(&passage.text)
            .filter(|span| span.end <= centre.start || span.start >= centre.end)
            .collect();
        spans.sort_by_key(gap);
        spans.into_iter().filter(is_content).take(most).collect()
    }
}
