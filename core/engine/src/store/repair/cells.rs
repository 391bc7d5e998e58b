//! The rows in a database's pages, read without following its trees. Whatever makes no sense is `None`.

use std::borrow::Cow;

use rusqlite::types::Value;

use super::image::{Image, PAGE_BYTES, word};

const INDEX_INTERIOR: u8 = 0x02;
const INDEX_LEAF: u8 = 0x0a;
const TABLE_LEAF: u8 = 0x0d;
const CELL_COUNT_AT: usize = 3;
const LEAF_HEADER_BYTES: usize = 8;
const PAGE_NUMBER_BYTES: usize = 4;

/// How much of a row stays in its page. The rest is in a chain of overflow pages.
const MOST_IN_A_TABLE_PAGE: usize = PAGE_BYTES - 35;
const MOST_IN_AN_INDEX_PAGE: usize = (PAGE_BYTES - 12) * 64 / 255 - 23;
const LEAST_IN_A_PAGE: usize = (PAGE_BYTES - 12) * 32 / 255 - 23;

/// A row of some table, or an entry of some index.
pub(super) struct Cell {
    /// Absent in an index, and in a table without row ids.
    pub rowid: Option<i64>,
    pub values: Vec<Value>,
    /// Whether a text had bytes that are not UTF-8, which were replaced.
    pub garbled: bool,
}

impl Image {
    /// Every cell that can be read. Free pages hold none, since what is deleted is overwritten.
    pub(super) fn cells(&self) -> impl Iterator<Item = Cell> {
        self.pages().flat_map(move |page| {
            let offsets = cell_offsets(page).unwrap_or_default().iter().map(|offset| u16::from_be_bytes(*offset));
            offsets.filter_map(move |offset| self.cell(page[0], page.get(offset.into()..)?))
        })
    }

    fn cell(&self, kind: u8, mut bytes: &[u8]) -> Option<Cell> {
        if kind == INDEX_INTERIOR {
            bytes.split_off(..PAGE_NUMBER_BYTES)?;
        }
        let length = usize::try_from(varint(&mut bytes)?).ok().filter(|&length| length <= self.bytes().len())?;
        let (rowid, most_in_page) = match kind {
            TABLE_LEAF => (Some(varint(&mut bytes)?), MOST_IN_A_TABLE_PAGE),
            _ => (None, MOST_IN_AN_INDEX_PAGE),
        };
        record(rowid, &self.payload(bytes, length, most_in_page)?)
    }

    fn payload<'a>(&self, bytes: &'a [u8], length: usize, most_in_page: usize) -> Option<Cow<'a, [u8]>> {
        if length <= most_in_page {
            return bytes.get(..length).map(Cow::Borrowed);
        }
        let filling_the_last_page = LEAST_IN_A_PAGE + (length - LEAST_IN_A_PAGE) % (PAGE_BYTES - PAGE_NUMBER_BYTES);
        let in_page = if filling_the_last_page <= most_in_page { filling_the_last_page } else { LEAST_IN_A_PAGE };
        let (mut payload, mut next) = (bytes.get(..in_page)?.to_vec(), word(bytes, in_page)?);
        while payload.len() < length {
            let page = self.page(next).filter(|page| page.len() == PAGE_BYTES)?;
            payload.extend(&page[PAGE_NUMBER_BYTES..]);
            next = word(page, 0)?;
        }
        payload.truncate(length);
        Some(payload.into())
    }
}

fn cell_offsets(page: &[u8]) -> Option<&[[u8; 2]]> {
    let header_bytes = match *page.first()? {
        TABLE_LEAF | INDEX_LEAF => LEAF_HEADER_BYTES,
        INDEX_INTERIOR => LEAF_HEADER_BYTES + PAGE_NUMBER_BYTES,
        _ => return None,
    };
    let count = u16::from_be_bytes(*page.get(CELL_COUNT_AT..)?.first_chunk()?);
    let offsets = page.get(header_bytes..)?.as_chunks().0;
    Some(&offsets[..offsets.len().min(count.into())])
}

/// A header of its own length and of each value's type, and then the values, with nothing left over.
fn record(rowid: Option<i64>, payload: &[u8]) -> Option<Cell> {
    let mut rest = payload;
    let header_bytes = usize::try_from(varint(&mut rest)?).ok()?;
    let (mut types, mut body) = rest.split_at_checked(header_bytes.checked_sub(payload.len() - rest.len())?)?;
    let mut cell = Cell { rowid, values: Vec::new(), garbled: false };
    while !types.is_empty() {
        cell.values.push(value(varint(&mut types)?, &mut body, &mut cell.garbled)?);
    }
    body.is_empty().then_some(cell)
}

fn value(serial_type: i64, body: &mut &[u8], garbled: &mut bool) -> Option<Value> {
    const INTEGER_BYTES: [usize; 6] = [1, 2, 3, 4, 6, 8];
    const REAL: usize = 7;
    const ZERO: usize = 8;
    const ONE: usize = 9;
    const EMPTY_BLOB: usize = 12;

    let serial_type = usize::try_from(serial_type).ok()?;
    Some(match serial_type {
        0 => Value::Null,
        1..REAL => {
            let (first, rest) = body.split_off(..INTEGER_BYTES[serial_type - 1])?.split_first()?;
            Value::Integer(rest.iter().fold(first.cast_signed().into(), |high, &low| high << u8::BITS | i64::from(low)))
        }
        REAL => Value::Real(f64::from_be_bytes(*body.split_off(..size_of::<f64>())?.first_chunk()?)),
        ZERO => Value::Integer(0),
        ONE => Value::Integer(1),
        _ => {
            // Even types are blobs and odd ones texts, each a byte longer than the one before.
            let bytes = body.split_off(..serial_type.checked_sub(EMPTY_BLOB)? >> 1)?;
            if serial_type & 1 == 0 {
                return Some(Value::Blob(bytes.into()));
            }
            let text = String::from_utf8_lossy(bytes);
            *garbled |= matches!(text, Cow::Owned(_));
            Value::Text(text.into_owned())
        }
    })
}

/// Seven bits from each of up to eight bytes, while their high bits are set, and then a whole ninth.
fn varint(bytes: &mut &[u8]) -> Option<i64> {
    const MORE: u8 = 0x80;

    let mut number = 0;
    for _ in 0..size_of::<i64>() {
        let byte = *bytes.split_off_first()?;
        number = number << MORE.trailing_zeros() | i64::from(byte & !MORE);
        if byte & MORE == 0 {
            return Some(number);
        }
    }
    Some(number << u8::BITS | i64::from(*bytes.split_off_first()?))
}
