//! Which material cannot force a win against a bare king, as far as the pieces' moves show.

use crate::board::{Bitboard, Color, Kind, KindSet, Piece, Square};
use crate::game::{Position, Tables};
use crate::rules::{Results, Wdl};

#[derive(Default)]
pub struct MatingMaterial {
    /// One of these cannot win with its king alone.
    minors: KindSet,
    /// Nor can two of one of these, as two knights cannot.
    weak_pairs: KindSet,
    /// Nor can any number of these, all on one colour.
    colour_bound: KindSet,
}

impl MatingMaterial {
    /// It knows nothing unless the kings are orthodox, and only mate and perhaps stalemate win.
    pub fn new<B: Bitboard>(tables: &Tables<B>) -> MatingMaterial {
        let (rules, geometry) = (&tables.rules, &tables.rules.geometry);
        let results = Results { stalemate: Wdl::Draw, ..rules.results };
        let is_usual = results == Results::default()
            && rules.results.stalemate != Wdl::Win
            && rules.baring.is_empty()
            && !(rules.king_capture || rules.has_goals() || rules.must_capture || tables.has_drops)
            && !tables.has_moves_beyond_paths()
            && geometry.files.min(geometry.ranks) >= FEWEST_LINES;
        let centre = geometry.at(i32::from(geometry.files) / 2, i32::from(geometry.ranks) / 2);
        let Some((king, centre)) = rules.royal.zip(centre).filter(|_| is_usual) else {
            return MatingMaterial::default();
        };
        let range = |color, kind| tables.move_table(Piece::new(color, kind)).range[centre];
        let around: B = geometry.squares_where(|square| geometry.distance(centre, square) == 1);
        if around.count() < 8 || Color::BOTH.into_iter().any(|color| range(color, king) != around) {
            return MatingMaterial::default();
        }
        let steady =
            rules.kinds().filter(|&kind| kind != king && rules.promotes_to(kind).is_empty());
        let steady: KindSet =
            steady.filter(|&kind| !rules.piece(kind).regions.shape_moves()).collect();
        let minors: KindSet =
            steady.filter(|&kind| !covers_neighbours(tables, kind, centre)).collect();
        let only_mate_wins = !rules.stalemate_loses();
        let alternates = |&kind: &Kind| {
            let targets = tables.move_table(Piece::new(Color::White, kind)).all_targets(centre);
            targets.squares().all(|to| geometry.is_dark(to) != geometry.is_dark(centre))
        };
        MatingMaterial {
            minors,
            weak_pairs: minors.filter(|kind| only_mate_wins && alternates(kind)).collect(),
            colour_bound: minors
                .filter(|&kind| only_mate_wins && tables.is_colour_bound(kind))
                .collect(),
        }
    }

    /// For a side whose opponent has a bare king.
    pub fn cannot_win<B: Bitboard>(&self, position: &Position<B>, color: Color) -> bool {
        let pieces = position.of_color(color) & !position.of_kind(position.tables().royal);
        let Some(first) = pieces.squares().next().and_then(|square| position.piece_at(square))
        else {
            return false;
        };
        let is_dark = |square| position.rules().geometry.is_dark(square);
        let is_pair = pieces.count() == 2 && position.pieces(color, first.kind()) == pieces;
        !pieces.several() && self.minors.has(first.kind())
            || is_pair && self.weak_pairs.has(first.kind())
            || (pieces & !position.of_kinds(self.colour_bound)).none()
                && pieces.squares().all(|square| is_dark(square) == is_dark(pieces.first()))
    }
}

/// On a narrower board the edges do some of the work.
const FEWEST_LINES: u8 = 7;

/// A mate by one piece needs it to attack the king's square and one beside it along the edge.
fn covers_neighbours<B: Bitboard>(tables: &Tables<B>, kind: Kind, centre: Square) -> bool {
    let geometry = &tables.rules.geometry;
    let origins = tables.board.squares().filter(|&from| geometry.distance(from, centre) <= 3);
    origins.map(|from| tables.move_table(Piece::new(Color::White, kind)).range[from]).any(|range| {
        range.squares().any(|to| {
            let beside = [(1, 0), (0, 1)]
                .map(|(x, y)| geometry.at(geometry.file(to) + x, geometry.rank(to) + y));
            beside.into_iter().flatten().any(|square| range.has(square))
        })
    })
}
