//! King and rook against king with the die, solved by value iteration with rules of its own.

use rand::rngs::SmallRng;
use rand::{RngExt, SeedableRng};

use crate::board::{Color, Piece, Square};
use crate::eval::Model;
use crate::game::Roll;
use crate::game::tests::position;
use crate::rules::Placement;
use crate::search::Limits;
use crate::search::tests::search;

const FILES: usize = 4;
/// The plies from a capture to the draw.
const PLIES: usize = 200;
const STRAIGHT: [(isize, isize); 4] = [(1, 0), (0, 1), (-1, 0), (0, -1)];
const DIAGONAL: [(isize, isize); 4] = [(1, 1), (-1, 1), (-1, -1), (1, -1)];

/// White's king, White's rook and Black's king. A rook on its own king's square has been taken.
type PieceSquares = [usize; 3];

struct SolvedEnding {
    area: usize,
    /// For each square, the squares in each direction, straight ones first.
    rays: Vec<Vec<Vec<usize>>>,
    /// White's expected result before the roll, by the side to move and the pieces.
    values: [Vec<f32>; 2],
    /// The same straight after the rook is taken.
    after_capture: Vec<f32>,
}

impl SolvedEnding {
    /// With one ply of the halfmove clock gone, which is where a move from a fresh position leads.
    fn solve(ranks: usize) -> SolvedEnding {
        let (area, drawn) = (FILES * ranks, vec![0.5; (FILES * ranks).pow(3)]);
        let ray = |from: usize, &(x, y): &(isize, isize)| {
            let step = |&square: &usize| {
                let (file, rank) = (
                    (square % FILES).checked_add_signed(x)?,
                    (square / FILES).checked_add_signed(y)?,
                );
                (file < FILES && rank < ranks).then_some(rank * FILES + file)
            };
            std::iter::successors(step(&from), step).collect()
        };
        let rays = (0..area)
            .map(|from| STRAIGHT.iter().chain(&DIAGONAL).map(|way| ray(from, way)).collect())
            .collect();
        let mut ending = SolvedEnding {
            area,
            rays,
            values: [drawn.clone(), drawn.clone()],
            after_capture: drawn.clone(),
        };
        (0..PLIES).for_each(|_| ending.add_a_ply(false));
        [ending.after_capture, _] = std::mem::replace(&mut ending.values, [drawn.clone(), drawn]);
        (1..PLIES).for_each(|_| ending.add_a_ply(true));
        ending
    }

    fn index(&self, [king, rook, enemy]: PieceSquares) -> usize {
        (king * self.area + rook) * self.area + enemy
    }

    fn add_a_ply(&mut self, with_rook: bool) {
        let area = self.area;
        self.values = Color::BOTH.map(|side| {
            let value = |index: usize| {
                let squares = [index / area / area, index / area % area, index % area];
                let best = |face| self.best(squares, side, face);
                if (squares[0] != squares[1]) == with_rook {
                    (best(6) + best(2) + 4.0 * best(1)) / 6.0
                } else {
                    0.5
                }
            };
            (0..area.pow(3)).map(value).collect()
        });
    }

    /// White's expected result after a move; from a square to itself is a pass.
    fn after(&self, squares: PieceSquares, side: Color, from: usize, to: usize) -> f32 {
        let [king, rook, enemy] = squares;
        match side {
            _ if from == to => self.values[(!side).index()][self.index(squares)],
            Color::White if to == enemy => 1.0,
            Color::Black if to == king => 0.0,
            Color::Black if to == rook => self.after_capture[self.index([king, king, to])],
            _ => {
                self.values[(!side).index()]
                    [self.index(squares.map(|square| if square == from { to } else { square }))]
            }
        }
    }

    fn best(&self, squares: PieceSquares, side: Color, face: u8) -> f32 {
        let [king, rook, enemy] = squares;
        let (from, directions, steps) = match (side, face) {
            (Color::White, 6) => (king, 8, 1),
            (Color::White, 2) if rook != king => (rook, 4, usize::MAX),
            (Color::Black, 6) => (enemy, 8, 1),
            _ => (king, 0, 0),
        };
        let mut best = self.after(squares, side, from, from);
        for ray in &self.rays[from][..directions] {
            for &to in ray
                .iter()
                .take(steps)
                .take_while(|&&to| side == Color::Black || to != king && to != rook)
            {
                let value = self.after(squares, side, from, to);
                best = if side == Color::White { best.max(value) } else { best.min(value) };
                if to == enemy {
                    break;
                }
            }
        }
        best
    }
}

/// The expected result that the engine, and a player that always passes, give up a move. Only
/// rolls that leave a choice count.
fn losses(ranks: usize, positions: u32, nodes: u64) -> (f32, f32) {
    let rules = "files=4\npromoChoice=R\nroyal=K\ndice=P,R,P,P,P,K\nkingCapture=1\npassing=1\nrepetitions=0\ndrawMoves=100";
    let game = format!("ranks={ranks}\n{rules}\npawn:P:fmWfcF::\nrook:R:R::a1\nking:K:K::c1\n");
    let (start, ending) = (position::<u64>(&game, None), SolvedEnding::solve(ranks));
    let (rules, model, mut rng) =
        (start.rules(), Model::new(start.tables().clone()), SmallRng::seed_from_u64(8));
    let (mut by_engine, mut by_passing) = (0.0, 0.0);
    for number in 0..positions as usize {
        let (side, face) = [(Color::White, 2), (Color::White, 6), (Color::Black, 6)][number % 3];
        let mut draws =
            std::iter::repeat_with(|| [(); 3].map(|()| rng.random_range(0..ending.area)));
        let squares = draws.find(|[a, b, c]| a != b && b != c && a != c).unwrap();
        let mut placement = Placement::EMPTY;
        for (square, (color, letter)) in
            squares.into_iter().zip([(Color::White, 'K'), (Color::White, 'R'), (Color::Black, 'K')])
        {
            placement[Square(square as u8)] =
                Some(Piece::new(color, rules.kind_of(letter).unwrap()));
        }
        let fen = format!(
            "{} {}",
            crate::notation::fen::write_board(&placement, rules),
            ["w", "b"][side.index()]
        );
        let (position, _) = crate::game::Position::from_fen(start.tables().clone(), &fen).unwrap();
        let limits = Limits {
            nodes: Some(nodes),
            roll: Roll::all().find(|roll| roll.face() == face),
            ..Limits::default()
        };
        let mv = search(&position, &model, &limits).best_move().unwrap();
        let loss = |from, to| {
            (ending.best(squares, side, face) - ending.after(squares, side, from, to)).abs()
        };
        by_engine += loss(mv.from().index(), mv.to().index());
        by_passing += loss(0, 0);
    }
    (by_engine / positions as f32, by_passing / positions as f32)
}

#[test]
fn it_gives_up_under_a_point_a_move() {
    // Far fewer nodes than the default time allows, and the same on every machine.
    let (by_engine, by_passing) = losses(5, 90, 50_000);
    assert!(by_engine < 0.01 && by_passing > 0.03, "{by_engine} against {by_passing}");
}

#[test]
#[ignore = "a measurement for docs/performance.md"]
fn measure_the_loss() {
    for ranks in [5, 16] {
        let (by_engine, by_passing) = losses(ranks, 150, 200_000);
        println!(
            "4x{ranks}: {:.3} points a move; always passing, {:.3}",
            100.0 * by_engine,
            100.0 * by_passing
        );
    }
}
