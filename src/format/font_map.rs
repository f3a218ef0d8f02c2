//! Whether a font file has a character, from its `cmap` table.

fn number(bytes: &[u8], at: usize, width: usize) -> Option<usize> {
    Some(bytes.get(at..at.checked_add(width)?)?.iter().fold(0, |number, &byte| number << 8 | usize::from(byte)))
}

/// `index` picks a font of a collection.
pub fn covers(file: &[u8], index: u32, letter: char) -> bool {
    let look_up = || {
        let font = if file.starts_with(b"ttcf") { number(file, 12 + 4 * index as usize, 4)? } else { 0 };
        let mut tables = (0..number(file, font + 4, 2)?).map(|table| font + 12 + 16 * table);
        let map = file.get(number(file, tables.find(|&at| file.get(at..at + 4) == Some(b"cmap"))? + 8, 4)?..)?;
        let records = (0..number(map, 2, 2)?).map(|record| 4 + 8 * record);
        let is_unicode = |&at: &usize| {
            matches!((number(map, at, 2), number(map, at + 2, 2)), (Some(0), _) | (Some(3), Some(1 | 10)))
        };
        let mut subtables = records.filter(is_unicode).filter_map(|at| map.get(number(map, at + 4, 4)?..));
        Some(subtables.any(|subtable| glyph(subtable, letter as usize).is_some_and(|glyph| glyph != 0)))
    };
    look_up().unwrap_or(false)
}

/// Formats 4 and 12 are the two that Unicode fonts use.
fn glyph(table: &[u8], code: usize) -> Option<usize> {
    match number(table, 0, 2)? {
        4 => {
            let size = number(table, 6, 2)?;
            let segment = (0..size).step_by(2).find(|at| number(table, 14 + at, 2).is_none_or(|end| end >= code))?;
            let [start, delta, offset] = [1, 2, 3].map(|array| 16 + array * size + segment);
            let within = code.checked_sub(number(table, start, 2)?)?;
            let base = match number(table, offset, 2)? {
                0 => code,
                jump => number(table, offset + jump + 2 * within, 2).filter(|&glyph| glyph != 0)?,
            };
            Some((base + number(table, delta, 2)?) & 0xFFFF)
        }
        12 => {
            let mut groups = table.get(16..)?.chunks_exact(12).take(number(table, 12, 4)?);
            let group = groups.find(|group| number(group, 4, 4) >= Some(code))?;
            Some(number(group, 8, 4)? + code.checked_sub(number(group, 0, 4)?)?)
        }
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn inter_has_greek_and_no_kanji_and_a_torn_font_has_nothing() {
        let inter = include_bytes!("../../assets/fonts/Inter-Medium.otf");
        assert_eq!(['a', 'Ω', '♥', '大', '🜏'].map(|letter| covers(inter, 0, letter)), [true, true, true, false, false]);
        assert!((0..200).all(|length| !covers(&inter[..length], 0, 'a')));
    }
}
