//! The engine, which answers in JSON for `index.ts` to type.

use std::time::Duration;

use caravan::{Analysis, Canceller, SearchLimits, Variation};
use js_sys::Function;
use serde_json::{Value, json};
use wasm_bindgen::prelude::*;

use crate::board::{Board, Variant};
use crate::throw;

#[wasm_bindgen]
pub struct Engine(caravan::Analyser);

#[wasm_bindgen]
impl Engine {
    #[wasm_bindgen(constructor)]
    pub fn new(hash_mb: u32, level: u32) -> Result<Engine, JsValue> {
        let mut analyser = caravan::Analyser::new();
        analyser.set_hash_mb(hash_mb).and_then(|()| analyser.set_level(level)).map_err(throw)?;
        Ok(Engine(analyser))
    }

    #[wasm_bindgen(js_name = setNetwork)]
    pub fn set_network(&mut self, bytes: Option<Vec<u8>>) -> Result<(), JsValue> {
        self.0.set_network(bytes.as_deref()).map_err(throw)
    }

    pub fn clear(&mut self) {
        self.0.clear();
    }

    pub fn search(
        &mut self,
        board: &Board,
        depth: Option<u32>,
        nodes: Option<f64>,
        milliseconds: Option<f64>,
        lines: u32,
        #[wasm_bindgen(unchecked_param_type = "(json: string) => unknown")] progress: &Function,
    ) -> Result<String, JsValue> {
        let (canceller, mut thrown) = (Canceller::new(), None);
        let mut limits = SearchLimits::new().lines(lines).canceller(&canceller);
        limits = depth.into_iter().fold(limits, SearchLimits::depth);
        limits = nodes.map(|nodes| nodes as u64).into_iter().fold(limits, SearchLimits::nodes);
        let time = milliseconds.map(|time| Duration::from_millis((time as u32).into()));
        limits = time.into_iter().fold(limits, SearchLimits::time);
        let found = self.0.search_with_progress(&board.0, &limits, |so_far| {
            let reply = progress.call1(&JsValue::NULL, &describe(so_far).into());
            if !reply.as_ref().is_ok_and(|reply| *reply != JsValue::FALSE) {
                canceller.cancel();
                thrown = thrown.take().or(reply.err());
            }
        });
        thrown.map_or_else(|| Ok(describe(&found.map_err(throw)?)), Err)
    }

    pub fn solve(&mut self, board: &Board) -> Result<String, JsValue> {
        let solved = self.0.solve(&board.0, &Canceller::new()).map_err(throw)?;
        let moves =
            solved.moves().map(|(mv, mate)| json!({ "move": mv.to_string(), "mate": mate }));
        let (mate, is_within) = (solved.mate(), solved.is_within_move_rule());
        Ok(json!({ "mate": mate, "isWithinMoveRule": is_within, "moves": moves.collect::<Value>() }).to_string())
    }

    #[wasm_bindgen(js_name = solveEnding)]
    pub fn solve_ending(&mut self, variant: &Variant, ending: &str) -> Result<String, JsValue> {
        let solved = self.0.solve_ending(&variant.0, ending, &Canceller::new()).map_err(throw)?;
        let [won, drawn, lost] = solved.percentages();
        let longest =
            solved.longest_win().map(|(moves, fen)| json!({ "moves": moves, "fen": fen }));
        Ok(json!({ "won": won, "drawn": drawn, "lost": lost, "longestWin": longest }).to_string())
    }
}

fn describe(analysis: &Analysis) -> String {
    let line = |line: &Variation| {
        json!({
            "moves": line.moves().iter().map(ToString::to_string).collect::<Value>(),
            "san": line.san(),
            "centipawns": line.centipawns(),
            "mate": line.mate(),
            "wdl": line.wdl(),
            "roll": line.roll(),
        })
    };
    json!({
        "bestMove": analysis.best_move().map(ToString::to_string),
        "lines": analysis.lines().iter().map(line).collect::<Value>(),
        "depth": analysis.depth(),
        "nodes": analysis.nodes(),
        "time": 1000.0 * analysis.time().as_secs_f64(),
    })
    .to_string()
}
