//! The values of Caravan's keys: pieces, regions, files and words.

use super::KeyReader;
use super::reader::sides;
use crate::board::{Bitboard, Color, Kind, KindSet, U256};
use crate::rules::{Wdl, work};
use crate::text::excerpt;
use crate::variant::diagram::parameters::DiagramParameter;

impl KeyReader<'_, '_> {
    /// The kinds that have not turned over whose id begins the text, and the length of that id.
    pub(super) fn longest_id(&self, text: &str) -> Option<(KindSet, usize)> {
        work::count(self.game.pieces.len());
        let game = &*self.game;
        let lettered = game.kinds().filter(|&kind| game.piece(kind).turned_from.is_none());
        let ids = lettered.clone().map(|kind| game.piece(kind).id.as_str());
        let id =
            ids.filter(|id| !id.is_empty() && text.starts_with(id)).max_by_key(|id| id.len())?;
        Some((lettered.filter(|&kind| game.piece(kind).id == id).collect(), id.len()))
    }

    /// Reads `PNB`, `*` or `none`. An id also covers the faces of its type, and `+P` is one face.
    pub(super) fn pieces(&mut self, parameter: DiagramParameter<'_>) -> KindSet {
        let (mut named, mut rest) = (KindSet::EMPTY, parameter.value);
        while rest != "none" && !rest.is_empty() {
            let face = rest.strip_prefix('+').and_then(|id| self.longest_id(id));
            let face = face.and_then(|(mut kinds, length)| {
                Some((kinds.find_map(|kind| self.game.turned_over(kind))?, length + 1))
            });
            let (kinds, length) = if let Some((kinds, length)) = self.longest_id(rest) {
                (kinds.flat_map(|kind| self.game.same_type(kind)).collect(), length)
            } else if let Some((face, length)) = face {
                (KindSet::EMPTY.with(face), length)
            } else if rest.starts_with('*') {
                (self.game.kinds().collect(), 1)
            } else if rest.starts_with([',', ' ']) {
                (KindSet::EMPTY, 1)
            } else {
                self.reject_id(parameter.part(rest));
                break;
            };
            (named, rest) = (named.union(kinds), &rest[length..]);
        }
        named
    }

    pub(super) fn reject_id(&mut self, parameter: DiagramParameter<'_>) {
        let id = |kind| match self.game.piece(kind).turned_from {
            Some(origin) => format!("+{}", self.game.piece(origin).id),
            None => self.game.piece(kind).id.clone(),
        };
        let ids = self.game.kinds().map(id).collect::<Vec<_>>().join(" ");
        let why = format!("expected a piece's id ({ids}), found '{}'", excerpt(parameter.value));
        parameter.reject(self.findings, why);
    }

    pub(super) fn unturned(&self, kinds: KindSet) -> KindSet {
        kinds.filter(|&kind| self.game.piece(kind).turned_from.is_none()).collect()
    }

    pub(super) fn one_piece(&mut self, parameter: DiagramParameter<'_>) -> Option<Kind> {
        let errors = self.findings.errors.len();
        let named = self.pieces(parameter);
        let mut kinds = self.unturned(named);
        let kind = kinds.next().filter(|_| kinds.is_empty());
        if kind.is_none() && self.findings.errors.len() == errors {
            parameter.reject(self.findings, "expected the id of one piece");
        }
        kind
    }

    /// Runs of ids, with commas between the groups.
    pub(super) fn groups(&mut self, parameter: DiagramParameter<'_>) -> Vec<KindSet> {
        let groups = parameter.value.split(',').map(|group| self.pieces(parameter.part(group)));
        groups.filter(|group| !group.is_empty()).collect()
    }

    /// The regions of the sides that the key is for. One for both is written as White's.
    pub(super) fn regions(&mut self, parameter: DiagramParameter<'_>) -> Vec<(Color, U256)> {
        let mut region = U256::EMPTY;
        for entry in parameter.entries() {
            match self.rectangle(entry.value, self.parameters.first_rank(parameter.generation)) {
                Some(squares) => region |= squares,
                None => {
                    let (files, ranks) = (self.game.geometry.files, self.game.geometry.ranks);
                    let why = format!(
                        "expected squares of the {files}x{ranks} board, such as d4, a1-c2, *2 or \
                         c*, found '{}'",
                        excerpt(entry.value)
                    );
                    entry.reject(self.findings, why);
                    break;
                }
            }
        }
        if parameter.value.is_empty() {
            parameter.reject(self.findings, "expected squares, or * for all, or none");
        }
        let (geometry, is_for_both) = (&self.game.geometry, sides(&parameter).count() == 2);
        let flip = |s| if self.rotates { geometry.rotated(s) } else { geometry.mirrored(s) };
        let for_side = |color| match color {
            _ if region.count() as usize == geometry.area() => U256::ALL,
            Color::Black if is_for_both => U256::from_squares(region.squares().map(flip)),
            _ => region,
        };
        sides(&parameter).map(|color| (color, for_side(color))).collect()
    }

    /// The smallest rectangle that holds both ends, where `*` is every file or every rank.
    fn rectangle(&self, text: &str, first_rank: i32) -> Option<U256> {
        let geometry = &self.game.geometry;
        work::count(geometry.area());
        let (last_file, last_rank) = (i32::from(geometry.files) - 1, i32::from(geometry.ranks) - 1);
        let corners = |end: &str| {
            let (file, rank) = if end == "*" { ("*", "*") } else { end.split_at_checked(1)? };
            let files = match file.as_bytes() {
                b"*" => [0, last_file],
                &[letter] => [i32::from(letter) - i32::from(b'a'); 2],
                _ => return None,
            };
            let number = || Some([i32::from(rank.parse::<u8>().ok()?) - first_rank; 2]);
            let ranks = if rank == "*" { [0, last_rank] } else { number()? };
            geometry.at(files[0], ranks[0]).map(|_| (files, ranks))
        };
        if text == "none" {
            return Some(U256::EMPTY);
        }
        let (low, high) = text.split_once('-').unwrap_or((text, text));
        let (low, high) = corners(low).zip(corners(high))?;
        let span = |a: [i32; 2], b: [i32; 2]| a[0].min(b[0])..=a[1].max(b[1]);
        let row = |rank| span(low.0, high.0).filter_map(move |file| geometry.at(file, rank));
        Some(U256::from_squares(span(low.1, high.1).flat_map(row)))
    }

    /// One of some words, or `None` after an error.
    pub(super) fn word<T: Copy>(
        &mut self,
        parameter: DiagramParameter<'_>,
        words: &[(&str, T)],
    ) -> Option<T> {
        let written = parameter.value.trim_end_matches([';', ',', '.']);
        let found = words.iter().find(|word| word.0.eq_ignore_ascii_case(written));
        if found.is_none() {
            let words = words.iter().map(|word| word.0).collect::<Vec<_>>().join(", ");
            let why = format!("expected one of {words}, found '{}'", excerpt(parameter.value));
            parameter.reject(self.findings, why);
        }
        found.map(|word| word.1)
    }

    pub(super) fn result(&mut self, key: &str, default: Wdl) -> Wdl {
        let words = [("win", Wdl::Win), ("draw", Wdl::Draw), ("loss", Wdl::Loss)];
        self.get(key).and_then(|parameter| self.word(parameter, &words)).unwrap_or(default)
    }

    /// `N:H` lets FENs and moves write the N as H too.
    pub(super) fn read_second_letters(&mut self) {
        for parameter in self.uses("secondLetter") {
            let Some((piece, letter)) = parameter.pair("N:H", self.findings) else { continue };
            let Some(kind) = self.one_piece(piece) else { continue };
            let is_free = |letter| self.game.kind_of(letter).is_none_or(|holder| holder == kind);
            self.game.pieces[kind.index()].second_letter = match letter.value.as_bytes() {
                b"none" => None,
                &[capital @ b'A'..=b'Z'] if is_free(char::from(capital)) => {
                    Some(char::from(capital).into())
                }
                _ => {
                    letter.reject(self.findings, "expected a capital that no other piece has");
                    continue;
                }
            };
        }
    }
}
