//! Normalizes line endings, so that line numbers are the same whichever system wrote the file.

use std::io::{self, Read};

const MAX_LINE_BYTES: usize = 4 << 20;

/// Converts CR and CRLF to LF, and NUL to a space. Fails on a line longer than `MAX_LINE_BYTES`.
pub struct LineEndingNormalizer<R> {
    source: R,
    follows_cr: bool,
    line: usize,
    line_bytes: usize,
}

impl<R> LineEndingNormalizer<R> {
    pub fn new(source: R) -> Self {
        Self { source, follows_cr: false, line: 1, line_bytes: 0 }
    }
}

impl<R: Read> Read for LineEndingNormalizer<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let (count, mut written) = (self.source.read(buffer)?, 0);
        for index in 0..count {
            let byte = buffer[index];
            if std::mem::replace(&mut self.follows_cr, byte == b'\r') && byte == b'\n' {
                continue;
            }
            self.line_bytes += 1;
            buffer[written] = match byte {
                b'\r' | b'\n' => {
                    (self.line, self.line_bytes) = (self.line + 1, 0);
                    b'\n'
                }
                0 => b' ',
                _ => byte,
            };
            written += 1;
        }
        if self.line_bytes > MAX_LINE_BYTES {
            return Err(io::Error::other(format!("line {}: it is longer than 4 MB", self.line)));
        }
        if written == 0 && count > 0 { self.read(buffer) } else { Ok(written) }
    }
}
