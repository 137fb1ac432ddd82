//! Excel workbooks as rows. Sheets with a header are read as one table.

use std::fs::File;
use std::io::{self, BufReader, Read};

use calamine::{Data, ExcelDateTime, Reader, SheetVisible, Xlsx, XlsxError};

use super::header::{GrowingHeader, TOP_ROWS, find_header};
use super::row::{Row, RowVisitor};
use crate::dates::iso_date;
use crate::error::{Error, Result};
use crate::guard::without_panic;
use crate::limits;
use crate::location::Location;

type Workbook = Xlsx<BufReader<File>>;

pub(super) fn visit(path: &Location, known: &[&str], each: &mut RowVisitor) -> Result<Vec<String>> {
    let damaged = |cause: XlsxError| {
        Error::in_file(
            path.display(),
            format!("this cannot be read as xlsx ({cause})"),
        )
    };
    let too_wide = |message| Error::in_file(path.display(), message);
    let file = path.open_seekable()?;
    let size = file
        .metadata()
        .map_err(|cause| Error::io(path.display(), cause))?
        .len();
    let limit = limits::decompressed_bytes(size);
    check_size(&file, limit).map_err(damaged)?;
    let mut workbook = guarded(|| Workbook::new(BufReader::new(file))).map_err(damaged)?;
    let visible = workbook
        .sheets_metadata()
        .iter()
        .filter(|sheet| sheet.visible == SheetVisible::Visible);
    let sheets: Vec<String> = visible.map(|sheet| sheet.name.clone()).collect();
    let mut header = GrowingHeader::default();
    let mut headless = Vec::new();
    for sheet in &sheets {
        let rows = guarded(|| read_sheet(&mut workbook, sheet, limit)).map_err(damaged)?;
        let Some((index, _)) = find_header(&rows[..rows.len().min(TOP_ROWS)], known) else {
            if headless.is_empty() {
                headless = rows;
            }
            continue;
        };
        let mut rows = rows.into_iter().skip(index);
        let mut names = rows.next().unwrap_or_default().cells;
        for (name, number) in names.iter_mut().zip(1..) {
            if name.trim().is_empty() {
                *name = format!("column {number}");
            }
            header.column(name).map_err(too_wide)?;
        }
        for row in rows.filter(|row| !row.is_blank()) {
            let mut cells = Vec::new();
            for (name, cell) in names.iter().zip(row.cells) {
                header.put(&mut cells, name, cell).map_err(too_wide)?;
            }
            if !each(&header.names, Row::new(row.line, cells))? {
                return Ok(header.names);
            }
        }
    }
    if header.names.is_empty() {
        for row in headless.into_iter().filter(|row| !row.is_blank()) {
            if !each(&[], row)? {
                break;
            }
        }
    }
    Ok(header.names)
}

fn guarded<T>(step: impl FnOnce() -> Result<T, XlsxError>) -> Result<T, XlsxError> {
    without_panic(step).unwrap_or(Err(XlsxError::Unexpected("damaged data")))
}

/// A day, or the hours and minutes of what is only a time. calamine's own conversion has no days
/// before 1900, which other programs than Excel write as negative numbers.
fn date_or_time(time: ExcelDateTime, from_1904: bool) -> String {
    let serial = time.as_f64();
    if time.is_duration() || (0.0..1.0).contains(&serial) {
        let minutes = (serial * 1440.0).round() as i64;
        return format!("{}:{:02}", minutes / 60, minutes % 60);
    }
    let days = (serial + 1e-7).floor().clamp(-1e7, 1e7) as i64;
    iso_date(match days {
        _ if from_1904 => days - 24_107,
        // Excel counts a 29 February 1900.
        1..60 => days - 25_568,
        _ => days - 25_569,
    })
}

fn too_large() -> XlsxError {
    XlsxError::Io(io::Error::other(limits::decompressed_message()))
}

/// Unpacks the workbook into nothing, since the sizes that an archive declares may be false.
fn check_size(file: &File, mut left: u64) -> Result<(), XlsxError> {
    let mut archive = zip::ZipArchive::new(BufReader::new(file))?;
    for index in 0..archive.len() {
        let size = io::copy(
            &mut archive.by_index(index)?.take(left + 1),
            &mut io::sink(),
        )?;
        left = left.checked_sub(size).ok_or_else(too_large)?;
    }
    Ok(())
}

/// Reads cell by cell: a dense range would be vast if one stray cell lay far from the rest.
fn read_sheet(workbook: &mut Workbook, sheet: &str, mut left: u64) -> Result<Vec<Row>, XlsxError> {
    let from_1904 = workbook.has_1904_epoch();
    let mut cells = match workbook.worksheet_cells_reader(sheet) {
        Err(XlsxError::NotAWorksheet(_)) => return Ok(Vec::new()),
        cells => cells?,
    };
    let mut rows: Vec<Row> = Vec::new();
    while let Some(cell) = cells.next_cell()? {
        let (line, column) = (
            u64::from(cell.get_position().0) + 1,
            cell.get_position().1 as usize,
        );
        let text = match Data::from(cell.get_value().clone()) {
            Data::DateTime(time) => date_or_time(time, from_1904),
            other => other.to_string(),
        };
        if text.is_empty() || column >= limits::COLUMNS {
            continue;
        }
        let last = rows.last().map_or(0, |row| row.line);
        if line > last + 1 {
            rows.push(Row::new(line - 1, Vec::new()));
        }
        if line != last {
            rows.push(Row::new(line, Vec::new()));
        }
        if let Some(row) = rows.last_mut() {
            // Any number of cells may share one long string.
            let size =
                text.len() + size_of::<String>() * (column + 1).saturating_sub(row.cells.len());
            left = left.checked_sub(size as u64).ok_or_else(too_large)?;
            row.cells
                .resize(row.cells.len().max(column + 1), String::new());
            row.cells[column] = text;
        }
    }
    Ok(rows)
}
