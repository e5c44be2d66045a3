//! The flags that end a game or a match early.

use super::words::{MOST, MatchFlag};
use crate::arena::{Agreement, DrawRule, ResignRule};
use crate::statistics::{Sprt, SprtModel};

pub fn sprt(flag: &MatchFlag) -> Result<Sprt, String> {
    let keys = flag.keys(&["elo0", "elo1", "alpha", "beta", "model"])?;
    let models = [
        ("logistic", SprtModel::Logistic),
        ("normalized", SprtModel::Normalized),
        ("bayesian", SprtModel::Bayesian),
    ];
    let model = keys.read("model", |value| value.choice(&models))?.unwrap_or_default();
    let elo = |key| keys.need(key)?.number(-2000.0..=2000.0);
    let risk = |key| keys.need(key)?.number(1e-9..=0.5);
    let sprt = Sprt {
        elo0: elo("elo0")?,
        elo1: elo("elo1")?,
        alpha: risk("alpha")?,
        beta: risk("beta")?,
        model,
    };
    if sprt.elo0 >= sprt.elo1 {
        return Err("-sprt elo0 must be less than elo1".into());
    }
    if sprt.alpha + sprt.beta >= 1.0 {
        return Err("-sprt alpha and beta must add up to less than 1".into());
    }
    Ok(sprt)
}

/// None for `movenumber=0`, which turns the rule off in cutechess-cli.
pub fn draw_rule(flag: &MatchFlag) -> Result<Option<DrawRule>, String> {
    let keys = flag.keys(&["movenumber", "movecount", "score"])?;
    let rule = DrawRule {
        after_move: keys.need("movenumber")?.number(0..=MOST)?,
        moves: keys.need("movecount")?.number(1..=MOST)?,
        score: keys.need("score")?.number(0..=MOST as i32)?,
        min_halfmove_clock: 0,
    };
    Ok(Some(rule).filter(|rule| rule.after_move > 0))
}

pub fn resign_rule(flag: &MatchFlag) -> Result<ResignRule, String> {
    let keys = flag.keys(&["movecount", "score", "twosided"])?;
    let is_two_sided = keys.boolean("twosided")?.unwrap_or(false);
    Ok(ResignRule {
        moves: keys.need("movecount")?.number(1..=MOST)?,
        score: keys.need("score")?.number(0..=MOST as i32)?,
        agreement: if is_two_sided { Agreement::TwoSided } else { Agreement::OneSided },
    })
}
