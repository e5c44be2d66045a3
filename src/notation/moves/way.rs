//! What the text of a side move says of its way: the pieces taken on it, and the one unloaded.

use super::error::MoveFault;
use crate::board::{Bitboard, Geometry, Square, U256};

/// Before the square of an unloaded piece, in coordinates and in SAN.
pub const UNLOADING_SIGNS: [char; 2] = ['u', '/'];

#[derive(Default)]
pub struct Way {
    /// `None` if the text leaves them open.
    pub victims: Option<U256>,
    pub unloads_on: Option<Square>,
}

impl Way {
    /// Also returns the text of the move without it. `occupied` tells which legs end in a capture.
    pub fn split(
        text: &str,
        geometry: &Geometry,
        occupied: U256,
    ) -> Result<(String, Way), MoveFault> {
        if text.contains(',') {
            return Way::of_legs(text, geometry, occupied).ok_or(MoveFault::Legs);
        }
        let (body, signs) = text.split_at(text.trim_end_matches(['+', '#', '!', '?']).len());
        let last_square = |text: &str, signs: &[char]| {
            let at = text.rfind(signs)?;
            Some((at, geometry.parse_square(&text[at + 1..])?))
        };
        let unloading = last_square(body, &UNLOADING_SIGNS);
        let mut body = unloading.map_or(body, |(at, _)| &body[..at]).to_string();
        let mut victims = U256::EMPTY;
        if two_squares(&body, geometry).is_some() {
            // `d4e6xd5`
            while let Some((at, victim)) = last_square(&body, &['x']) {
                victims |= U256::single(victim);
                body.truncate(at);
            }
        } else if let Some(at) = body.find('x') {
            // `Lxd5-e6`
            let goes_on = |rest: &str| {
                rest.strip_prefix(['x', '-']).is_some_and(|t| geometry.split_square(t, 1).is_some())
            };
            while let Some(taken) = body[at..].strip_prefix('x')
                && let Some((victim, rest)) = geometry.split_square(taken, 1)
                && goes_on(rest)
            {
                victims |= U256::single(victim);
                body = format!("{}{rest}", &body[..at]);
            }
        }
        let unloads_on = unloading.map(|(_, square)| square);
        Ok((body + signs, Way { victims: victims.any().then_some(victims), unloads_on }))
    }

    /// `d4d5,d5e6`
    fn of_legs(text: &str, geometry: &Geometry, occupied: U256) -> Option<(String, Way)> {
        let (from, mut to, mut rest) = two_squares(text, geometry)?;
        let mut passed = U256::EMPTY;
        while let Some(leg) = rest.strip_prefix(',') {
            passed |= U256::single(to);
            (_, to, rest) = two_squares(leg, geometry).filter(|leg| leg.0 == to)?;
        }
        let victims = Some(passed & occupied & !U256::from_squares([from, to]));
        Some((geometry.name(from) + &geometry.name(to) + rest, Way { victims, unloads_on: None }))
    }
}

/// The squares that a text begins with, and the rest of it.
pub fn two_squares<'a>(text: &'a str, geometry: &Geometry) -> Option<(Square, Square, &'a str)> {
    let (first, rest) = geometry.split_square(text, 1)?;
    let (second, rest) = geometry.split_square(rest, 1)?;
    Some((first, second, rest))
}
