//! The experiments of Laicher et al. (2020, 2021), and the gold data that they are scored on.
//!
//! [`evaluate`] scores results against a [`Truth`], [`gold`] derives one from judgments, and
//! [`submission`] writes answers for a shared task.

mod evaluate;
mod gold;
mod grid;
mod submission;
mod truth;

pub use evaluate::{BinaryResult, EvaluateOptions, Evaluation, GradedResult, evaluate};
pub use gold::{Gold, GoldChange, GoldOptions, GoldWord, gold};
pub use grid::Grid;
pub use submission::{SubmitOptions, Task, submission};
pub use truth::Truth;
