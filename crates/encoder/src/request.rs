//! What a caller asks of the encoder, and what it gets.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

/// A range of UTF-8 bytes in a passage.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct ByteRange {
    pub start: usize,
    pub end: usize,
}

/// A text and the spans in it that need vectors.
#[derive(Clone, Debug, Default, Hash)]
pub struct Passage<'a> {
    pub text: &'a str,
    /// Each is given its window of context.
    pub targets: Vec<ByteRange>,
    /// These get a vector only if a target's window holds them, and so cost almost nothing.
    pub bystanders: Vec<ByteRange>,
}

/// The vectors of one passage.
#[derive(Clone, Debug, PartialEq)]
pub struct Encoded {
    /// One for each target and then each bystander: the layer sets' vectors, end to end. A span
    /// has none if the tokeniser dropped it, or if it is a bystander outside every window.
    pub vectors: Vec<Option<Vec<f32>>>,
    /// How many pieces the model was given.
    pub pieces: usize,
}

/// What shapes the vectors, besides the model.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Request {
    pub layer_sets: Vec<LayerSet>,
    pub window: Window,
}

impl Request {
    /// How many transformer layers have to run.
    pub fn depth(&self) -> usize {
        let layers = self.layer_sets.iter().flat_map(LayerSet::layers);
        layers.copied().max().unwrap_or(0)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Precision {
    /// 8-bit integers in the large matrix products, or 16-bit floats on a GPU.
    #[default]
    Fast,
    /// 32-bit floats throughout.
    Exact,
}

impl FromStr for Precision {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        match text {
            "fast" => Ok(Self::Fast),
            "exact" => Ok(Self::Exact),
            _ => Err(format!("'{text}' is not a precision: write fast or exact")),
        }
    }
}

/// How a span becomes a vector.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Pooling {
    /// The mean of the span's own pieces.
    Target,
    /// The mean of all pieces of an input in which the span is marked, as XL-LEXEME has it. Each
    /// target takes a pass of its own, the window is the model's, and bystanders get no vector.
    Marked,
}

impl FromStr for Pooling {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        match text {
            "target" => Ok(Self::Target),
            "marked" => Ok(Self::Marked),
            _ => Err(format!("'{text}' is not a pooling: write target or marked")),
        }
    }
}

/// Layers whose states are averaged, written `12`, `1+12` or `9-12`. Layer 0 is the embeddings.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct LayerSet(Vec<usize>);

impl LayerSet {
    pub fn single(layer: usize) -> Self {
        Self(vec![layer])
    }

    /// The top `count` layers of a model that has `depth` of them.
    pub fn top(count: usize, depth: usize) -> Self {
        Self((depth.saturating_sub(count) + 1..=depth).collect())
    }

    /// In rising order.
    pub fn layers(&self) -> &[usize] {
        &self.0
    }
}

impl FromStr for LayerSet {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let invalid = || format!("'{text}' is not a layer set: write 12, 1+12 or 9-12");
        let number = |part: &str| part.trim().parse::<u8>().map_err(|_| invalid());
        let mut layers = Vec::new();
        for part in text.split('+') {
            let (first, last) = part.split_once('-').unwrap_or((part, part));
            let range = number(first)?..=number(last)?;
            if range.is_empty() {
                return Err(invalid());
            }
            layers.extend(range.map(usize::from));
        }
        layers.sort_unstable();
        layers.dedup();
        Ok(Self(layers))
    }
}

impl fmt::Display for LayerSet {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let runs = self.0.chunk_by(|a, b| a + 1 == *b).map(|run| match run {
            [first, .., last] => format!("{first}-{last}"),
            _ => run[0].to_string(),
        });
        out.pad(&runs.collect::<Vec<_>>().join("+"))
    }
}

/// The context that a target is sure of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub enum Window {
    /// This many pieces on each side.
    Pieces(usize),
    /// All that the model takes.
    Full,
}

impl FromStr for Window {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        if text == "full" {
            return Ok(Self::Full);
        }
        let pieces = text.parse().map(Self::Pieces);
        pieces.map_err(|_| format!("'{text}' is not a window: write a number of pieces or full"))
    }
}

impl fmt::Display for Window {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Pieces(count) => count.fmt(out),
            Self::Full => out.pad("full"),
        }
    }
}

/// Lets serde store a setting as it is typed on the command line.
macro_rules! stored_as_text {
    ($($setting:ty),*) => {$(
        impl TryFrom<String> for $setting {
            type Error = String;

            fn try_from(text: String) -> Result<Self, String> {
                text.parse()
            }
        }

        impl From<$setting> for String {
            fn from(setting: $setting) -> Self {
                setting.to_string()
            }
        }
    )*};
}
stored_as_text!(LayerSet, Window, crate::device::Device);

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn layer_sets_read_as_written() {
        for (text, layers) in [
            ("12", &[12][..]),
            ("1+12", &[1, 12]),
            ("0+9-11", &[0, 9, 10, 11]),
        ] {
            let set: LayerSet = text.parse().unwrap();
            assert_eq!((set.layers(), set.to_string().as_str()), (layers, text));
        }
        for text in ["", "12-9", "-1", "a", "1+", "1-99999999999"] {
            assert!(text.parse::<LayerSet>().is_err(), "{text}");
        }
    }
}
