//! Writes the vector of each line of input under a meaning pack, as raw `f32`s, for scripts that measure packs.

use penchant::{Meaning, internal::EmbeddingAccumulator, internal::text};
use std::io::{self, BufWriter, Write};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let path = std::env::args().nth(1).ok_or("usage: vectors PACK < lines")?;
    let meaning = Meaning::from_bytes(&std::fs::read(path)?)?;
    let mut out = BufWriter::new(io::stdout().lock());
    for line in io::stdin().lines() {
        let (mut sum, mut vector) = (EmbeddingAccumulator::default(), [0.0; 128]);
        text::for_each_token(&line?, |token| {
            meaning.add(token, 1.0, &mut sum);
        });
        meaning.finish(&mut sum, &mut vector);
        out.write_all(bytemuck::cast_slice(&vector))?;
    }
    Ok(out.flush()?)
}
