//! Looks up a character's class and folded form in the table from `build.rs`.

use super::class::{CharClass, TABLE_END};
use std::sync::LazyLock;

include!(concat!(env!("OUT_DIR"), "/chars.rs"));

/// For each character, its class in the top byte, and its folded form (or its range in `EXPANSIONS`) below.
static TABLE: LazyLock<Vec<u32>> = LazyLock::new(|| {
    let mut table = Vec::with_capacity(TABLE_END as usize);
    let (mut expanded, mut last) = (0, 0);
    let ((lengths, classes, steps), _): ((Vec<i32>, Vec<i32>, Vec<i32>), _) =
        crate::bytes::take(RUNS).unwrap_or_default();
    for ((&length, &class), &step) in lengths.iter().zip(&classes).zip(&steps) {
        for _ in 0..length {
            let mut value = table.len() as i32;
            if class == CharClass::Expands as i32 {
                value = expanded << 8 | step;
                expanded += step;
            } else if step != 0 {
                last += step >> 1;
                value = last;
            }
            table.push((class << 24 | value) as u32);
        }
    }
    table
});

/// Calls `emit` with the folded form of `c`: none, one or several characters, each with its class.
#[inline]
pub fn fold(c: char, emit: &mut impl FnMut(CharClass, char)) {
    use CharClass::*;
    let Some(&entry) = TABLE.get(c as usize) else {
        return emit(if (c as u32) < 2 * TABLE_END { Han } else { Separator }, c);
    };
    let value = entry & 0xFF_FFFF;
    match [Separator, Letter, Han, Unspaced, Mark, Ignored, Expands, Separator][(entry >> 24 & 7) as usize] {
        Ignored => {}
        Expands => {
            let (start, length) = (value as usize >> 8, value as usize & 0xFF);
            EXPANSIONS.get(start..start + length).unwrap_or_default().chars().for_each(|c| fold(c, emit));
        }
        class => emit(class, char::from_u32(value).unwrap_or(' ')),
    }
}

/// Composes a Hangul vowel or final consonant with the preceding character (The Unicode Standard, section 3.12).
pub fn compose_hangul(previous: char, c: char) -> Option<char> {
    char::from_u32(match (u32::from(previous), u32::from(c)) {
        (lead @ 0x1100..=0x1112, vowel @ 0x1161..=0x1175) => 0xAC00 + ((lead - 0x1100) * 21 + vowel - 0x1161) * 28,
        (open @ 0xAC00..=0xD7A3, tail @ 0x11A8..=0x11C2) if (open - 0xAC00) % 28 == 0 => open + tail - 0x11A7,
        _ => return None,
    })
}
