//! CSV as spreadsheets save it: any of their encodings and separators in, plain UTF-8 out.
//!
//! What the cells mean, and which row is the header, is left to the caller.

use std::borrow::Cow;

pub const MAX_BYTES: usize = 64 << 20;
pub const MAX_ROWS: usize = 500_000;
pub const MAX_COLUMNS: usize = 256;

/// Of two that fit equally well the later wins, since commas also stand in numbers and in prose.
const SEPARATORS: [u8; 3] = [b',', b';', b'\t'];
/// The rows that the separator is judged by.
const SAMPLE_ROWS: usize = 200;
/// A row added after the last. It is swallowed if a quotation mark is left open.
const SENTINEL: &str = "\0";

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Row {
    /// The line of the file on which the row begins, from 1.
    pub line: usize,
    /// Trimmed, and without the empty cells at the row's end.
    pub cells: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum SheetError {
    #[error("the file is too large: the limit for CSV is {} MiB", MAX_BYTES >> 20)]
    TooLarge,
    #[error("the file is too long: the limit is {MAX_ROWS} rows")]
    TooLong,
    #[error("line {0} is too wide: the limit is {MAX_COLUMNS} columns")]
    TooWide(usize),
    #[error("this is a workbook or an archive; save the sheet as CSV")]
    Workbook,
    #[error("this is not a text file; save the sheet as CSV")]
    NotText,
    #[error("a quotation mark on line {0} is never closed")]
    OpenQuote(usize),
}

/// The rows that are not blank.
pub fn read(bytes: &[u8]) -> Result<Vec<Row>, SheetError> {
    let text = to_text(bytes)?.replace("\r\n", "\n").replace('\r', "\n") + "\n" + SENTINEL;
    let (first_line, rest) = text.split_once('\n').unwrap_or_default();
    let (separator, body, mut line) = match declared_separator(first_line) {
        Some(separator) => (separator, rest, 2),
        None => (likeliest_separator(&text), text.as_str(), 1),
    };
    let (mut rows, mut counted, mut is_whole) = (Vec::new(), 0, false);
    let (mut reader, mut record) = (reader(body, separator), csv::StringRecord::new());
    while reader.read_record(&mut record).map_err(|_| SheetError::NotText)? {
        // The reader's position is before the empty lines that it skipped.
        let from = record.position().map_or(counted, |position| position.byte() as usize);
        let start = from + body.bytes().skip(from).take_while(|&byte| byte == b'\n').count();
        line += body.bytes().take(start).skip(counted).filter(|&byte| byte == b'\n').count();
        (counted, is_whole) = (start, record.iter().eq([SENTINEL]));
        let width = record.len() - record.iter().rev().take_while(|cell| cell.trim().is_empty()).count();
        match width {
            _ if is_whole || width == 0 => {}
            _ if width > MAX_COLUMNS => return Err(SheetError::TooWide(line)),
            _ if rows.len() == MAX_ROWS => return Err(SheetError::TooLong),
            _ => rows.push(Row { line, cells: record.iter().take(width).map(unguarded).collect() }),
        }
    }
    if is_whole { Ok(rows) } else { Err(SheetError::OpenQuote(line)) }
}

/// UTF-8 with a byte order mark, which Excel needs. A cell that would be a formula gets an apostrophe.
pub fn write(rows: impl IntoIterator<Item = Vec<String>>) -> Vec<u8> {
    let mut text = String::from("\u{feff}");
    for row in rows {
        text += &row.iter().map(|cell| quoted(cell)).collect::<Vec<_>>().join(",");
        text += "\r\n";
    }
    text.into_bytes()
}

/// Semicolons and tabs are quoted too: a spreadsheet that split there would find a new cell's start.
fn quoted(cell: &str) -> String {
    let guard = if needs_guard(cell) { "'" } else { "" };
    match cell.contains([',', ';', '\t', '"', '\r', '\n']) {
        true => format!("\"{guard}{}\"", cell.replace('"', "\"\"")),
        false => format!("{guard}{cell}"),
    }
}

/// Also true of text that already looks guarded, so that it reads back as it was.
fn needs_guard(cell: &str) -> bool {
    cell.trim_start_matches('\'').trim_start().starts_with(['=', '+', '-', '@'])
}

fn unguarded(cell: &str) -> String {
    let cell = cell.trim();
    cell.strip_prefix('\'').filter(|rest| needs_guard(rest)).unwrap_or(cell).trim().to_owned()
}

fn to_text(bytes: &[u8]) -> Result<Cow<'_, str>, SheetError> {
    if bytes.len() > MAX_BYTES {
        return Err(SheetError::TooLarge);
    }
    if bytes.starts_with(b"PK\x03\x04") || bytes.starts_with(b"\xD0\xCF\x11\xE0") {
        return Err(SheetError::Workbook);
    }
    let text = super::to_text(bytes);
    if text.contains(SENTINEL) { Err(SheetError::NotText) } else { Ok(text) }
}

/// Excel's `sep=;` line.
fn declared_separator(line: &str) -> Option<u8> {
    let (key, separator) = line.trim_matches('"').split_once('=')?;
    separator.bytes().next().filter(|byte| key.eq_ignore_ascii_case("sep") && byte.is_ascii())
}

/// The one that splits the most rows, and the most of them into the same number of cells.
fn likeliest_separator(text: &str) -> u8 {
    let fit = |&separator: &u8| {
        let records = reader(text, separator).into_byte_records().take(SAMPLE_ROWS).flatten();
        // A split inside a quoted cell leaves an odd quotation mark on either side.
        let is_torn = |cell: &[u8]| cell.iter().filter(|&&byte| byte == b'"').count() % 2 == 1;
        let records = records.filter(|record| record.iter().filter(|cell| is_torn(cell)).count() < 2);
        let mut widths: Vec<usize> = records.map(|record| record.len()).filter(|&width| width > 1).collect();
        widths.sort_unstable();
        let score = widths.len() + widths.chunk_by(|a, b| a == b).map(<[usize]>::len).max().unwrap_or(0);
        // A single column is read as comma-separated.
        (score, score > 0 || separator == b',')
    };
    SEPARATORS.into_iter().max_by_key(fit).unwrap_or(b',')
}

fn reader(text: &str, separator: u8) -> csv::Reader<&[u8]> {
    csv::ReaderBuilder::new().delimiter(separator).has_headers(false).flexible(true).from_reader(text.as_bytes())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn cells(bytes: &[u8]) -> Vec<Vec<String>> {
        read(bytes).unwrap().into_iter().map(|row| row.cells).collect()
    }

    #[test]
    fn every_encoding_and_separator_gives_the_same_cells() {
        let utf16 = |text: &str, bytes: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(bytes).collect::<Vec<_>>();
        for bytes in [
            "Name,Score\nZoë,\"1,234,567\"".into(),
            "\u{feff}Name;Score;;\r\n;;;\r\n Zoë ;1,234,567;;\r\n".into(),
            "sep=|\rName|Score\rZoë|1,234,567\r".into(),
            b"Name;Score\nZo\xEB;1,234,567\n".to_vec(),
            utf16("\u{feff}Name\tScore\r\nZoë\t1,234,567\r\n", u16::to_le_bytes),
            utf16("Name\tScore\nZoë\t1,234,567\n", u16::to_be_bytes),
        ] {
            assert_eq!(cells(&bytes), [["Name", "Score"], ["Zoë", "1,234,567"]], "{bytes:?}");
        }
    }

    #[test]
    fn a_row_knows_its_line_past_blank_lines_and_long_cells() {
        let rows = read(b"sep=,\r\nTitle\r\n\r\n\r\na,\"b\r\nc\"\r\n,\r\nd,e").unwrap();
        assert_eq!(rows.iter().map(|row| row.line).collect::<Vec<_>>(), [2, 5, 8]);
    }

    #[test]
    fn formulas_are_written_as_text_and_read_back() {
        let row = ["=1+1", "'=x", "@a;=b", "-", "'quoted'", "say \"hi\""].map(String::from).to_vec();
        let bytes = write([row.clone()]);
        assert_eq!(bytes, "\u{feff}'=1+1,''=x,\"'@a;=b\",'-,'quoted',\"say \"\"hi\"\"\"\r\n".as_bytes());
        assert_eq!(cells(&bytes), [row]);
    }

    #[test]
    fn what_is_no_table_is_refused() {
        assert_eq!(read(b"a,b\nc,\"d\ne,f\n"), Err(SheetError::OpenQuote(2)));
        assert_eq!(read(b"PK\x03\x04"), Err(SheetError::Workbook));
        assert_eq!(read(b"\x89PNG\0\0"), Err(SheetError::NotText));
        assert_eq!(read("a,".repeat(MAX_COLUMNS + 1).as_bytes()), Err(SheetError::TooWide(1)));
        assert_eq!(read(b""), Ok(Vec::new()));
    }
}
