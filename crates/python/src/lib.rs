//! `sensedrift._native`, the compiled part of the Python package. `python/sensedrift` gives it its
//! public face.
//!
//! `options` reads keyword arguments as the command line reads flags, and `call` runs anything long
//! without the GIL. `compare`, `encoder` and `arrays` bind the library, and `cluster` lets it use
//! Dask.

mod arrays;
mod call;
mod cluster;
mod compare;
mod comparison;
mod encoder;
mod options;

use pyo3::prelude::*;

#[pymodule]
mod _native {
    use std::ffi::OsString;

    use pyo3::prelude::*;

    #[pymodule_export]
    use crate::arrays::{ari, bias, cluster, measures};
    #[pymodule_export]
    use crate::cluster::run_task;
    #[pymodule_export]
    use crate::compare::{compare, load};
    #[pymodule_export]
    use crate::comparison::Comparison;
    #[pymodule_export]
    use crate::encoder::Encoder;

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");

    #[pyfunction]
    fn main(py: Python, arguments: Vec<OsString>) -> u8 {
        py.detach(|| sensedrift::run(arguments))
    }
}
