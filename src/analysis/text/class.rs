/// The character table covers the first two Unicode planes; the next two hold only Han characters.
pub const TABLE_END: u32 = 0x20000;

/// How a character takes part in words. Shared with `build.rs`, which writes the table.
#[derive(Clone, Copy, PartialEq, Debug)]
pub enum CharClass {
    /// Ends a token.
    Separator,
    Letter,
    /// A Chinese character: a token by itself, and part of a bigram with each neighbour.
    Han,
    /// A letter of another script that is written without spaces.
    Unspaced,
    /// A combining mark, which belongs to the preceding letter.
    Mark,
    Ignored,
    /// Folds to several characters.
    Expands,
}
