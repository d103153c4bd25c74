//! Rewrites text as space-separated tokens, with case, accents and Unicode compatibility forms folded.

use super::{chars, class::CharClass};
use bytemuck::cast;
use wide::i8x16;

/// Spaces after the last word, so that blocks and hashes can read past it.
const PADDING: usize = 80;

pub const SPACES: i8x16 = splat(b' ');

const fn splat(byte: u8) -> i8x16 {
    i8x16::splat(byte as i8)
}

/// Folded text. The buffer is kept longer than the text, so that every write is one of sixteen bytes.
#[derive(Default)]
pub struct Folded {
    buffer: Vec<u8>,
    end: usize,
    /// Within unspaced text: where the last character starts, its class, and whether it is the run's first.
    unspaced_char: Option<(usize, CharClass, bool)>,
}

impl Folded {
    /// Returns the words of `text` followed by padding, and where they end. Scripts without spaces give overlapping
    /// character bigrams.
    pub fn fold(&mut self, text: &str) -> (&[u8], usize) {
        self.end = 0;
        self.append(text);
        self.finish()
    }

    /// Reserves room for `byte_count` bytes of folded text.
    pub fn with_capacity(byte_count: usize) -> Self {
        Self { buffer: vec![0; byte_count + PADDING], ..Self::default() }
    }

    /// Adds the words of `text` and a space after those that it holds. Returns the offset at which they end.
    pub fn append(&mut self, text: &str) -> usize {
        let mut rest = text;
        while !rest.is_empty() {
            if self.unspaced_char.is_none() {
                rest = rest.get(self.copy_ascii(rest.as_bytes())..).unwrap_or_default();
            }
            let mut chars = rest.chars();
            while let Some(c) = chars.next() {
                let next = chars.as_str().as_bytes();
                if matches!(c, '+' | '#') && next.first().is_some_and(u8::is_ascii_alphabetic) {
                    self.push(CharClass::Separator, ' ');
                } else {
                    chars::fold(c, &mut |class, c| self.push(class, c));
                }
                if self.unspaced_char.is_none() && matches!(next, [..0x80, ..0x80, ..]) {
                    break;
                }
            }
            rest = chars.as_str();
        }
        self.push(CharClass::Separator, ' ');
        self.end
    }

    /// Returns all appended words followed by padding, and where they end.
    pub fn finish(&mut self) -> (&[u8], usize) {
        let end = self.end;
        for _ in 0..PADDING / 16 {
            self.write(SPACES, 16);
        }
        (&self.buffer, end)
    }

    /// Appends the first `length` of `bytes`.
    #[inline]
    fn write(&mut self, bytes: i8x16, length: usize) {
        if self.end + 16 > self.buffer.len() {
            self.grow_buffer();
        }
        if let Some(to) = self.buffer.split_at_mut(self.end).1.first_chunk_mut::<16>() {
            *to = cast(bytes);
        }
        self.end += length;
    }

    #[cold]
    fn grow_buffer(&mut self) {
        self.buffer.resize(2 * self.buffer.len() + 512, 0);
    }

    /// Folds the leading ASCII of `bytes`, sixteen at a time, up to a `+` or `#`. Returns the number of bytes consumed.
    fn copy_ascii(&mut self, bytes: &[u8]) -> usize {
        let mut consumed = 0;
        loop {
            let rest = bytes.split_at(consumed).1;
            let block: i8x16 = cast(rest.first_chunk().copied().unwrap_or_else(|| {
                let mut padded = [0xFF_u8; 16];
                padded[..rest.len()].copy_from_slice(rest);
                padded
            }));
            // A space is the bit 0x20, which also converts an ASCII letter to lower case.
            let lower = block | SPACES;
            let letter = lower.simd_gt(const { splat(b'a' - 1) }) & const { splat(b'z' + 1) }.simd_gt(lower);
            let digit = block.simd_gt(const { splat(b'0' - 1) }) & const { splat(b'9' + 1) }.simd_gt(block);
            let stops =
                (block | block.simd_eq(const { splat(b'+') }) | block.simd_eq(const { splat(b'#') })).to_bitmask();
            let folded = (lower & (letter | digit)) | SPACES;
            if stops != 0 {
                self.write(folded, stops.trailing_zeros() as usize);
                return consumed + stops.trailing_zeros() as usize;
            }
            self.write(folded, 16);
            consumed += 16;
        }
    }

    fn push(&mut self, class: CharClass, c: char) {
        match class {
            CharClass::Han | CharClass::Unspaced => self.push_bigram(class, c),
            CharClass::Mark if matches!(self.buffer[..self.end], [] | [.., b' ']) => {}
            CharClass::Mark => self.write_char(c),
            _ => {
                self.end_run();
                match c {
                    // C++, g++, C# and F# are words; "1+1" and "page#top" are not.
                    '+' | '#' if self.follows_short_name() => self.write_char(c),
                    _ if class == CharClass::Separator => self.write_char(' '),
                    '\u{1161}'..='\u{11C2}' => self.push_jamo(c),
                    _ => self.write_char(c),
                }
            }
        }
    }

    /// Appends `c` in UTF-8, encoded into one number so that it takes a single write.
    fn write_char(&mut self, c: char) {
        let c = c as u32;
        let continuation_byte = |shift: u32| 0x80 | c >> shift & 0x3F;
        let (bytes, length) = match c {
            ..0x80 => (c, 1),
            0x80..0x800 => (0xC0 | c >> 6 | continuation_byte(0) << 8, 2),
            0x800..0x10000 => (0xE0 | c >> 12 | continuation_byte(6) << 8 | continuation_byte(0) << 16, 3),
            _ => (
                0xF0 | c >> 18 | continuation_byte(12) << 8 | continuation_byte(6) << 16 | continuation_byte(0) << 24,
                4,
            ),
        };
        self.write(cast([bytes, 0, 0, 0]), length);
    }

    /// Whether the last word is one letter, with or without a plus.
    fn follows_short_name(&self) -> bool {
        let text = &self.buffer[..self.end];
        matches!(text.strip_suffix(b"+").unwrap_or(text), [b'a'..=b'z'] | [.., b' ', b'a'..=b'z'])
    }

    /// Appends a space, and then again the character (with its marks) in `buffer[start..end]`.
    #[inline]
    fn repeat_char(&mut self, start: usize, end: usize) {
        self.write(SPACES, 1);
        let character = self.buffer.split_at(start).1.first_chunk::<16>().copied().unwrap_or_default();
        self.write(cast(character), if end - start <= 16 { end - start } else { 0 });
    }

    /// Writes the bigram of the last character and `c`. A Han character is also written as a unigram.
    fn push_bigram(&mut self, class: CharClass, c: char) {
        let end = self.end;
        match self.unspaced_char {
            None => self.write_char(' '),
            Some((start, last, first)) => {
                (0..usize::from(!first) + usize::from(last == CharClass::Han))
                    .for_each(|_| self.repeat_char(start, end));
            }
        }
        self.unspaced_char = Some((self.end, class, self.unspaced_char.is_none()));
        self.write_char(c);
    }

    fn end_run(&mut self) {
        if let Some((start, class, first)) = self.unspaced_char.take() {
            if class == CharClass::Han && !first {
                self.repeat_char(start, self.end);
            }
            self.write_char(' ');
        }
    }

    fn push_jamo(&mut self, c: char) {
        // Korean letters take three bytes.
        let start = self.end.saturating_sub(3);
        let last = str::from_utf8(&self.buffer[start..self.end]).ok().and_then(|tail| tail.chars().next());
        let syllable = last.and_then(|last| chars::compose_hangul(last, c));
        if syllable.is_some() {
            self.end = start;
        }
        self.write_char(syllable.unwrap_or(c));
    }
}
