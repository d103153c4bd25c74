//! Prints the tokens of each line of input as `key text` pairs, so that scripts split text as Penchant does.

use std::io::{self, BufWriter, Write};

fn main() -> io::Result<()> {
    let mut out = BufWriter::new(io::stdout().lock());
    for line in io::stdin().lines() {
        let mut pairs = Vec::new();
        penchant::internal::for_each_token(&line?, |token| {
            pairs.push(format!("{} {}", token.key, String::from_utf8_lossy(token.text)));
        });
        writeln!(out, "{}", pairs.join(" "))?;
    }
    out.flush()
}
