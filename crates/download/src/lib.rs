//! Fetches pinned files into a shared cache.
//!
//! [`fetch`] brings one URL to one path, such as one in [`folder`], and checks its SHA-256.
//! [`hub::Repository`] does the same for a Hugging Face model, in the cache that Python uses.
//!
//! Both resume a cut download, in the same run or a later one, give up on a stalled one, and wait
//! for another process that is fetching the same file. A file appears whole or not at all. They
//! honour the proxy variables and trust the system's certificates, or those in `SSL_CERT_FILE`.

mod client;
mod environment;
mod error;
mod fetch;
pub mod hub;
mod lock;
mod proxy;
mod transfer;

pub use environment::{folder, is_offline};
pub use error::{Error, Result};
pub use fetch::fetch;
pub use transfer::Progress;
