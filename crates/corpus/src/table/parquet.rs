//! Parquet files as rows.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;

use parquet::basic::{LogicalType, TimeUnit};
use parquet::file::reader::{FileReader, SerializedFileReader};
use parquet::record::Field;

use super::{Row, RowVisitor};
use crate::dates::iso_date;
use crate::lines::open_seekable;
use crate::{Error, Result, limits};

pub(super) fn visit(path: &Path, each: &mut RowVisitor) -> Result<Vec<String>> {
    let failed = |cause| Error::io(path.display(), cause);
    let file = open_seekable(path)?;
    let limit = limits::decompressed_bytes(file.metadata().map_err(failed)?.len());
    let reader = guarded(path, || SerializedFileReader::new(file))?;
    let sizes = reader
        .metadata()
        .row_groups()
        .iter()
        .map(|group| group.total_byte_size().unsigned_abs());
    if sizes.fold(0, u64::saturating_add) > limit {
        return Err(Error::in_file(
            path.display(),
            limits::decompressed_message(),
        ));
    }
    let fields = reader.metadata().file_metadata().schema().get_fields();
    let header: Vec<String> = fields.iter().map(|field| field.name().to_owned()).collect();
    // The record reader gives these, which pandas writes, as bare numbers.
    let in_nanoseconds = |column: usize| {
        let kind = fields[column].get_basic_info().logical_type_ref();
        matches!(kind, Some(LogicalType::Timestamp(kind)) if kind.unit == TimeUnit::NANOS)
    };
    let mut records = guarded(path, || reader.get_row_iter(None))?.with_batch_size(64);
    let mut line = 0;
    while let Some(record) = guarded(path, || records.next().transpose())? {
        line += 1;
        let cells = record
            .into_columns()
            .into_iter()
            .enumerate()
            .map(|(column, (_, field))| match field {
                Field::Long(time) if in_nanoseconds(column) => {
                    iso_date(time.div_euclid(86_400_000_000_000))
                }
                other => cell(other),
            });
        let row = Row::new(line, cells.collect());
        if !row.is_blank() && !each(&header, row)? {
            break;
        }
    }
    Ok(header)
}

/// The record reader panics on some damaged files and on types that it does not know.
fn guarded<T>(path: &Path, step: impl FnOnce() -> parquet::errors::Result<T>) -> Result<T> {
    let cause = match catch_unwind(AssertUnwindSafe(step)) {
        Ok(Ok(value)) => return Ok(value),
        Ok(Err(cause)) => cause.to_string(),
        Err(_) => "damaged data or an unsupported column type".into(),
    };
    Err(Error::in_file(
        path.display(),
        format!("this cannot be read as Parquet ({cause})"),
    ))
}

fn cell(field: Field) -> String {
    match field {
        Field::Null | Field::Group(_) | Field::MapInternal(_) => String::new(),
        Field::Str(text) => text,
        Field::Bytes(bytes) => String::from_utf8_lossy(bytes.data()).into_owned(),
        Field::Date(days) => iso_date(days.into()),
        Field::TimestampMillis(time) => iso_date(time.div_euclid(86_400_000)),
        Field::TimestampMicros(time) => iso_date(time.div_euclid(86_400_000_000)),
        Field::Double(number) => number.to_string(),
        Field::Float(number) => number.to_string(),
        Field::ListInternal(list) => {
            let items: Vec<String> = list.elements().iter().cloned().map(cell).collect();
            items.join(" ")
        }
        other => other.to_string(),
    }
}
