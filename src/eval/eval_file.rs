//! What `--eval-file` names: weights as text, or a network file, which holds weights and the
//! network that corrects them. docs/training.md has the format.

use std::path::Path;

use super::network::{LANES, Lanes, Parameters, Symmetry};
use super::{Weights, WeightsFile};
use crate::text::{decode, read_bytes};
use crate::variant::{Fingerprint, Variant};

const MAGIC: &[u8; 16] = b"caravan-network\n";
const VERSION: u16 = 1;
/// The network of the largest game has under 4 MiB.
const MAX_BYTES: u64 = 8 << 20;
/// By their code in the file. 0 is for no network.
const SYMMETRIES: [Option<Symmetry>; 4] =
    [None, Some(Symmetry::Mirrored), Some(Symmetry::Rotated), Some(Symmetry::Folded)];

/// The networks that ship inside the program. A game finds its own by its rules.
static TRAINED: [&[u8]; 4] = [
    include_bytes!("network/trained/modern-kamil.net"),
    include_bytes!("network/trained/jamal.net"),
    include_bytes!("network/trained/camelopard.net"),
    include_bytes!("network/trained/oblong.net"),
];

#[derive(Debug)]
pub struct EvalFile {
    pub weights: WeightsFile,
    pub network: Option<Parameters>,
}

impl EvalFile {
    pub fn read(path: &Path) -> Result<EvalFile, String> {
        let bytes = read_bytes(path, MAX_BYTES)
            .map_err(|error| format!("cannot read {}: {error}", path.display()))?;
        EvalFile::parse(&bytes, &path.display().to_string())
    }

    pub fn parse(bytes: &[u8], source: &str) -> Result<EvalFile, String> {
        let Some(rest) = bytes.strip_prefix(MAGIC) else {
            return Ok(EvalFile {
                weights: WeightsFile::parse(&decode(bytes), source)?,
                network: None,
            });
        };
        let version = rest.first_chunk().map_or(VERSION, |&version| u16::from_le_bytes(version));
        if version != VERSION {
            return Err(format!(
                "{source} has format version {version}, but this Caravan reads only {VERSION}"
            ));
        }
        let damaged = |why| format!("{source} is damaged: {why}");
        let is_whole =
            |(body, sum): &(&[u8], &[u8; 4])| crc32fast::hash(body).to_le_bytes() == **sum;
        let (body, _) = (bytes.split_last_chunk().filter(is_whole))
            .ok_or_else(|| damaged("its checksum is wrong, so it was cut short or changed"))?;
        let (text, network) =
            split(body).ok_or_else(|| damaged("its parts do not fit together"))?;
        let weights = WeightsFile::parse(text, source)?;
        if fingerprint_of(bytes) != Some(weights.fingerprint) {
            return Err(damaged("its two fingerprints differ"));
        }
        Ok(EvalFile { weights, network })
    }

    /// The network that ships for a game's rules, if one does.
    pub(super) fn trained_for(variant: &Variant) -> Option<EvalFile> {
        let fingerprint = Some(variant.fingerprint());
        let bytes = TRAINED.iter().find(|bytes| fingerprint_of(bytes) == fingerprint)?;
        Some(EvalFile::parse(bytes, "the built-in network").expect("a built-in network is whole"))
    }

    /// A network file.
    pub fn bytes(variant: &Variant, weights: &Weights, network: Option<&Parameters>) -> Vec<u8> {
        let text = WeightsFile::text(variant, weights);
        let symmetry = network.map(|network| network.symmetry);
        let code = SYMMETRIES.iter().take_while(|&&other| other != symmetry).count();
        let mut bytes = MAGIC.to_vec();
        bytes.extend(VERSION.to_le_bytes());
        bytes.extend(variant.fingerprint().0.to_le_bytes());
        bytes.push(code as u8);
        bytes.extend((text.len() as u32).to_le_bytes());
        bytes.extend(text.bytes());
        let rows = network.iter().flat_map(|network| &network.rows);
        bytes.extend(rows.flat_map(|row| row.0).flat_map(i16::to_le_bytes));
        bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
        bytes
    }
}

fn fingerprint_of(bytes: &[u8]) -> Option<Fingerprint> {
    Some(Fingerprint(u64::from_le_bytes(*bytes.get(MAGIC.len() + 2..)?.first_chunk()?)))
}

/// The weights' text and the network.
fn split(body: &[u8]) -> Option<(&str, Option<Parameters>)> {
    let (&code, rest) = body.get(MAGIC.len() + 2 + 8..)?.split_first()?;
    let (&length, rest) = rest.split_first_chunk()?;
    let (text, rest) = rest.split_at_checked(u32::from_le_bytes(length) as usize)?;
    let (rows, []) = rest.as_chunks::<{ 2 * LANES }>() else { return None };
    let row = |bytes: &[u8; 2 * LANES]| {
        Lanes(std::array::from_fn(|lane| i16::from_le_bytes(bytes.as_chunks().0[lane])))
    };
    let network = match *SYMMETRIES.get(usize::from(code))? {
        Some(symmetry) => Some(Parameters { symmetry, rows: rows.iter().map(row).collect() }),
        None if rows.is_empty() => None,
        None => return None,
    };
    Some((str::from_utf8(text).ok()?, network))
}
