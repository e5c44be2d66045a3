//! All the tables of one game: which are needed for an ending, and solving or loading them in order.

use std::collections::{BTreeSet, HashMap};
use std::sync::Arc;

use super::layout::TableLayout;
use super::material::MAX_PIECES;
use super::outline::PieceOutline;
use super::solver::{Conversion, Solver, Unfinished};
use super::symmetry::{SquareMap, Transform};
use super::table::{EndgameTable, Metric, TableView};
use super::{EndgameError, Material, TableSet, fitness};
use crate::board::{Bitboard, Color, KindSet, Piece};
use crate::game::{Game, Position, each_width};
use crate::notation::fen;
use crate::rules::Rules;

/// Names a table among those of all games.
#[derive(Clone, Debug)]
pub struct TableName {
    /// A hash of the game's rules.
    pub game: String,
    /// `KRvKN`
    pub ending: String,
    pub metric: Metric,
}

/// What keeps tables and watches the work. By default nothing is kept.
pub trait TableHost {
    fn load(&mut self, _: &TableName) -> Option<Vec<u8>> {
        None
    }

    /// The bytes that it gave are not the table's.
    fn is_damaged(&mut self, _: &TableName) {}

    /// Is given the way to get a new table's bytes.
    fn save(&mut self, _: &TableName, _: &dyn Fn() -> Vec<u8>) {}

    /// Hears of each ply of the work. False stops it.
    fn goes_on(&mut self, _: &TableName, _plies: u16) -> bool {
        true
    }

    fn uses_all_cores(&self) -> bool {
        false
    }

    fn free_memory(&self) -> u64 {
        u64::MAX
    }
}

pub struct Tablebase {
    pub(super) game: Game,
    /// Stands for all that the tables depend on.
    signature: u64,
    outlines: HashMap<Piece, Arc<PieceOutline>>,
    set: TableSet,
}

impl Tablebase {
    pub fn new(game: &Game) -> Result<Tablebase, EndgameError> {
        each_width!(game.position(), position => fitness::check(position.tables()))?;
        let rules = game.rules();
        // The fingerprint leaves out the pieces' order and the array, which sets the double step.
        let pieces = rules.pieces.iter().map(|piece| format!("{} {:?}", piece.letter, piece.hand));
        let starts =
            rules.kinds().flat_map(|k| Color::BOTH.map(|c| rules.start_squares(Piece::new(c, k))));
        let starts = starts
            .map(|squares| String::from_iter(squares.squares().map(|s| rules.geometry.name(s))));
        let rest = fen::write_board(&rules.start.board, rules)
            + &Vec::from_iter(pieces.chain(starts)).join(" ");
        let signature = rules.fingerprint().0 ^ u64::from(crc32fast::hash(rest.as_bytes()));
        Ok(Tablebase {
            game: game.restarted(),
            signature,
            outlines: HashMap::new(),
            set: TableSet::default(),
        })
    }

    pub fn rules(&self) -> &Rules {
        self.game.rules()
    }

    /// The tables that are ready.
    pub fn set(&self) -> &TableSet {
        &self.set
    }

    /// The folder of this game's tables, among those of others.
    pub fn game_name(&self) -> String {
        format!("{:016x}", self.signature)
    }

    /// Makes an ending ready, with all that it leads to.
    pub fn solve(
        &mut self,
        material: &Material,
        metric: Metric,
        host: &mut dyn TableHost,
    ) -> Result<(), EndgameError> {
        if material.count() > MAX_PIECES {
            return Err(EndgameError::TooManyPieces(material.count()));
        }
        // The ending itself is the likeliest not to fit, and finding all the others takes time.
        self.check_memory(std::slice::from_ref(material), metric, host)?;
        let mut missing = Vec::new();
        for ending in self.with_successors(material) {
            if !self.load(&ending, metric, host) {
                missing.push(ending);
            }
        }
        self.check_memory(&missing, metric, host)?;
        missing.iter().try_for_each(|ending| self.solve_one(ending, metric, host))
    }

    /// Whether the move-count rule could change a result of a solved ending, from a reset clock.
    pub fn outlasts_clock(&mut self, material: &Material) -> bool {
        let most = self.set.view(material, Metric::ToWin).map(|view| view.table.most_plies());
        self.rules().draw_moves.zip(most).is_some_and(|(moves, most)| u32::from(most) > 2 * moves)
    }

    /// Makes one table ready if the host has it.
    pub fn load(&mut self, material: &Material, metric: Metric, host: &mut dyn TableHost) -> bool {
        if self.set.view(material, metric).is_some() || material.count() > MAX_PIECES {
            return material.count() <= MAX_PIECES;
        }
        let material = self.solved_form(material);
        let name = self.name(&material, metric);
        let Some(bytes) = host.load(&name) else { return false };
        match EndgameTable::from_bytes(bytes, self.signature_of(&name), self.layout(&material)) {
            Some(table) => self.insert(&material, metric, table),
            None => host.is_damaged(&name),
        }
        self.set.view(&material, metric).is_some()
    }

    fn solve_one(
        &mut self,
        material: &Material,
        metric: Metric,
        host: &mut dyn TableHost,
    ) -> Result<(), EndgameError> {
        let (layout, name, in_parallel) =
            (self.layout(material), self.name(material, metric), host.uses_all_cores());
        let in_play: Vec<_> =
            layout.pieces.iter().map(|&piece| self.outline(piece).in_play).collect();
        let solved = |ending: &Material| {
            self.set.view(ending, metric).expect("successors come first").clone()
        };
        let values = each_width!(self.game.position(), position => {
            Solver::new(position.tables(), &layout, metric, in_parallel, solved).solve(&mut |plies| host.goes_on(&name, plies))
        });
        let values = values.map_err(|why| match why {
            Unfinished::Interrupted => EndgameError::Interrupted(name.ending.clone()),
            Unfinished::TooLong => EndgameError::TooLong(name.ending.clone()),
        })?;
        let table = EndgameTable::new(layout, values, &in_play);
        host.save(&name, &|| table.to_bytes(self.signature_of(&name), in_parallel));
        self.insert(material, metric, table);
        Ok(())
    }

    fn insert(&mut self, material: &Material, metric: Metric, table: EndgameTable) {
        let table = Arc::new(table);
        if let Some(flip) = self.colour_flip(material) {
            let twin = TableView { table: table.clone(), flip: Some(Arc::new(flip)) };
            self.set.insert(material.with_sides_swapped(), metric, twin);
        }
        self.set.insert(material.clone(), metric, TableView { table, flip: None });
    }

    /// The endings that one leads to, each after all that it leads to itself, and then that one.
    fn with_successors(&mut self, material: &Material) -> Vec<Material> {
        let (mut ordered, mut seen, mut waiting) =
            (Vec::new(), BTreeSet::new(), vec![(material.clone(), false)]);
        while let Some((ending, is_ready)) = waiting.pop() {
            let ending = self.solved_form(&ending);
            if is_ready {
                ordered.push(ending);
            } else if seen.insert(ending.clone()) {
                let (rules, pieces) = (self.rules(), self.with_kings(&ending));
                waiting.push((ending, true));
                for conversion in Conversion::all(rules, &pieces) {
                    waiting.push((
                        Material::new(rules, conversion.applied(&pieces).into_iter().flatten()),
                        false,
                    ));
                }
            }
        }
        ordered
    }

    /// Tables stay in memory once they are solved, and the largest needs room to be solved in.
    fn check_memory(
        &mut self,
        endings: &[Material],
        metric: Metric,
        host: &dyn TableHost,
    ) -> Result<(), EndgameError> {
        fn to_solve<B: Bitboard>(_: &Position<B>, layout: &TableLayout, metric: Metric) -> u64 {
            let rows = if layout.rows > u32::MAX as usize { u64::MAX } else { layout.rows as u64 };
            Solver::<B>::memory(rows, layout.row_length() as u64, metric)
        }
        let (mut kept, mut needed) = (0u64, 0);
        for ending in endings {
            let layout = self.layout(ending);
            let solving =
                each_width!(self.game.position(), position => to_solve(position, &layout, metric));
            needed = kept.saturating_add(solving).max(needed);
            kept = kept.saturating_add(layout.positions().saturating_mul(2));
        }
        let available = host.free_memory();
        match endings.last() {
            Some(last) if needed >= available => {
                Err(EndgameError::Memory { ending: last.name(self.rules()), needed, available })
            }
            _ => Ok(()),
        }
    }

    fn name(&self, material: &Material, metric: Metric) -> TableName {
        TableName { game: self.game_name(), ending: material.name(self.rules()), metric }
    }

    fn signature_of(&self, name: &TableName) -> u64 {
        let own = crc32fast::hash(format!("{} {}", name.ending, name.metric as u8).as_bytes());
        self.signature ^ u64::from(own) << 32
    }

    fn with_kings(&self, material: &Material) -> Vec<Piece> {
        material.with_kings(self.rules().royal.expect("a game with tables has a king"))
    }

    /// The ending, or its twin if that is solved in its place.
    fn solved_form(&mut self, material: &Material) -> Material {
        let swaps = material.favours_black() && self.colour_flip(material).is_some();
        if swaps { material.with_sides_swapped() } else { material.clone() }
    }

    fn layout(&mut self, material: &Material) -> TableLayout {
        let (pieces, geometry) = (self.with_kings(material), self.rules().geometry);
        let domains: Vec<_> = pieces.iter().map(|&piece| self.outline(piece).domain).collect();
        let outlines: Vec<_> =
            self.with_promotions(material).into_iter().map(|piece| self.outline(piece)).collect();
        let holds = |&transform: &Transform| {
            outlines.iter().all(|outline| outline.becomes(outline, transform))
        };
        TableLayout::new(
            &geometry,
            pieces,
            &domains,
            &Vec::from_iter(Transform::all(&geometry).filter(holds)),
        )
    }

    /// The map under which each of an ending's pieces moves as its enemy of the same kind does.
    fn colour_flip(&mut self, material: &Material) -> Option<SquareMap> {
        let kinds: KindSet = self.with_promotions(material).into_iter().map(Piece::kind).collect();
        let pairs: Vec<_> = kinds
            .map(|kind| Color::BOTH.map(|color| self.outline(Piece::new(color, kind))))
            .collect();
        let holds =
            |&flip: &Transform| pairs.iter().all(|[white, black]| white.becomes(black, flip));
        Transform::COLOUR_FLIPS.into_iter().find(holds).map(|flip| flip.map(&self.rules().geometry))
    }

    /// An ending's pieces, and all that they can become.
    fn with_promotions(&self, material: &Material) -> Vec<Piece> {
        let mut pieces = self.with_kings(material);
        let mut next = 0;
        while let Some(&piece) = pieces.get(next) {
            let results =
                self.rules().promotes_to(piece.kind()).map(|kind| Piece::new(piece.color(), kind));
            pieces.extend(results.filter(|result| !pieces.contains(result)).collect::<Vec<_>>());
            next += 1;
        }
        pieces
    }

    fn outline(&mut self, piece: Piece) -> Arc<PieceOutline> {
        let new = || {
            each_width!(self.game.position(), position => PieceOutline::new(position.tables(), piece)).into()
        };
        self.outlines.entry(piece).or_insert_with(new).clone()
    }
}
