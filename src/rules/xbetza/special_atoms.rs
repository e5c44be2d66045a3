//! The atoms that stand for no leap: the imitator `I` and the drop `@`.

use super::modifiers::Modifiers;
use super::syntax::ModifierLetter;
use super::{BetzaError, DropTerm, Ends, Imitation};
use crate::rules::DropLimits;

pub fn imitations(modifiers: &Modifiers, offset: usize) -> Result<Vec<Imitation>, BetzaError> {
    let has_others =
        modifiers.offset_of(&['k', 'e', 'p', 'g', 'y', 'n', 'j', 'o', 'i', 'd', 'u', 'x']);
    if has_others.is_some() || "lrshzq".chars().any(|letter| modifiers.has_direction(letter)) {
        return Err(BetzaError::unsupported(offset, "modifiers other than f, b, v, m and c on I"));
    }
    let ends = modifiers.ends().unwrap_or(Ends::MOVE.with(Ends::ATTACK));
    let goes = |way| {
        modifiers.direction_runs.is_empty()
            || modifiers.has_direction(way)
            || modifiers.has_direction('v')
    };
    let ways = [('f', false), ('b', true)].into_iter().filter(|way| goes(way.0));
    Ok(ways.map(|(_, is_reversed)| Imitation { is_reversed, ends }).collect())
}

pub fn drop(letters: &[ModifierLetter], ranks: u8) -> Result<DropTerm, BetzaError> {
    if let Some(letter) = letters.iter().find(|letter| !"jfsb".contains(letter.1)) {
        return Err(BetzaError::unsupported(letter.0, "modifiers other than j, f, s and b on @"));
    }
    let count = |wanted| letters.iter().filter(|letter| letter.1 == wanted).count() as u8;
    let [file, shade, board] = ['f', 's', 'b'].map(|l| Some(count(l)).filter(|&most| most > 0));
    Ok(DropTerm {
        ranks,
        skips_first_rank: count('j') > 0,
        limits: DropLimits { file, shade, board },
    })
}
