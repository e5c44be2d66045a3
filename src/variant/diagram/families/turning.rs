//! Promotion by turning over.

use super::KeyReader;
use crate::board::{Kind, KindSet};
use crate::rules::PieceType;

const ADJUSTMENTS: [&str; 5] =
    ["turnBack", "turnForced", "turnInZone", "turnInside", "turnOnCapture"];

impl KeyReader<'_, '_> {
    pub(super) fn read_turning(&mut self) {
        let turned = self.read_faces();
        if self.game.promotion.upgrades.is_empty() {
            return self.refuse_without("turnOver", &ADJUSTMENTS);
        }
        let turns_back = self.switch("turnBack", self.game.has_demotion());
        for face in self.game.kinds() {
            if let Some(origin) = self.game.piece(face).turned_from {
                let upgrades = &mut self.game.promotion.upgrades;
                upgrades.retain(|&pair| pair != (face, origin));
                upgrades.extend(turns_back.then_some((face, origin)));
            }
        }
        let mut promotion = self.game.promotion.clone();
        let turners: KindSet = promotion.upgrades.iter().map(|pair| pair.0).collect();
        let inside = promotion.upgrades_inside || !turned.is_empty();
        promotion.upgrades_inside = self.switch("turnInside", inside);
        promotion.upgrades_need_capture =
            self.switch("turnOnCapture", promotion.upgrades_need_capture);
        promotion.forced_upgrades =
            self.pieces_or("turnForced", promotion.forced_upgrades).common(turners);
        promotion.pawn_upgrades =
            self.pieces_or("turnInZone", promotion.pawn_upgrades).common(turners);
        for choosers in &mut promotion.choosers {
            *choosers = choosers.filter(|&kind| !turned.has(kind)).collect();
        }
        self.game.promotion = promotion;
    }

    /// Adds a kind for each face that `turnOver` gives, and returns the kinds that have one.
    fn read_faces(&mut self) -> KindSet {
        let mut models: Vec<Option<Kind>> = vec![None; self.game.pieces.len()];
        for parameter in self.uses("turnOver") {
            let Some((pieces, model)) = parameter.pair("P:G", self.findings) else { continue };
            let named = self.pieces(pieces);
            let model_kind = if model.value == "none" { None } else { self.one_piece(model) };
            if model_kind.is_some_and(|kind| self.game.is_royal(kind)) {
                model.reject(self.findings, "not supported: turning over into the royal");
                continue;
            }
            for kind in self.unturned(named) {
                models[kind.index()] = model_kind;
                self.game.promotion.upgrades.retain(|pair| pair.0 != kind);
            }
        }
        let turning =
            self.game.kinds().zip(&models).filter_map(|(kind, &model)| Some((kind, model?)));
        let is_shared = |model| models.iter().filter(|&&other| other == Some(model)).count() > 1;
        turning.map(|(origin, model)| self.add_face(origin, model, is_shared(model))).collect()
    }

    fn add_face(&mut self, origin: Kind, model: Kind, is_shared: bool) -> Kind {
        let game = &mut *self.game;
        let mut face =
            PieceType { turned_from: Some(origin), hand: [0, 0], ..game.piece(model).clone() };
        face.movement.castling.clear();
        if is_shared || game.start.board.pieces().any(|(_, piece)| piece.kind() == model) {
            face.name = format!("promoted {}", game.piece(origin).name);
        }
        let kind = game.turned_over(origin).unwrap_or(Kind(game.pieces.len() as u8));
        match game.pieces.get_mut(kind.index()) {
            Some(old) => *old = face,
            None => game.pieces.push(face),
        }
        game.promotion.upgrades.push((origin, kind));
        origin
    }
}
