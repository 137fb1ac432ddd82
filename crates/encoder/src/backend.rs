//! What the forward pass asks of a processor or a GPU.

use std::ops::Range;

use crate::checkpoint::Activation;
use crate::error::Result;

/// A fully connected layer as stored: a row of `inputs` weights for each bias.
#[derive(Clone)]
pub(crate) struct Dense {
    pub weights: Vec<f32>,
    pub bias: Vec<f32>,
    pub inputs: usize,
}

/// A layer normalisation as stored.
pub(crate) struct Norm {
    pub scale: Vec<f32>,
    pub shift: Vec<f32>,
    pub epsilon: f32,
}

/// The rows of one input, among the queries and among the keys and values.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Attention {
    pub queries: Range<usize>,
    pub keys: Range<usize>,
}

/// The few operations that the forward pass needs. Results go to buffers that are used again.
pub(crate) trait Backend: Send + Sync {
    /// A row per piece.
    type States: Default;
    /// Dense layers that take the same input.
    type Linear: Send + Sync;
    type Norm: Send + Sync;
    type Scratch: Default;

    /// How many pieces to encode at once.
    fn batch_pieces(&self) -> usize;

    fn linear(&self, parts: Vec<Dense>) -> Result<Self::Linear>;

    fn norm(&self, norm: Norm) -> Result<Self::Norm>;

    fn upload(&self, values: &[f32], width: usize, out: &mut Self::States) -> Result<()>;

    fn download(&self, states: &Self::States) -> Result<Vec<f32>>;

    fn gather(&self, states: &Self::States, rows: &[usize], out: &mut Self::States) -> Result<()>;

    /// Applies the parts of `linear` from `first_part` on, one to each of `outs`. An `activation`
    /// is applied to `input` first, and may overwrite it.
    fn project(
        &self,
        input: (&mut Self::States, Option<Activation>),
        linear: &Self::Linear,
        first_part: usize,
        outs: &mut [Self::States],
        scratch: &mut Self::Scratch,
    ) -> Result<()>;

    /// Scaled dot-product attention over `[queries, keys, values]`, within each input.
    fn attend(
        &self,
        projections: &[Self::States; 3],
        inputs: &[Attention],
        heads: usize,
        out: &mut Self::States,
        scratch: &mut Self::Scratch,
    ) -> Result<()>;

    /// Replaces `states` by the layer normalisation of their sum with `update`.
    fn normalise(
        &self,
        states: &mut Self::States,
        update: Option<&Self::States>,
        norm: &Self::Norm,
    ) -> Result<()>;
}
