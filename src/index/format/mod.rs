//! The catalogue file: a magic string, a 16-bit version, and then frames.
//!
//! A frame is a 32-bit length, a 64-bit checksum and a payload. Each checksum is seeded with the previous one, so a
//! missing or reordered frame is detected. Integers are little-endian. In version 2 each payload is a [`Section`].
//! The file holds no inverted index: that is built on load, so the file stays valid when text analysis changes.

mod v1;

use super::{
    catalogue::Catalogue,
    limits::{check_catalogue_size, corrupted_error},
    loader::CatalogueLoader,
    section::Section,
};
use crate::{Error, ErrorCode, Meaning, bytes};
use std::sync::Arc;
use xxhash_rust::xxh64::xxh64;

const MAGIC: &[u8] = b"PENCHANT CATALOGUE";
const VERSION: u16 = 2;
const PREAMBLE_BYTES: usize = MAGIC.len() + size_of::<u16>();
const FRAME_HEADER_BYTES: usize = size_of::<u32>() + size_of::<u64>();

fn wrong_format_error() -> Error {
    Error::new(ErrorCode::InvalidCatalogue, "this is not a catalogue from `penchant index`: check its URL")
}

/// Returns the file that holds `sections`.
pub fn write_catalogue<'a>(sections: impl IntoIterator<Item = &'a Section>) -> Result<Vec<u8>, Error> {
    let (mut file, mut checksum, mut payload) = (MAGIC.to_vec(), 0, Vec::new());
    file.extend(VERSION.to_le_bytes());
    for section in sections.into_iter().chain([&Section::End]) {
        payload.clear();
        bytes::write(section, &mut payload);
        checksum = xxh64(&payload, checksum);
        file.extend((payload.len() as u32).to_le_bytes());
        file.extend(checksum.to_le_bytes());
        file.extend(&payload);
        check_catalogue_size(0, file.len())?;
    }
    Ok(file)
}

enum PayloadDecoder {
    V1(v1::BlockDecoder),
    V2 { has_ended: bool },
}

/// Reads a file incrementally, as its bytes arrive.
pub struct CatalogueReader {
    /// The bytes of an incomplete preamble or frame.
    buffer: Vec<u8>,
    /// `None` until the preamble has been read.
    decoder: Option<PayloadDecoder>,
    previous_checksum: u64,
    loader: CatalogueLoader,
}

impl CatalogueReader {
    /// `meaning` is used if the file was built with it.
    pub fn new(meaning: Option<Arc<Meaning>>) -> Self {
        Self { buffer: Vec::new(), decoder: None, previous_checksum: 0, loader: CatalogueLoader::new(meaning) }
    }

    /// Consumes the next `bytes` of the file.
    pub fn read(&mut self, bytes: &[u8]) -> Result<(), Error> {
        self.buffer.extend_from_slice(bytes);
        check_catalogue_size(0, self.buffer.len())?;
        let mut remaining = &self.buffer[..];
        let decoder = match &mut self.decoder {
            Some(decoder) => decoder,
            None => match remaining.split_off(..PREAMBLE_BYTES) {
                Some(preamble) => self.decoder.insert(read_preamble(preamble)?),
                None => return Ok(()),
            },
        };
        while let Some((frame_header, body)) = remaining.split_first_chunk::<FRAME_HEADER_BYTES>() {
            let (length, checksum) = frame_header.split_at(size_of::<u32>());
            let length = u32::from_le(bytemuck::pod_read_unaligned(length));
            let Some((payload, later)) = body.split_at_checked(length as usize) else { break };
            self.previous_checksum = xxh64(payload, self.previous_checksum);
            if self.previous_checksum.to_le_bytes() != checksum {
                return Err(corrupted_error());
            }
            for section in decoder.decode(payload).ok_or_else(corrupted_error)? {
                self.loader.add(section)?;
            }
            remaining = later;
        }
        let consumed = self.buffer.len() - remaining.len();
        self.buffer.drain(..consumed);
        Ok(())
    }

    /// Call at the end of the file. Returns the loader, which has yet to run its steps.
    pub fn finish(self) -> Result<CatalogueLoader, Error> {
        match self.decoder {
            Some(PayloadDecoder::V1(_) | PayloadDecoder::V2 { has_ended: true }) if self.buffer.is_empty() => {
                Ok(self.loader)
            }
            None if !self.buffer.iter().zip(MAGIC).all(|(a, b)| a == b) => Err(wrong_format_error()),
            _ => Err(corrupted_error()),
        }
    }
}

fn read_preamble(preamble: &[u8]) -> Result<PayloadDecoder, Error> {
    let version = preamble.strip_prefix(MAGIC).ok_or_else(wrong_format_error)?;
    match u16::from_le(bytemuck::pod_read_unaligned(version)) {
        0 => Err(corrupted_error()),
        1 => Ok(PayloadDecoder::V1(v1::BlockDecoder::default())),
        VERSION => Ok(PayloadDecoder::V2 { has_ended: false }),
        _ => Err(Error::new(ErrorCode::NewerCatalogue, "the catalogue needs a newer version of Penchant")),
    }
}

impl PayloadDecoder {
    fn decode(&mut self, payload: &[u8]) -> Option<Vec<Section>> {
        match self {
            Self::V1(decoder) => decoder.decode(payload),
            Self::V2 { has_ended } => {
                let (section, _) = bytes::take(payload)?;
                *has_ended = matches!(section, Section::End);
                Some(vec![section])
            }
        }
    }
}

impl Catalogue {
    /// Reads a file that `penchant index` wrote. With the pack that the file was built with, items that are not in the
    /// catalogue get embeddings too.
    pub fn from_bytes(bytes: &[u8], meaning: Option<Arc<Meaning>>) -> Result<Self, Error> {
        let mut reader = CatalogueReader::new(meaning);
        bytes.chunks(1 << 20).try_for_each(|chunk| reader.read(chunk))?;
        reader.finish()?.finish()
    }
}
