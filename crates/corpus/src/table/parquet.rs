//! Parquet files as rows.

use foldhash::{HashMap, HashSet};
use jiff::Timestamp;
use jiff::tz::{Offset, TimeZone};
use parquet::basic::{LogicalType, TimeUnit};
use parquet::file::metadata::FileMetaData;
use parquet::file::reader::{FileReader, SerializedFileReader};
use parquet::record::Field;
use serde_json::{Map, Value};

use super::arrow_schema::time_zones;
use super::nested::Flattener;
use super::row::RowVisitor;
use crate::dates::iso_date;
use crate::error::{Error, Result, excerpt};
use crate::guard::without_panic;
use crate::limits;
use crate::location::Location;

pub(super) fn visit(path: &Location, known: &[&str], each: &mut RowVisitor) -> Result<Vec<String>> {
    let invalid = |message: String| Error::in_file(path.display(), message);
    let file = path.open_seekable()?;
    let limit =
        limits::decompressed_bytes(file.metadata().map_err(|cause| path.failed(cause))?.len());
    let reader = guarded(path, || SerializedFileReader::new(file))?;
    let sizes = reader
        .metadata()
        .row_groups()
        .iter()
        .map(|group| group.total_byte_size().unsigned_abs());
    if sizes.fold(0, u64::saturating_add) > limit {
        return Err(invalid(limits::decompressed_message().into()));
    }
    let times = Times::of(reader.metadata().file_metadata()).map_err(invalid)?;
    let mut flattener = Flattener::new(known);
    let mut records = guarded(path, || reader.get_row_iter(None))?.with_batch_size(64);
    let mut line = 0;
    while let Some(record) = guarded(path, || records.next().transpose())? {
        line += 1;
        let record = times.record("", record.into_columns());
        let row = flattener.row(line, record.iter()).map_err(invalid)?;
        if !row.is_blank() && !each(flattener.header(), row)? {
            break;
        }
    }
    Ok(flattener.into_header())
}

/// The record reader panics on some damaged files and on types that it does not know.
fn guarded<T>(path: &Location, step: impl FnOnce() -> parquet::errors::Result<T>) -> Result<T> {
    let cause = match without_panic(step) {
        Some(Ok(value)) => return Ok(value),
        Some(Err(cause)) => cause.to_string(),
        None => "damaged data or an unsupported column type".into(),
    };
    Err(Error::in_file(
        path.display(),
        format!("this cannot be read as Parquet ({cause})"),
    ))
}

/// How to turn each column's timestamps into the days that its writer saw.
struct Times {
    zones: HashMap<String, TimeZone>,
    /// The record reader gives these, which pandas writes, as bare numbers.
    in_nanoseconds: HashSet<String>,
}

impl Times {
    fn of(file: &FileMetaData) -> Result<Self, String> {
        let columns = file.schema_descr().columns().iter();
        let in_nanoseconds = columns.filter(|column| {
            matches!(column.logical_type_ref(), Some(LogicalType::Timestamp(kind)) if kind.unit == TimeUnit::NANOS)
        });
        let stored = file
            .key_value_metadata()
            .into_iter()
            .flatten()
            .find(|pair| pair.key == "ARROW:schema");
        let zones = match stored.and_then(|pair| pair.value.as_deref()) {
            Some(schema) => time_zones(schema)
                .ok_or("its Arrow schema, which holds the time zones, is damaged")?,
            None => Vec::new(),
        };
        let zone = |(column, name): (String, String)| match time_zone(&name) {
            Some(zone) => Ok((column, zone)),
            None => Err(format!(
                "the column {} has the unknown time zone {}",
                excerpt(&column),
                excerpt(&name)
            )),
        };
        Ok(Self {
            zones: zones.into_iter().map(zone).collect::<Result<_, _>>()?,
            in_nanoseconds: in_nanoseconds
                .map(|column| column.path().string())
                .collect(),
        })
    }

    fn day(&self, column: &str, seconds: i64) -> String {
        let zoned = self
            .zones
            .get(column)
            .zip(Timestamp::from_second(seconds).ok());
        let offset = zoned.map_or(0, |(zone, time)| zone.to_offset(time).seconds());
        // Some writers round local mean time to minutes, which would put midnight in the day before.
        let slack = if offset % 60 == 0 { 0 } else { 30 };
        iso_date((seconds + i64::from(offset + slack)).div_euclid(86_400))
    }

    fn record(&self, outer: &str, fields: Vec<(String, Field)>) -> Map<String, Value> {
        let entry = |(name, field): (String, Field)| {
            let value = self.value(&format!("{outer}{name}"), field);
            (name, value)
        };
        fields.into_iter().map(entry).collect()
    }

    fn value(&self, column: &str, field: Field) -> Value {
        Value::String(match field {
            Field::Null => return Value::Null,
            Field::Group(record) => {
                return self
                    .record(&format!("{column}."), record.into_columns())
                    .into();
            }
            Field::MapInternal(map) => {
                let name = |key: &Field| {
                    self.value(column, key.clone())
                        .as_str()
                        .unwrap_or_default()
                        .to_owned()
                };
                let entries = map
                    .entries()
                    .iter()
                    .map(|(key, value)| (name(key), value.clone()));
                return self.record(&format!("{column}."), entries.collect()).into();
            }
            Field::ListInternal(list) => {
                return list
                    .elements()
                    .iter()
                    .map(|item| self.value(column, item.clone()))
                    .collect();
            }
            Field::Str(text) => text,
            Field::Bytes(bytes) => String::from_utf8_lossy(bytes.data()).into_owned(),
            Field::Date(days) => iso_date(days.into()),
            Field::TimestampMillis(time) => self.day(column, time.div_euclid(1000)),
            Field::TimestampMicros(time) => self.day(column, time.div_euclid(1_000_000)),
            Field::Long(time) if self.in_nanoseconds.contains(column) => {
                self.day(column, time.div_euclid(1_000_000_000))
            }
            Field::Double(number) => number.to_string(),
            Field::Float(number) => number.to_string(),
            other => without_panic(|| other.to_string()).unwrap_or_default(),
        })
    }
}

/// Arrow has a name from the tz database, or an offset such as `+05:30`.
fn time_zone(name: &str) -> Option<TimeZone> {
    let Some(digits) = name.strip_prefix(['+', '-']) else {
        return if name.is_empty() {
            Some(TimeZone::UTC)
        } else {
            TimeZone::get(name).ok()
        };
    };
    let hhmm = i32::from(
        format!("{:0<4}", digits.replace(':', ""))
            .parse::<u16>()
            .ok()?,
    );
    let seconds = 3600 * (hhmm / 100) + 60 * (hhmm % 100);
    Some(TimeZone::fixed(
        Offset::from_seconds(if name.starts_with('-') {
            -seconds
        } else {
            seconds
        })
        .ok()?,
    ))
}
