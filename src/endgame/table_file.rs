//! A table as bytes. docs/endgames.md describes the format.

use std::io::{Read, Write};
use std::sync::OnceLock;

use flate2::Compression;
use flate2::bufread::DeflateDecoder;
use flate2::write::DeflateEncoder;

use super::layout::TableLayout;
use super::solver::map_in_parallel;
use super::table::{EndgameTable, TableSummary, TableValues};

const MAGIC: &[u8; 16] = b"caravan table 1\n";
/// Values are compressed so many at a time, and a block is unpacked when it is first looked at.
const BLOCK: usize = 1 << 14;
/// The rules' signature, the number of positions, and two summaries of five numbers.
const HEADER_NUMBERS: usize = 12;

pub struct PackedValues {
    bytes: Vec<u8>,
    /// Where each block begins, and where the last ends.
    offsets: Vec<usize>,
    blocks: Vec<OnceLock<Box<[u16; BLOCK]>>>,
}

impl PackedValues {
    #[inline(always)]
    pub fn get(&self, index: usize) -> u16 {
        self.blocks[index / BLOCK].get_or_init(|| self.unpack(index / BLOCK))[index % BLOCK]
    }

    #[cold]
    fn unpack(&self, block: usize) -> Box<[u16; BLOCK]> {
        let mut planes = vec![0; 2 * BLOCK];
        let packed = &self.bytes[self.offsets[block]..self.offsets[block + 1]];
        if let Err(error) = DeflateDecoder::new(packed).read_exact(&mut planes) {
            log::error!("an endgame table passed its checksum but cannot be unpacked: {error}");
            planes.fill(0);
        }
        Box::new(std::array::from_fn(|at| u16::from_le_bytes([planes[at], planes[BLOCK + at]])))
    }
}

/// The low bytes of all values come before the high ones, which are mostly zero.
fn pack(values: &[u16]) -> Vec<u8> {
    let mut planes = vec![0; 2 * BLOCK];
    for (at, value) in values.iter().enumerate() {
        [planes[at], planes[BLOCK + at]] = value.to_le_bytes();
    }
    let mut encoder = DeflateEncoder::new(Vec::new(), Compression::new(2));
    encoder.write_all(&planes).and_then(|()| encoder.finish()).expect("a vector can be written to")
}

impl EndgameTable {
    /// `signature` stands for the rules and the ending.
    pub fn to_bytes(&self, signature: u64, in_parallel: bool) -> Vec<u8> {
        let values = match &self.values {
            TableValues::Plain(values) => values,
            TableValues::Packed(packed) => return packed.bytes.clone(),
        };
        let blocks = map_in_parallel(values.chunks(BLOCK).collect(), in_parallel, pack);
        let summary = |s: TableSummary| {
            [s.won, s.drawn, s.lost, s.longest.unwrap_or(u64::MAX), s.most_plies.into()]
        };
        let header = [signature, self.layout.positions()]
            .into_iter()
            .chain(self.summaries.into_iter().flat_map(summary));
        let mut bytes = MAGIC.to_vec();
        bytes.extend(header.flat_map(u64::to_le_bytes));
        bytes.extend(blocks.iter().flat_map(|block| (block.len() as u32).to_le_bytes()));
        blocks.iter().for_each(|block| bytes.extend_from_slice(block));
        bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
        bytes
    }

    /// `None` if the bytes are damaged, of another version, or for other rules.
    pub fn from_bytes(bytes: Vec<u8>, signature: u64, layout: TableLayout) -> Option<EndgameTable> {
        let (body, checksum) = bytes.split_last_chunk::<4>()?;
        let (header, rest) = body.strip_prefix(MAGIC)?.split_at_checked(8 * HEADER_NUMBERS)?;
        let header: Vec<u64> =
            header.as_chunks().0.iter().map(|&n| u64::from_le_bytes(n)).collect();
        if crc32fast::hash(body).to_le_bytes() != *checksum
            || header[..2] != [signature, layout.positions()]
        {
            return None;
        }
        let count = usize::try_from(layout.positions()).ok()?.div_ceil(BLOCK);
        let (lengths, packed) = rest.split_at_checked(4 * count)?;
        let mut offsets = vec![body.len() - packed.len()];
        for &length in lengths.as_chunks().0 {
            offsets
                .push(offsets[offsets.len() - 1].checked_add(u32::from_le_bytes(length) as usize)?);
        }
        let summaries = [&header[2..7], &header[7..]].map(|numbers| TableSummary {
            won: numbers[0],
            drawn: numbers[1],
            lost: numbers[2],
            longest: Some(numbers[3]).filter(|&index| index < layout.positions()),
            most_plies: numbers[4] as u16,
        });
        (offsets[count] == body.len()).then_some(())?;
        let blocks = std::iter::repeat_with(OnceLock::new).take(count).collect();
        let values = TableValues::Packed(PackedValues { bytes, offsets, blocks });
        Some(EndgameTable { layout, values, summaries })
    }
}
