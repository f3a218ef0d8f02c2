//! CSV as spreadsheets save it: any of their encodings and separators in, plain UTF-8 out.
//!
//! What the cells mean, and which row is the header, is left to the caller.

use std::borrow::Cow;
use std::ops::Range;

use csv_core::ReadFieldResult;
use unicode_normalization::UnicodeNormalization;

pub const MAX_BYTES: usize = 64 << 20;
pub const MAX_ROWS: usize = 500_000;
pub const MAX_COLUMNS: usize = 256;

/// Of two that fit equally well the later wins, since commas also stand in numbers and in prose.
const SEPARATORS: [u8; 3] = [b',', b';', b'\t'];
/// The rows that the separator is judged by.
const SAMPLE_ROWS: usize = 200;
/// A row added after the last. It is swallowed if a quotation mark is left open.
const SENTINEL: &str = "\0";

/// Only the cells that hold something are kept, so empty ones take no memory.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Row {
    /// The line of the file on which the row begins, from 1.
    pub line: usize,
    /// The number of cells that were written, with the empty ones.
    pub written: usize,
    /// The cells, run together.
    text: String,
    /// The column of each cell, and where it ends in `text`.
    ends: Vec<(u32, u32)>,
}

impl Row {
    /// The cells that are not empty, each with its column from 0. They are trimmed, and in Unicode's composed form.
    pub fn cells(&self) -> impl Iterator<Item = (usize, &str)> {
        (0..self.ends.len()).map(|index| (self.ends[index].0 as usize, self.nth(index)))
    }

    pub fn cells_in(&self, columns: Range<usize>) -> impl Iterator<Item = (usize, &str)> {
        self.cells().filter(move |(column, _)| columns.contains(column))
    }

    /// Empty where the row has nothing.
    pub fn cell(&self, column: usize) -> &str {
        self.ends.binary_search_by_key(&column, |&(column, _)| column as usize).map_or("", |index| self.nth(index))
    }

    /// The number of cells that are not empty.
    pub fn filled(&self) -> usize {
        self.ends.len()
    }

    /// The number of columns up to the last cell that is not empty.
    pub fn width(&self) -> usize {
        self.ends.last().map_or(0, |&(column, _)| column as usize + 1)
    }

    pub fn has_same_cells(&self, other: &Self) -> bool {
        self.text == other.text && self.ends == other.ends
    }

    fn nth(&self, index: usize) -> &str {
        let start = index.checked_sub(1).map_or(0, |before| self.ends[before].1);
        &self.text[start as usize..self.ends[index].1 as usize]
    }

    fn push(&mut self, cell: &str) -> Result<(), SheetError> {
        if !cell.is_empty() {
            if self.written >= MAX_COLUMNS {
                return Err(SheetError::TooWide(self.line));
            }
            self.text.extend(cell.nfc());
            self.ends.push((self.written as u32, self.text.len() as u32));
        }
        self.written += 1;
        Ok(())
    }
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
    let (mut fields, lines_above) = match declared_separator(first_line) {
        Some(separator) => (CellReader::new(rest, separator), 1),
        None => (CellReader::new(&text, likeliest_separator(&text)), 0),
    };
    let mut rows = Vec::new();
    loop {
        let mut row = Row { line: lines_above + fields.next_line(), ..Row::default() };
        while let Some((field, ends_row)) = fields.next() {
            let field = str::from_utf8(field).map_err(|_| SheetError::NotText)?;
            if field == SENTINEL {
                return Ok(rows);
            }
            row.push(unguarded(field))?;
            if ends_row {
                break;
            }
        }
        if fields.rest.is_empty() {
            return Err(SheetError::OpenQuote(row.line));
        }
        if row.filled() > 0 {
            if rows.len() == MAX_ROWS {
                return Err(SheetError::TooLong);
            }
            rows.push(row);
        }
    }
}

/// A heading or a word as it is compared: its letters and digits alone, in lower case.
pub fn plain(text: &str) -> String {
    text.nfc().filter(|letter| letter.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

/// Whether a cell marks its row as a sum of other rows.
pub fn is_sum(cell: &str) -> bool {
    ["total", "totals", "grandtotal", "subtotal", "average"].contains(&plain(cell).as_str())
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
    if cell.contains([',', ';', '\t', '"', '\r', '\n']) {
        format!("\"{guard}{}\"", cell.replace('"', "\"\""))
    } else {
        format!("{guard}{cell}")
    }
}

/// Also true of text that already looks guarded, so that it reads back as it was.
fn needs_guard(cell: &str) -> bool {
    cell.trim_start_matches('\'').trim_start().starts_with(['=', '+', '-', '@'])
}

fn unguarded(cell: &str) -> &str {
    let cell = cell.trim();
    cell.strip_prefix('\'').filter(|rest| needs_guard(rest)).unwrap_or(cell).trim()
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
        let mut widths = sample_widths(text, separator);
        widths.sort_unstable();
        let score = widths.len() + widths.chunk_by(|a, b| a == b).map(<[usize]>::len).max().unwrap_or(0);
        // A single column is read as comma-separated.
        (score, score > 0 || separator == b',')
    };
    SEPARATORS.into_iter().max_by_key(fit).unwrap_or(b',')
}

/// The number of cells in each of the first rows that `separator` splits.
fn sample_widths(text: &str, separator: u8) -> Vec<usize> {
    let mut fields = CellReader::new(text, separator);
    let mut widths = Vec::new();
    for _ in 0..SAMPLE_ROWS {
        let (mut width, mut torn) = (0, 0);
        while let Some((field, ends_row)) = fields.next() {
            width += 1;
            // A split inside a quoted cell leaves an odd quotation mark on either side.
            torn += field.iter().filter(|&&byte| byte == b'"').count() % 2;
            if ends_row {
                break;
            }
        }
        if width > 1 && torn < 2 {
            widths.push(width);
        }
    }
    widths
}

/// Reads one cell at a time, so that a row of millions of empty cells is never held whole.
struct CellReader<'a> {
    reader: csv_core::Reader,
    rest: &'a [u8],
    buffer: Vec<u8>,
}

impl<'a> CellReader<'a> {
    fn new(text: &'a str, separator: u8) -> Self {
        let reader = csv_core::ReaderBuilder::new().delimiter(separator).build();
        Self { reader, rest: text.as_bytes(), buffer: vec![0; 256] }
    }

    /// The line on which the next row begins. The reader skips empty lines.
    fn next_line(&self) -> usize {
        self.reader.line() as usize + self.rest.iter().take_while(|&&byte| byte == b'\n').count()
    }

    /// The next cell, and whether it is the last of its row.
    fn next(&mut self) -> Option<(&[u8], bool)> {
        let mut length = 0;
        loop {
            let (result, read, written) = self.reader.read_field(self.rest, &mut self.buffer[length..]);
            self.rest = &self.rest[read..];
            length += written;
            match result {
                ReadFieldResult::InputEmpty => {}
                ReadFieldResult::OutputFull => self.buffer.resize(2 * self.buffer.len(), 0),
                ReadFieldResult::Field { record_end } => return Some((&self.buffer[..length], record_end)),
                ReadFieldResult::End => return None,
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn cells(bytes: &[u8]) -> Vec<Vec<String>> {
        read(bytes).unwrap().iter().map(|row| row.cells().map(|(_, cell)| cell.to_owned()).collect()).collect()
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
    fn empty_cells_are_not_kept() {
        let rows = read(format!("a{}z{}", ",".repeat(MAX_COLUMNS - 1), ",".repeat(100_000)).as_bytes()).unwrap();
        assert_eq!((rows[0].text.as_str(), &rows[0].ends[..]), ("az", &[(0, 1), (255, 2)][..]));
        assert_eq!([0, 1, 255, 256].map(|column| rows[0].cell(column)), ["a", "", "z", ""]);
    }

    #[test]
    fn a_long_cell_is_read_whole_and_accents_are_composed() {
        let long = "x".repeat(5000);
        assert_eq!(cells(format!("Zoe\u{308},{long}").as_bytes()), [["Zoë", &long]]);
    }

    #[test]
    fn formulas_are_written_as_text_and_read_back() {
        let row = ["=1+1", "'=x", "@a;=b", "-", "'quoted'", "say \"hi\""].map(String::from).to_vec();
        let bytes = write([row.clone()]);
        assert_eq!(bytes, "\u{feff}'=1+1,''=x,\"'@a;=b\",'-,'quoted',\"say \"\"hi\"\"\"\r\n".as_bytes());
        assert_eq!(cells(&bytes), [row]);
    }

    #[test]
    fn what_another_writer_quotes_is_read_back() {
        let rows = [["a,b", "say \"hi\"", "two\nlines"], ["\"", "x;y", "z"]];
        for style in [csv::QuoteStyle::Always, csv::QuoteStyle::Necessary] {
            let mut writer = csv::WriterBuilder::new().quote_style(style).from_writer(Vec::new());
            rows.iter().for_each(|row| writer.write_record(row).unwrap());
            assert_eq!(cells(&writer.into_inner().unwrap()), rows);
        }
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
