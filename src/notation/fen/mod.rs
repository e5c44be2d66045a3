//! FEN, to a [`Setup`] and from one. docs/notation.md describes the fields.

mod board;
mod error;
mod fields;

pub use board::{read_board, write_board};
pub use error::{FenError, FenFault};

use crate::board::{Bitboard, Color, Geometry, Kind, Letter, Piece, Square};
use crate::game::{Game, SetupWarning};
use crate::rules::{Count, Definition, RareState, Right, Setup};
use crate::text::{excerpt, plain};
use board::{WrittenBoard, write_marked_board};
use fields::FenFields;

/// In the en passant field, the marks of the kind that imitators copy, and of one that may not be
/// taken as a counterstrike.
const IMITATED: char = '=';
const SHIELDED: char = '^';

/// Checks only the spelling. Without a castling field, the setup leaves the rights open.
pub fn read(text: &str, definition: &Definition) -> Result<Setup, FenFault> {
    let text = plain(text);
    let geometry = &definition.geometry;
    let fields = FenFields::split(&text, definition)?;
    let mut board =
        WrittenBoard::read(fields.board, geometry, |letter| piece_kind(letter, definition))?;
    for square in (board.holes & !geometry.holes).squares() {
        let wall =
            definition.wall_piece().ok_or_else(|| FenFault::FalseHole(geometry.name(square)))?;
        board.placement[square] = Some(wall);
    }
    let (en_passant, mut rare) = read_marked_kinds(fields.en_passant, definition)?;
    let plies = fields.halfmove_clock.try_into().unwrap_or(u16::MAX);
    rare.count = fields.count_limit.map(|limit| Count { limit, plies });
    Ok(Setup {
        hands: fields.hands.map(|field| read_hands(field, definition)).transpose()?,
        promoted: board.promoted,
        checks_left: fields.checks.map(|field| read_checks(field, definition)).transpose()?,
        side: fields.side,
        rights: fields.rights.map(|field| read_rights(field, geometry)).transpose()?,
        ep_squares: read_ep_squares(en_passant, geometry)?,
        rare,
        halfmove_clock: if rare.count.is_some() { 0 } else { fields.halfmove_clock },
        fullmove_number: fields.move_number.max(1).into(),
        board: board.faces(definition)?,
    })
}

pub fn write(setup: &Setup, definition: &Definition) -> String {
    let geometry = &definition.geometry;
    let or_dash = |field: String| if field.is_empty() { "-".into() } else { field };
    let in_brackets = |pieces: &Vec<Piece>| {
        format!("[{}]", String::from_iter(pieces.iter().map(|&piece| definition.letter(piece))))
    };
    let marked =
        |mark, kind| format!("{mark}{}", definition.symbol(Piece::new(Color::White, kind)));
    let en_passant = (setup.ep_squares.iter().map(|&square| geometry.name(square)))
        .chain(setup.rare.imitated.map(|kind| marked(IMITATED, kind)))
        .chain(setup.rare.shielded.map(|kind| marked(SHIELDED, kind)));
    format!(
        "{}{} {} {} {} {}{} {}",
        write_marked_board(&setup.board, setup.promoted, definition),
        setup.hands.as_ref().map(in_brackets).unwrap_or_default(),
        if setup.side == Color::White { 'w' } else { 'b' },
        or_dash(setup.rights.iter().flatten().map(|right| right.name(geometry)).collect()),
        setup
            .rare
            .count
            .map_or_else(|| or_dash(en_passant.collect()), |count| count.limit.to_string()),
        setup.checks_left.map(|[white, black]| format!("{white}+{black} ")).unwrap_or_default(),
        setup.rare.count.map_or(setup.halfmove_clock, |count| count.plies.into()),
        setup.fullmove_number,
    )
}

/// A wall is no piece to a FEN.
fn piece_kind(letter: Letter, definition: &Definition) -> Option<Kind> {
    definition.kind_of(letter).filter(|&kind| Some(kind) != definition.wall)
}

/// Splits off what may follow the en passant squares.
fn read_marked_kinds<'a>(
    field: &'a str,
    definition: &Definition,
) -> Result<(&'a str, RareState), FenFault> {
    let (mut rest, mut rare) = (field, RareState::default());
    while let Some(at) = rest.rfind([IMITATED, SHIELDED]) {
        let is_named = |&kind: &Kind| {
            definition.symbol(Piece::new(Color::White, kind)).eq_ignore_ascii_case(&rest[at + 1..])
        };
        let kind =
            definition.kinds().find(is_named).ok_or_else(|| FenFault::EnPassant(excerpt(field)))?;
        if rest[at..].starts_with(IMITATED) {
            rare.imitated = Some(kind);
        } else {
            rare.shielded = rare.shielded.with(kind);
        }
        rest = &rest[..at];
    }
    Ok((rest, rare))
}

fn read_hands(field: &str, definition: &Definition) -> Result<Vec<Piece>, FenFault> {
    let piece = |letter| {
        let kind = piece_kind(letter, definition).ok_or(FenFault::LetterInHand(letter))?;
        Ok(Piece::new(letter.color(), kind))
    };
    Letter::each(field).filter(|&letter| letter != '-').map(piece).collect()
}

/// The checks that each side still needs.
fn read_checks(field: &str, definition: &Definition) -> Result<[u8; 2], FenFault> {
    let given = field.strip_prefix('+');
    let counts = given.unwrap_or(field).split_once('+');
    let counts = counts.and_then(|(white, black)| Some([white.parse().ok()?, black.parse().ok()?]));
    let counts: [u8; 2] = counts.ok_or_else(|| FenFault::Checks(excerpt(field)))?;
    let all = definition.checks.to_win.unwrap_or([3; 2]);
    Ok(if given.is_some() { [0, 1].map(|c| all[c].saturating_sub(counts[c])) } else { counts })
}

fn read_rights(field: &str, geometry: &Geometry) -> Result<Vec<Right>, FenFault> {
    let (mut rights, mut rest) = (Vec::new(), field);
    while let Some(letter) = rest.chars().next() {
        rest = &rest[letter.len_utf8()..];
        let color = Color::of_letter(letter);
        rights.push(match letter.to_ascii_lowercase() {
            '-' => continue,
            'k' => Right::Kingside(color),
            'q' => Right::Queenside(color),
            file @ 'a'..='p' => Right::File(color, file as u8 - b'a'),
            sign @ ('+' | '~') => {
                let no_square = || FenFault::CastlingSquare { sign, field: excerpt(field) };
                let square;
                (square, rest) = geometry.split_square(rest, 1).ok_or_else(no_square)?;
                if sign == '+' { Right::Unmoved(square) } else { Right::Moved(square) }
            }
            _ => return Err(FenFault::CastlingLetter { letter, field: excerpt(field) }),
        });
    }
    Ok(rights)
}

fn read_ep_squares(field: &str, geometry: &Geometry) -> Result<Vec<Square>, FenFault> {
    let (mut squares, mut rest) = (Vec::new(), if field == "-" { "" } else { field });
    while !rest.is_empty() {
        let (square, after) =
            geometry.split_square(rest, 1).ok_or_else(|| FenFault::EnPassant(excerpt(field)))?;
        squares.push(square);
        rest = after;
    }
    Ok(squares)
}

/// A FEN with no castling field gives no rights.
fn read_position(text: &str, definition: &Definition) -> Result<Setup, FenFault> {
    let setup = read(text, definition)?;
    if setup.checks_left.is_some() && definition.checks.to_win.is_none() {
        return Err(FenFault::UncountedChecks);
    }
    Ok(Setup { rights: setup.rights.or(Some(Vec::new())), ..setup })
}

impl Game {
    /// A new game under the same rules, with a warning for each right that was dropped.
    pub fn with_fen(&self, fen: &str) -> Result<(Game, Vec<SetupWarning>), FenError> {
        Ok(self.with_setup(&read_position(fen, self.rules())?).map_err(FenFault::Illegal)?)
    }

    pub fn fen(&self) -> String {
        write(&self.setup(), self.rules())
    }
}

/// The same for the tests of generic code.
#[cfg(test)]
impl<B: Bitboard> crate::game::Position<B> {
    pub fn from_fen(
        tables: std::sync::Arc<crate::game::Tables<B>>,
        fen: &str,
    ) -> Result<(Self, Vec<SetupWarning>), FenError> {
        let setup = read_position(fen, &tables.rules)?;
        Ok(Self::from_setup(tables, &setup).map_err(FenFault::Illegal)?)
    }

    pub fn fen(&self) -> String {
        write(&self.setup(), self.rules())
    }
}
