//! `morph`: a map of the board for one piece line, which says what it becomes on each square.

use super::ids;
use super::parameters::{DiagramParameter, DiagramParameters};
use super::pieces::PieceLine;
use super::rules::Roster;
use crate::board::{Bitboard, Color, Geometry, Piece, U256};
use crate::rules::{Definition, Findings, Morph};
use crate::text::excerpt;

#[derive(Clone, Copy, PartialEq, Eq)]
enum MorphEntry {
    /// The piece of this line.
    Becomes(usize),
    Banned,
    Promotes,
}

pub struct MorphMap<'a> {
    parameter: DiagramParameter<'a>,
    pub owner: usize,
    /// Each with White's squares.
    entries: Vec<(MorphEntry, U256)>,
    /// It matters only if the piece is in play.
    fault: Option<(DiagramParameter<'a>, String)>,
}

/// The last map of each piece line that has one.
pub fn read<'a>(
    parameters: &DiagramParameters<'a>,
    lines: &[PieceLine<'_>],
    geometry: &Geometry,
    findings: &mut Findings,
) -> Vec<MorphMap<'a>> {
    let mut maps: Vec<MorphMap<'a>> = Vec::new();
    let is_on = |parameter: &&DiagramParameter<'_>| !parameter.is_off() || parameter.value == "0";
    for &parameter in parameters.all("morph").iter().filter(is_on) {
        if let Some(owner) = parameter.owner(lines, findings) {
            let mut map = MorphMap { parameter, owner, entries: Vec::new(), fault: None };
            map.fault = map.read_ranks(lines, geometry).err();
            maps.retain(|earlier| earlier.owner != owner);
            maps.push(map);
        }
    }
    maps
}

impl<'a> MorphMap<'a> {
    fn read_ranks(
        &mut self,
        lines: &[PieceLine<'_>],
        geometry: &Geometry,
    ) -> Result<(), (DiagramParameter<'a>, String)> {
        let (parameter, files, ranks) = (self.parameter, geometry.files, geometry.ranks);
        let rows = parameter.value.split('/').zip((i32::MIN..ranks.into()).rev());
        for (text, rank) in rows.filter(|row| !row.0.is_empty()) {
            let row = self.read_rank(text, lines)?;
            if rank < 0 || row.len() > files.into() {
                let why = format!("the map is larger than the {files}x{ranks} board");
                return Err((parameter.part(text), why));
            }
            for (file, entry) in (0..files.into()).zip(row.into_iter().cycle()) {
                let Some((entry, square)) = entry.zip(geometry.at(file, rank)) else { continue };
                match self.entries.iter_mut().find(|known| known.0 == entry) {
                    Some(known) => known.1 |= U256::single(square),
                    None => self.entries.push((entry, U256::single(square))),
                }
            }
        }
        Ok(())
    }

    fn read_rank(
        &self,
        mut rest: &'a str,
        lines: &[PieceLine<'_>],
    ) -> Result<Vec<Option<MorphEntry>>, (DiagramParameter<'a>, String)> {
        let mut row = Vec::new();
        while let Some(symbol) = rest.chars().next() {
            let (entry, length) = match (symbol, ids::other_type(rest, self.owner, lines)) {
                ('.', _) => (None, 1),
                ('!', _) => (Some(MorphEntry::Banned), 1),
                ('*', _) => (Some(MorphEntry::Promotes), 1),
                (_, Some((line, length))) => (line.map(MorphEntry::Becomes), length),
                _ => {
                    let found = excerpt(&symbol.to_string());
                    let why = format!("not supported: '{found}', which is no id, nor . ! or *");
                    return Err((self.parameter.part(rest), why));
                }
            };
            row.push(entry);
            rest = &rest[length..];
        }
        Ok(row)
    }

    /// The lines whose pieces the owner can become.
    pub fn results(&self) -> impl Iterator<Item = usize> {
        self.entries.iter().filter_map(|entry| match entry.0 {
            MorphEntry::Becomes(line) => Some(line),
            _ => None,
        })
    }

    pub fn promotes(&self) -> bool {
        self.entries.iter().any(|entry| entry.0 == MorphEntry::Promotes)
    }

    /// Gives the map to its piece, which is in play.
    pub fn apply(&self, game: &mut Definition, roster: &Roster<'_>, findings: &mut Findings) {
        let Some(kind) = roster.kinds[self.owner] else { return };
        let (geometry, name) = (game.geometry, &roster.lines[self.owner].name);
        if let Some((part, why)) = &self.fault {
            return part.reject(findings, format!("{name}: {why}"));
        }
        let flipped = |region: U256, flip: fn(&Geometry, _) -> _| {
            U256::from_squares(region.squares().map(|square| flip(&geometry, square)))
        };
        let is_lopsided = |&(_, region): &(_, U256)| {
            flipped(region, Geometry::mirrored) != flipped(region, Geometry::rotated)
        };
        let unknowns = [
            (
                roster.rotates && self.entries.iter().any(is_lopsided),
                "a map whose left and right differ, with symmetry=rotate",
            ),
            (game.piece(kind).betza.contains('\''), "an apostrophe in its move"),
            (self.promotes() && !game.upgrades_of(kind).is_empty(), "* beside promoOffset"),
        ];
        for (_, what) in unknowns.iter().filter(|unknown| unknown.0) {
            self.parameter.reject(findings, format!("{name}: not supported: {what}"));
        }
        let usual_zones: [U256; 2] = Color::BOTH.map(|color| {
            let piece = Piece::new(color, kind);
            let promotes = game.promotion.promoters.has(kind);
            geometry.squares_where(|square| promotes && game.in_promotion_zone(piece, square))
        });
        let (mut zones, piece) = (usual_zones, &mut game.pieces[kind.index()]);
        piece.morphs.clear();
        for &(entry, white) in &self.entries {
            let region = [white, flipped(white, Geometry::mirrored)];
            for (side, squares) in region.into_iter().enumerate() {
                match entry {
                    MorphEntry::Banned => piece.regions.mobility[side] &= !squares,
                    MorphEntry::Promotes => zones[side] |= squares,
                    // The change is compulsory, so it leaves no room for a choice.
                    MorphEntry::Becomes(_) => zones[side] &= !squares,
                }
            }
            if let MorphEntry::Becomes(line) = entry {
                piece.morphs.extend(roster.kinds[line].map(|into| Morph { into, region }));
            }
        }
        if zones != usual_zones {
            piece.regions.promotion = Some(zones);
        }
        if self.promotes() {
            game.promotion.choosers = game.promotion.choosers.map(|kinds| kinds.with(kind));
            game.promotion.promoters = game.promotion.promoters.with(kind);
        }
    }
}
