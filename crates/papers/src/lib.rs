//! The experiments of Laicher et al. (2020, 2021), and the gold data that they are scored on.
//!
//! - [`evaluate()`] scores results against a [`Truth`], [`gold()`] derives one from judgments, and
//!   [`submission()`] writes answers for a shared task.
//! - [`sweep()`] and [`bias()`] are the 2021 paper's analyses, and [`diacr_ita()`] the 2020 paper's.
//!
//! Results are plain data, and lay themselves out as tables.

mod bias;
mod diacr_ita;
mod evaluate;
mod gold;
mod submission;
mod sweep;
mod truth;

pub use bias::{BIAS_FILES, Bias, Clustering, bias};
pub use diacr_ita::{DiacrIta, System, diacr_ita};
pub use evaluate::{BinaryResult, EvaluateOptions, Evaluation, GradedResult, evaluate};
pub use gold::{Gold, GoldChange, GoldOptions, GoldWord, gold};
pub use submission::{SubmitOptions, Task, submission};
pub use sweep::{
    MeasureResult, Sweep, SweepInput, SweepOptions, SweepRow, SweptData, TABLES, sweep,
};
pub use truth::Truth;
