//! Reads a pack's file. Numbers in it are little-endian, as they are in WebAssembly.

use super::{
    Meaning,
    lexicon::{Bucket, Lexicon},
    rows::{EmbeddingMatrix, PackedRow},
    topics::TopicTree,
};
use crate::{Error, ErrorCode};
use bytemuck::Pod;
use xxhash_rust::xxh64::xxh64;

const MAGIC: &[u8] = b"PENCHANT MEANING";
const VERSION: u32 = 1;

impl Meaning {
    /// Reads a meaning pack, such as `meaning/en.bin`.
    ///
    /// Any other bytes give an error with the code `"invalid-meaning"` that names the cause.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        parse_pack(bytes).map_err(|cause| Error::new(ErrorCode::InvalidMeaning, cause))
    }
}

fn parse_pack(bytes: &[u8]) -> Result<Meaning, &'static str> {
    const CORRUPTED: &str = "the meaning pack is cut short or damaged: download it again";
    let mut rest = bytes.strip_prefix(MAGIC).ok_or("this is not a meaning pack: check the address it came from")?;
    if take_number::<u32>(&mut rest).ok_or(CORRUPTED)? != VERSION {
        return Err("the meaning pack is of another format version: use the one that came with this release");
    }
    let checksum = take_number(&mut rest).filter(|&checksum| checksum == xxh64(rest, 0)).ok_or(CORRUPTED)?;
    parse_sections(rest, checksum).ok_or(CORRUPTED)
}

fn parse_sections(mut rest: &[u8], fingerprint: u64) -> Option<Meaning> {
    // The caller's bytes may be unaligned, so buckets are copied and not cast.
    let buckets: &[[u8; size_of::<Bucket>()]] = take_section(&mut rest)?;
    let codebook: &[[i8; 4]] = take_section(&mut rest)?;
    let rows: &[PackedRow] = take_section(&mut rest)?;
    let centroids = take_section(&mut rest)?;
    let topic_tree = TopicTree::new(centroids, take_section(&mut rest)?)?;
    let lexicon = Lexicon(buckets.iter().map(|&bucket| bytemuck::cast(bucket)).collect());
    let matrix = EmbeddingMatrix::new(codebook.try_into().ok()?, rows);
    rest.is_empty().then_some(Meaning { fingerprint, lexicon, matrix, topic_tree })
}

fn take_number<T: Pod>(rest: &mut &[u8]) -> Option<T> {
    rest.split_off(..size_of::<T>()).map(bytemuck::pod_read_unaligned)
}

/// A section is its length in bytes, then those bytes.
fn take_section<'a, T: Pod>(rest: &mut &'a [u8]) -> Option<&'a [T]> {
    let length = take_number::<u32>(rest)?;
    bytemuck::try_cast_slice(rest.split_off(..length as usize)?).ok()
}
