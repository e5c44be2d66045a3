//! A reviewed game as PGN.

use jiff::civil::Date;

use super::ReviewedMove;
use crate::notation::pgn::{MoveForm, MoveNote};
use crate::notation::{GameRecord, RecordedMove};
use crate::search::Score;

pub const ANNOTATOR: &str = "Caravan";
/// PGN's glyphs for `?!`, `?` and `??`.
const NAGS: [u8; 3] = [6, 2, 4];
const EVAL: &str = "[%eval ";

pub fn annotated(record: &GameRecord, reviews: &[Option<ReviewedMove>], today: Date) -> String {
    let (mut record, mut notes) = (record.clone(), Vec::new());
    let mut game = record.start.clone();
    record.set_tag("Annotator", ANNOTATOR);
    for (recorded, review) in record.moves.iter_mut().zip(reviews) {
        let (sign, mut note) = (game.side_to_move().sign(), MoveNote::default());
        let better = review.as_ref().map(|review| game.san(review.best.moves[0]));
        game.play(recorded.mv);
        if let Some((review, better)) = review.as_ref().zip(better) {
            // Other programs read the score after the move, from White's side.
            let score = match review.played.score {
                Score::Centipawns(value) => format!("{:.2}", f64::from(sign * value) / 100.0),
                Score::Mate(moves) => format!("#{}", sign * (moves - i32::from(moves > 1))),
            };
            let mut words = vec![without_score(&recorded.comment)];
            words.extend(game.outcome().is_none().then(|| format!("{EVAL}{score}]")));
            words.extend(review.luck.map(|luck| format!("Luck {:+.1}%.", 100.0 * luck)));
            if let Some(judgement) = review.judgement() {
                let (name, loss) = (judgement.name(), 100.0 * review.loss());
                words.push(format!("This {name} gives up {loss:.0}%. {better} was best."));
                note = MoveNote {
                    nag: Some(NAGS[judgement as usize]),
                    variations: vec![(
                        review.best.moves.iter().copied().map(RecordedMove::bare).collect(),
                        Vec::new(),
                    )],
                };
            }
            recorded.comment = words.join(" ").trim().into();
        }
        notes.push(note);
    }
    record.to_annotated_pgn(MoveForm::San, today, &notes)
}

/// A comment with two scores would be read by its first.
fn without_score(comment: &str) -> String {
    let parts =
        comment.split_once(EVAL).and_then(|(before, rest)| Some((before, rest.split_once(']')?.1)));
    parts.map_or(comment.into(), |(before, after)| format!("{}{after}", before.trim_end()))
}
