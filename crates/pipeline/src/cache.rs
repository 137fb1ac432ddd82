//! Vectors kept between runs, a row per passage, in a private SQLite file of bounded size.

use std::fs;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result};
use rusqlite::{Connection, ErrorCode, OptionalExtension, TransactionBehavior};
use sensedrift_encoder::Encoded;
use xxhash_rust::xxh3::xxh3_64_with_seed;

const FILE: &str = "vectors-1.sqlite";
const DEFAULT_LIMIT_MB: u64 = 5000;

pub struct Cache {
    database: Connection,
    limit: u64,
}

/// What the cache holds.
pub struct CacheStatus {
    pub path: PathBuf,
    pub passages: u64,
    pub bytes: u64,
    pub limit: u64,
}

impl Cache {
    /// `SENSEDRIFT_CACHE`, or else the system's place for this user's caches. It is created.
    pub(crate) fn folder() -> Result<PathBuf> {
        let folder = match std::env::var_os("SENSEDRIFT_CACHE").filter(|path| !path.is_empty()) {
            Some(path) => path.into(),
            None => dirs::cache_dir()
                .context("there is no home folder")?
                .join("sensedrift"),
        };
        let mut builder = fs::DirBuilder::new();
        #[cfg(unix)]
        std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
        builder
            .recursive(true)
            .create(&folder)
            .with_context(|| folder.display().to_string())?;
        Ok(folder)
    }

    pub fn open() -> Result<Self> {
        let megabytes = match std::env::var("SENSEDRIFT_CACHE_MB") {
            Ok(text) => text
                .parse()
                .context("SENSEDRIFT_CACHE_MB is not a whole number")?,
            Err(_) => DEFAULT_LIMIT_MB,
        };
        let path = Self::folder()?.join(FILE);
        // The folder may be one that others can read. SQLite's journal takes the file's mode.
        let mut options = fs::OpenOptions::new();
        #[cfg(unix)]
        std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
        if !path.exists() {
            options
                .append(true)
                .create(true)
                .open(&path)
                .with_context(|| path.display().to_string())?;
        }
        let database = Connection::open(&path)?;
        database.busy_timeout(Duration::from_secs(30))?;
        // Rows carry checksums, so a power cut costs time but never gives a wrong vector.
        database.execute_batch(
            "PRAGMA synchronous = OFF;
             CREATE TABLE IF NOT EXISTS passages (key BLOB NOT NULL UNIQUE, vectors BLOB NOT NULL);",
        )?;
        Ok(Self {
            database,
            limit: u64::saturating_mul(megabytes, 1_000_000),
        })
    }

    pub fn status(&self) -> Result<CacheStatus> {
        let path = Self::folder()?.join(FILE);
        let passages: i64 =
            self.database
                .query_row("SELECT count(*) FROM passages", [], |row| row.get(0))?;
        let bytes = fs::metadata(&path)?.len();
        Ok(CacheStatus {
            path,
            passages: passages as u64,
            bytes,
            limit: self.limit,
        })
    }

    pub fn clear() -> Result<()> {
        for name in [format!("{FILE}-journal"), FILE.to_owned()] {
            let path = Self::folder()?.join(name);
            crate::output::remove_if_present(&path).with_context(|| path.display().to_string())?;
        }
        Ok(())
    }

    pub(crate) fn is_damage(error: &anyhow::Error) -> bool {
        let code = error
            .downcast_ref()
            .and_then(rusqlite::Error::sqlite_error_code);
        matches!(
            code,
            Some(ErrorCode::DatabaseCorrupt | ErrorCode::NotADatabase)
        )
    }

    /// Looks up many passages under one lock. A damaged row counts as absent.
    pub(crate) fn get(&mut self, keys: &[u128]) -> Result<Vec<Option<Encoded>>> {
        let transaction = self.database.transaction()?;
        let mut select =
            transaction.prepare_cached("SELECT vectors FROM passages WHERE key = ?")?;
        let find = |&key: &u128| {
            let read = |row: &rusqlite::Row| {
                Ok(row
                    .get_ref(0)?
                    .as_blob()
                    .ok()
                    .and_then(|bytes| unpack(key, bytes)))
            };
            Ok(select
                .query_row([key.to_le_bytes()], read)
                .optional()?
                .flatten())
        };
        keys.iter().map(find).collect()
    }

    /// Adds passages, after dropping the oldest to make room.
    pub(crate) fn put(&mut self, passages: &[(u128, Encoded)]) -> Result<()> {
        let rows: Vec<Vec<u8>> = passages
            .iter()
            .map(|(key, encoded)| pack(*key, encoded))
            .collect();
        // A row can waste most of a page.
        let needed: u64 = rows.iter().map(|row| row.len() as u64 + 4096).sum();
        let transaction = self
            .database
            .transaction_with_behavior(TransactionBehavior::Immediate)?;
        let used = "SELECT (page_count - freelist_count) * page_size
                    FROM pragma_page_count, pragma_freelist_count, pragma_page_size";
        let drop_oldest = "DELETE FROM passages WHERE rowid IN (SELECT rowid FROM passages ORDER BY rowid LIMIT 32)";
        while transaction.query_row(used, [], |row| row.get::<_, i64>(0))? as u64 + needed
            > self.limit
        {
            if transaction.execute(drop_oldest, [])? == 0 {
                return Ok(transaction.commit()?);
            }
        }
        for ((key, _), row) in passages.iter().zip(rows) {
            let mut insert =
                transaction.prepare_cached("INSERT OR REPLACE INTO passages VALUES (?, ?)")?;
            insert.execute((key.to_le_bytes(), row))?;
        }
        Ok(transaction.commit()?)
    }
}

/// A checksum, the count of pieces, and each vector after its length.
pub(crate) fn pack(key: u128, encoded: &Encoded) -> Vec<u8> {
    let mut words = vec![encoded.pieces as u32];
    for vector in encoded
        .vectors
        .iter()
        .map(|vector| vector.as_deref().unwrap_or_default())
    {
        words.push(vector.len() as u32);
        words.extend_from_slice(bytemuck::cast_slice(vector));
    }
    let body = bytemuck::cast_slice(&words);
    [&xxh3_64_with_seed(body, key as u64).to_le_bytes(), body].concat()
}

pub(crate) fn unpack(key: u128, bytes: &[u8]) -> Option<Encoded> {
    let (checksum, body) = bytes.split_first_chunk()?;
    if u64::from_le_bytes(*checksum) != xxh3_64_with_seed(body, key as u64) {
        return None;
    }
    let mut words = body
        .as_chunks()
        .0
        .iter()
        .map(|word| u32::from_ne_bytes(*word));
    let mut encoded = Encoded {
        pieces: words.next()? as usize,
        vectors: Vec::new(),
    };
    while let Some(length) = words.next() {
        let values = words.by_ref().take(length as usize).map(f32::from_bits);
        encoded.vectors.push((length > 0).then(|| values.collect()));
    }
    Some(encoded)
}
