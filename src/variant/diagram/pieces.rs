//! Piece lines: `name:id:move:image:squares[:hand]`.

use super::defaults::default_move;
use super::fields::PieceFields;
use super::items::DiagramItem;
use super::parameters::DiagramParameters;
use crate::board::{Bitboard, Color, Geometry, MAX_KINDS, Square, U256};
use crate::rules::shuffle::ArmySymmetry;
use crate::rules::xbetza::{self, Movement};
use crate::rules::{Findings, PieceType, Problem, work};
use crate::text::excerpt;

/// The most piece lines that are read. Far fewer can be played.
const MAX_LINES: usize = 200;
/// A larger count of pieces in hand is read as this.
const MOST_IN_HAND: u32 = 200;
/// What is kept of a picture's name, in characters.
const LONGEST_IMAGE: usize = 500;

/// A piece line, read as far as is needed to know whether the piece is in play.
pub struct PieceLine<'a> {
    pub item: &'a DiagramItem,
    pub name: String,
    pub id: String,
    betza: &'a str,
    image: &'a str,
    squares: &'a str,
    pub hand: [u8; 2],
}

/// The piece lines in order, and what they put on the board.
pub struct DiagramArmy<'a> {
    pub lines: Vec<PieceLine<'a>>,
    /// The side and line of the piece on each square.
    pub board: Vec<Option<(Color, usize)>>,
    pub holes: U256,
    /// The symmetry in force at the end.
    pub symmetry: ArmySymmetry,
}

impl<'a> PieceLine<'a> {
    /// A line by which keys can name a piece that was not written as one.
    pub fn standing_for(piece: &PieceType, item: &'a DiagramItem) -> Self {
        let (name, id) = (piece.name.clone(), piece.id.clone());
        PieceLine { item, name, id, betza: "", image: "", squares: "", hand: piece.hand }
    }

    pub fn line(&self) -> usize {
        self.item.line
    }

    pub fn has_squares(&self) -> bool {
        self.squares.contains(char::is_alphanumeric)
    }

    /// The finished piece, and what is wrong with its move. If anything is, it stands still.
    pub fn piece_type(
        &self,
        geometry: &Geometry,
        findings: &mut Findings,
    ) -> (PieceType, Vec<Problem>) {
        let name = &self.name;
        let betza = if self.betza.is_empty() {
            default_move(name, geometry.files)
        } else {
            Some(self.betza)
        };
        let betza = betza.unwrap_or_else(|| {
            findings.warn(
                self.line(),
                format!("{name}: no move is given and the name has none, so it cannot move"),
            );
            ""
        });
        let problem = |error: xbetza::BetzaError| {
            let message = format!("{name}: {error}");
            if self.betza.is_empty() {
                Problem::new(self.line(), format!("{message}, in its usual move {betza}"))
            } else {
                self.item.problem_at(self.betza, error.offset, message)
            }
        };
        let (movement, problems) = match xbetza::parse(betza, geometry.files, geometry.ranks) {
            Ok(movement) => (movement, Vec::new()),
            Err(errors) => (Movement::default(), errors.into_iter().map(problem).collect()),
        };
        for assumption in &movement.assumptions {
            findings.warn(self.line(), format!("{name}: {assumption}"));
        }
        let piece = PieceType {
            name: name.clone(),
            id: self.id.clone(),
            letter: '?'.into(),
            image: self.image.chars().take(LONGEST_IMAGE).collect(),
            betza: betza.into(),
            movement,
            hand: self.hand,
            line: self.line(),
            ..PieceType::default()
        };
        (piece, problems)
    }
}

/// Reads the piece lines. A line with the id of one of a parent game's pieces
/// replaces that piece. Without `placing`, only holes are put on the board.
pub fn read<'a>(
    generations: &'a [Vec<DiagramItem>],
    geometry: &Geometry,
    parameters: &DiagramParameters<'_>,
    placing: bool,
    findings: &mut Findings,
) -> DiagramArmy<'a> {
    let mut army = DiagramArmy {
        lines: Vec::new(),
        board: vec![None; geometry.area()],
        holes: U256::EMPTY,
        symmetry: ArmySymmetry::Mirror,
    };
    for (generation, items) in generations.iter().enumerate() {
        let inherited = army.lines.len();
        for item in items {
            if let Some(value) = item.value_of("symmetry") {
                army.symmetry = symmetry(value, item.line, findings);
            }
            let Some(line) = item.is_piece.then(|| piece_line(item, findings)).flatten() else {
                continue;
            };
            // A parent's squares keep their own numbering.
            let first_rank = parameters.first_rank(generation);
            let is_hole = line.name == "hole";
            let placed = if placing || is_hole {
                read_squares(&line, geometry, first_rank, findings)
            } else {
                Vec::new()
            };
            if is_hole {
                army.place(None, &placed, geometry);
            } else if let Some(index) =
                army.lines[..inherited].iter().position(|old| old.id == line.id)
            {
                if !placed.is_empty() {
                    army.board
                        .iter_mut()
                        .for_each(|cell| *cell = cell.filter(|entry| entry.1 != index));
                }
                army.place(Some(index), &placed, geometry);
                army.lines[index] = line;
            } else if army.lines.len() == MAX_LINES {
                findings.error(
                    item.line,
                    format!(
                        "over {MAX_LINES} piece lines; a game may have {MAX_KINDS} piece types"
                    ),
                );
                return army;
            } else {
                army.place(Some(army.lines.len()), &placed, geometry);
                army.lines.push(line);
            }
        }
    }
    army
}

impl DiagramArmy<'_> {
    /// Puts the piece of line `index`, or else a hole, on the squares and their counterparts.
    fn place(&mut self, index: Option<usize>, squares: &[(Color, Square)], geometry: &Geometry) {
        for &(color, square) in squares {
            let copy =
                self.symmetry.counterpart(geometry, square).filter(|_| color == Color::White);
            for (color, square) in
                copy.map(|copy| (Color::Black, copy)).into_iter().chain([(color, square)])
            {
                self.board[square.index()] = index.map(|index| (color, index));
                self.holes &= !U256::single(square);
                if index.is_none() {
                    self.holes |= U256::single(square);
                }
            }
        }
    }
}

fn symmetry(value: &str, line: usize, findings: &mut Findings) -> ArmySymmetry {
    match value {
        "mirror" => ArmySymmetry::Mirror,
        "rotate" => ArmySymmetry::Rotate,
        _ => {
            if value != "none" {
                findings.warn(line, format!("symmetry '{}' is taken as 'none'", excerpt(value)));
            }
            ArmySymmetry::None
        }
    }
}

fn piece_line<'a>(item: &'a DiagramItem, findings: &mut Findings) -> Option<PieceLine<'a>> {
    let PieceFields { name, id, betza, image, squares, hand: counts } =
        PieceFields::read(&item.text)?;
    let mut name = excerpt(&name.to_lowercase());
    // Where line ends are lost, a heading or the end of a value runs into the next name.
    if let Some((_, last)) = name.rsplit_once(' ')
        && betza.is_empty()
        && (last == "hole" || default_move(last, 0).is_some())
    {
        findings.warn(item.line, format!("'{name}' has no move, so it is read as '{last}'"));
        name = last.into();
    }
    let id = if id.is_empty() {
        name.chars().take(1).flat_map(char::to_uppercase).collect()
    } else {
        excerpt(id)
    };
    let counts = Some(counts).filter(|counts| !counts.is_empty());
    let hand = counts.map_or([0, 0], |counts| {
        let (white, black) = counts.split_once(',').unwrap_or((counts, counts));
        let count =
            |text: &str| text.trim().parse::<u32>().map(|count| count.min(MOST_IN_HAND) as u8).ok();
        count(white).zip(count(black)).map(Into::into).unwrap_or_else(|| {
            let why = format!("{name}: expected a number of pieces in hand, or one for each side");
            findings.errors.push(item.problem_at(counts, 0, why));
            [0, 0]
        })
    });
    Some(PieceLine { item, name, id, betza, image, squares, hand })
}

/// White's squares, and after an empty entry Black's.
fn read_squares(
    line: &PieceLine<'_>,
    geometry: &Geometry,
    first_rank: i32,
    findings: &mut Findings,
) -> Vec<(Color, Square)> {
    work::count(line.squares.len());
    let mut sides = [U256::EMPTY; 2];
    let mut color = Color::White;
    for entry in line.squares.split(',').map(str::trim) {
        if entry.is_empty() {
            color = Color::Black;
            continue;
        }
        let (low, high) = entry.split_once('-').unwrap_or((entry, entry));
        let corner = |text: &str| {
            let (square, rest) = geometry.split_square(text.trim(), first_rank)?;
            rest.is_empty().then(|| (geometry.file(square), geometry.rank(square)))
        };
        let Some((a, b)) = corner(low).zip(corner(high)) else {
            let (name, files, ranks) = (&line.name, geometry.files, geometry.ranks);
            let why = format!(
                "{name}: '{}' is not a square of the {files}x{ranks} board",
                excerpt(entry)
            );
            findings.errors.push(line.item.problem_at(entry, 0, why));
            break;
        };
        for rank in a.1.min(b.1)..=a.1.max(b.1) {
            let row = (a.0.min(b.0)..=a.0.max(b.0)).filter_map(|file| geometry.at(file, rank));
            sides[color.index()] |= U256::from_squares(row);
        }
    }
    Color::BOTH.into_iter().flat_map(|c| sides[c.index()].squares().map(move |s| (c, s))).collect()
}
