//! Fetches pinned files into a shared cache.
