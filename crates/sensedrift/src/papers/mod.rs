//! The experiments of Laicher et al. (2020, 2021), and the gold data that they are scored on.
//!
//! - [`evaluate()`] scores results against a [`Truth`], [`gold()`] derives one from judgments, and
//!   [`submission()`] writes answers for a shared task.
//! - [`sweep()`] and [`bias()`] are the 2021 paper's analyses, and [`diacr_ita()`] the 2020 paper's.
//! - [`Corpora`] runs the type-based methods that they are compared with.
//!
//! Results are plain data, and lay themselves out as a [`Grid`].

mod bias;
mod diacr_ita;
mod evaluate;
mod factors;
mod gold;
mod grid;
mod submission;
mod sweep;
mod truth;
mod types;

pub use bias::{BIAS_FILES, Bias, Clustering, bias};
pub use diacr_ita::{DiacrIta, System, diacr_ita};
pub use evaluate::{BinaryResult, EvaluateOptions, Evaluation, GradedResult, evaluate};
pub use factors::ClusterBias;
pub use gold::{Gold, GoldChange, GoldOptions, GoldWord, gold};
pub use grid::Grid;
pub use submission::{SubmitOptions, Task, submission};
pub use sweep::{
    MeasureResult, Sweep, SweepInput, SweepOptions, SweepRow, SweptData, TABLES, sweep,
};
pub use truth::Truth;
pub use types::{Corpora, Neighbours, TypeComparison, TypeMethod, TypeOptions, TypeScore};

fn two_periods(sample: &sensedrift_corpus::Sample) -> anyhow::Result<()> {
    let names = evaluate::listed(sample.periods.iter().map(|period| &period.name));
    anyhow::ensure!(
        sample.periods.len() == 2,
        "this needs two periods, and the input has {names}; choose with --periods"
    );
    Ok(())
}
