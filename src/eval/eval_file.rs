//! What `--eval-file` names: weights as text, or a network file, which holds weights and the
//! network that corrects them. docs/training.md has the format.

use super::error::{Damage, EvalFileError};
use super::network::{I16x16, LANES, NetworkWeights, Symmetry};
use super::{Weights, WeightsFile};
use crate::rules::{Fingerprint, Rules};
use crate::text::decode;

const MAGIC: &[u8; 16] = b"caravan-network\n";
/// Version 2 has turned pieces, and rows for hands and for the checks left.
const VERSION: u16 = 2;
/// By their code in the file. 0 is for no network.
const SYMMETRIES: [Option<Symmetry>; 4] =
    [None, Some(Symmetry::Mirrored), Some(Symmetry::Rotated), Some(Symmetry::Folded)];

/// A network that ships with the program. A game finds its own by its rules.
struct TrainedNetwork {
    name: &'static str,
    fingerprint: Option<Fingerprint>,
    /// Left out of a build that fetches its networks.
    bytes: Option<&'static [u8]>,
}

macro_rules! trained {
    ($($name:literal),*) => {
        &[$({
            const BYTES: &[u8] = include_bytes!(concat!("network/trained/", $name, ".net"));
            let bytes = if cfg!(feature = "networks") { Some(BYTES) } else { None };
            TrainedNetwork { name: $name, fingerprint: fingerprint_of(BYTES), bytes }
        },)*]
    };
}

static TRAINED: &[TrainedNetwork] = trained![
    "modern-kamil",
    "jamal",
    "camelopard",
    "oblong",
    "oblong-dice",
    "chess",
    "capablanca",
    "shatranj",
    "crazyhouse",
    "atomic",
    "antichess",
    "xiangqi"
];

impl TrainedNetwork {
    fn of(rules: &Rules) -> Option<&'static TrainedNetwork> {
        let fingerprint = Some(rules.fingerprint());
        TRAINED.iter().find(|network| network.fingerprint == fingerprint)
    }
}

#[derive(Debug)]
pub struct EvalFile {
    pub weights: WeightsFile,
    pub network: Option<NetworkWeights>,
}

impl EvalFile {
    #[cfg(feature = "cli")]
    pub fn read(path: &std::path::Path) -> Result<EvalFile, EvalFileError> {
        /// The network of the largest game has under 22 MiB.
        const MAX_BYTES: u64 = 32 << 20;
        let file = path.display().to_string();
        match crate::files::read_bytes(path, MAX_BYTES) {
            Ok(bytes) => EvalFile::parse(&bytes, &file),
            Err(error) => Err(EvalFileError::Unreadable { file, cause: error.into() }),
        }
    }

    pub fn parse(bytes: &[u8], source: &str) -> Result<EvalFile, EvalFileError> {
        let Some(rest) = bytes.strip_prefix(MAGIC) else {
            return Ok(EvalFile {
                weights: WeightsFile::parse(&decode(bytes), source)?,
                network: None,
            });
        };
        let version = rest.first_chunk().map_or(VERSION, |&version| u16::from_le_bytes(version));
        if !(1..=VERSION).contains(&version) {
            let (file, found) = (source.into(), version.to_string());
            return Err(EvalFileError::Version { file, found, known: VERSION });
        }
        let damaged = |damage: Damage| damage.in_file(source);
        let is_whole =
            |(body, sum): &(&[u8], &[u8; 4])| crc32fast::hash(body).to_le_bytes() == **sum;
        let (body, _) =
            (bytes.split_last_chunk().filter(is_whole)).ok_or_else(|| damaged(Damage::Checksum))?;
        let (text, network) = split(body).ok_or_else(|| damaged(Damage::Parts))?;
        let weights = WeightsFile::parse(text, source)?;
        if fingerprint_of(bytes) != Some(weights.fingerprint) {
            return Err(damaged(Damage::Fingerprints));
        }
        Ok(EvalFile { weights, network })
    }

    /// The network that ships for a game's rules, if one does.
    pub(super) fn trained_for(rules: &Rules) -> Option<EvalFile> {
        let bytes = TrainedNetwork::of(rules)?.bytes?;
        Some(EvalFile::parse(bytes, "the built-in network").expect("a built-in network is whole"))
    }

    pub fn trained_name(rules: &Rules) -> Option<&'static str> {
        Some(TrainedNetwork::of(rules)?.name)
    }

    /// A network file.
    pub fn bytes(rules: &Rules, weights: &Weights, network: Option<&NetworkWeights>) -> Vec<u8> {
        let text = WeightsFile::text(rules, weights);
        let symmetry = network.map(|network| network.symmetry);
        let code = SYMMETRIES.iter().take_while(|&&other| other != symmetry).count();
        let mut bytes = MAGIC.to_vec();
        bytes.extend(WeightsFile::version_for(rules).to_le_bytes());
        bytes.extend(rules.fingerprint().0.to_le_bytes());
        bytes.push(code as u8);
        bytes.extend((text.len() as u32).to_le_bytes());
        bytes.extend(text.bytes());
        let rows = network.iter().flat_map(|network| &network.rows);
        bytes.extend(rows.flat_map(|row| row.0).flat_map(i16::to_le_bytes));
        bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
        bytes
    }
}

const fn fingerprint_of(bytes: &[u8]) -> Option<Fingerprint> {
    let Some((_, rest)) = bytes.split_at_checked(MAGIC.len() + 2) else { return None };
    let Some(field) = rest.first_chunk() else { return None };
    Some(Fingerprint(u64::from_le_bytes(*field)))
}

/// The weights' text and the network.
fn split(body: &[u8]) -> Option<(&str, Option<NetworkWeights>)> {
    let (&code, rest) = body.get(MAGIC.len() + 2 + 8..)?.split_first()?;
    let (&length, rest) = rest.split_first_chunk()?;
    let (text, rest) = rest.split_at_checked(u32::from_le_bytes(length) as usize)?;
    let (rows, []) = rest.as_chunks::<{ 2 * LANES }>() else { return None };
    let row = |bytes: &[u8; 2 * LANES]| {
        I16x16(std::array::from_fn(|lane| i16::from_le_bytes(bytes.as_chunks().0[lane])))
    };
    let network = match *SYMMETRIES.get(usize::from(code))? {
        Some(symmetry) => Some(NetworkWeights { symmetry, rows: rows.iter().map(row).collect() }),
        None if rows.is_empty() => None,
        None => return None,
    };
    Some((str::from_utf8(text).ok()?, network))
}
