//! The promotion keys, and which pieces they let reach the board.

use super::changes::TypeChanges;
use super::ids;
use super::parameters::DiagramParameters;
use super::pieces::PieceLine;
use crate::board::{Kind, KindSet};
use crate::rules::{Definition, Findings, Promotion, PromotionChoice};

const DEFAULT_CHOICES: &str = "QNRB";

/// The promotion rules in terms of piece lines, before those are numbered as kinds.
pub struct PromotionPlan {
    promoters: usize,
    zone: u8,
    offset: i32,
    holdings: i32,
    line_count: usize,
    /// Each with a placeholder for its kind.
    choices: Vec<(usize, PromotionChoice)>,
    /// `promoters` says who chooses, in place of `maxPromote`.
    names_promoters: bool,
}

impl PromotionPlan {
    pub fn read(
        parameters: &DiagramParameters<'_>,
        lines: &[PieceLine<'_>],
        royals: &[usize],
        findings: &mut Findings,
    ) -> Self {
        let zone = parameters.number("promoZone", 0..=99, 1, findings) as u8;
        let is_given = |key| !parameters.with_sides(key).is_empty();
        let only_turns = is_given("turnOver") && !is_given("promoChoice");
        let promoters =
            parameters.number("maxPromote", 0..=999, (!only_turns).into(), findings) as usize;
        let mut plan = PromotionPlan {
            promoters: if zone == 0 { 0 } else { promoters.min(lines.len()) },
            zone,
            offset: parameters.number("promoOffset", 0..=999, 0, findings),
            holdings: parameters.number("holdingsType", -99..=99, 0, findings),
            line_count: lines.len(),
            choices: Vec::new(),
            names_promoters: is_given("promoters"),
        };
        if plan.has_choosers() {
            plan.read_choices(parameters, lines, royals, findings);
        }
        plan
    }

    fn has_choosers(&self) -> bool {
        self.offset == 0 && self.promoters > 0 || self.names_promoters
    }

    /// Puts the choices on offer to pieces that are not among the first `maxPromote`.
    pub fn offer_to_others(
        &mut self,
        parameters: &DiagramParameters<'_>,
        lines: &[PieceLine<'_>],
        royals: &[usize],
        findings: &mut Findings,
    ) {
        if !self.has_choosers() {
            self.read_choices(parameters, lines, royals, findings);
        }
        self.names_promoters = true;
    }

    fn read_choices(
        &mut self,
        parameters: &DiagramParameters<'_>,
        lines: &[PieceLine<'_>],
        royals: &[usize],
        findings: &mut Findings,
    ) {
        let free = PromotionChoice { depth: self.zone, ..PromotionChoice::free(Kind(0)) };
        let parameter = parameters.get("promoChoice");
        let list = parameter.map_or(DEFAULT_CHOICES, |parameter| parameter.value);
        if list.is_empty() {
            self.choices = (1..lines.len())
                .filter(|line| !royals.contains(line))
                .map(|line| (line, free))
                .collect();
        }
        let (mentions, unknown) = ids::mentions(list, lines);
        if let Some(parameter) = parameter.filter(|_| !unknown.is_empty()) {
            findings.warn(
                parameter.item.line,
                format!("promoChoice: no piece has an id in '{unknown}'"),
            );
        }
        for mention in mentions {
            let choice = PromotionChoice {
                from_hand: mention.marks.contains('*'),
                not_on_last_rank: mention.marks.contains('!'),
                depth: mention.number.unwrap_or(self.zone),
                ..free
            };
            // An id that the king shares with another piece means the other one.
            for &line in mention
                .lines
                .iter()
                .filter(|line| !royals.contains(line) || mention.lines.len() == 1)
            {
                if !self.choices.contains(&(line, choice)) {
                    self.choices.push((line, choice));
                }
            }
        }
        // Without commas, `NR` is the ids N and R as much as it is the id NR.
        for (line, piece) in lines.iter().enumerate().filter(|_| !list.contains(',')) {
            let is_offered = self.choices.iter().any(|entry| entry.0 == line);
            if list.contains(&piece.id) && !is_offered && !royals.contains(&line) {
                self.choices.push((line, free));
                let what = "is a promotion choice, since its id is part of a longer one in promoChoice (commas keep ids apart)";
                findings.warn(piece.line(), format!("{}: {what}", piece.name));
            }
        }
        if self.choices.is_empty()
            && parameters.get("promoteTo").is_none()
            && parameters.with_sides("promoChoice").iter().all(|p| p.key == "promoChoice")
        {
            let what = "promotes, but promoChoice offers it nothing, so it cannot enter the promotion zone";
            findings.warn(lines[0].line(), format!("{}: {what}", lines[0].name));
        }
    }

    fn promotes(&self, line: usize) -> bool {
        line < self.promoters
    }

    fn upgrade(&self, line: usize) -> Option<usize> {
        let offset = usize::try_from(self.offset)
            .ok()
            .filter(|&offset| offset > 0 && self.promotes(line))?;
        [line + offset, offset].into_iter().find(|&result| result < self.line_count)
    }

    /// The lines that the piece of line `promoter` can turn into with the starting stock.
    fn results<'a>(
        &'a self,
        promoter: usize,
        lines: &'a [PieceLine<'_>],
    ) -> impl Iterator<Item = usize> {
        let is_obtainable = move |(line, choice): &&(usize, PromotionChoice)| {
            self.promotes(promoter) && (!choice.from_hand || lines[*line].hand != [0, 0])
        };
        self.choices.iter().filter(is_obtainable).map(|entry| entry.0).chain(self.upgrade(promoter))
    }

    /// Marks the pieces that promotions and other changes can bring onto the board, beside those
    /// already marked.
    pub fn extend_in_play(
        &self,
        in_play: &mut [bool],
        lines: &[PieceLine<'_>],
        changes: &TypeChanges<'_>,
    ) {
        for &(line, _) in self.choices.iter().filter(|_| self.names_promoters) {
            in_play[line] = true;
        }
        let mut waiting: Vec<usize> = (0..lines.len()).filter(|&line| in_play[line]).collect();
        while let Some(promoter) = waiting.pop() {
            for result in self.results(promoter, lines).chain(changes.results(promoter, lines)) {
                if !std::mem::replace(&mut in_play[result], true) {
                    waiting.push(result);
                }
            }
        }
    }

    /// Warns of pieces in hand that no promotion draws on, which the page may let players drop.
    pub fn warn_of_idle_hands(&self, lines: &[PieceLine<'_>], findings: &mut Findings) {
        for (line, piece) in lines.iter().enumerate().filter(|entry| entry.1.hand != [0, 0]) {
            if !self.choices.iter().any(|entry| entry.0 == line && entry.1.from_hand) {
                let what =
                    "those in hand stay there: there are no drops, and no promotion draws on them";
                findings.warn(piece.line(), format!("{}: {what}", piece.name));
            }
        }
    }

    /// `kinds` has the kind of each piece line that was kept.
    pub fn finish(&self, kinds: &[Option<Kind>]) -> Promotion {
        let upgrades: Vec<(Kind, Kind)> = (0..self.promoters)
            .filter_map(|line| kinds[line].zip(kinds[self.upgrade(line)?]))
            .collect();
        let choosers = if self.offset == 0 { &kinds[..self.promoters] } else { &[] };
        let choosers: KindSet = choosers.iter().flatten().copied().collect();
        Promotion {
            promoters: upgrades.iter().map(|pair| pair.0).chain(choosers).collect(),
            choosers: [choosers; 2],
            zone: self.zone,
            choices: self
                .choices
                .iter()
                .filter_map(|&(line, choice)| {
                    Some(PromotionChoice { kind: kinds[line]?, ..choice })
                })
                .collect(),
            upgrades,
            upgrades_inside: self.holdings != 0,
            captures_restock: self.holdings > 0,
            ..Promotion::default()
        }
    }
}

/// Warns if `promoChoice` is not given and its default passes over pieces of the game.
pub fn warn_of_default_choices(
    parameters: &DiagramParameters<'_>,
    definition: &Definition,
    findings: &mut Findings,
) {
    let Promotion { promoters, choices, .. } = &definition.promotion;
    let Some(promoter) = promoters.common(definition.kinds_in_play()).next() else { return };
    if ["promoChoice", "promoteTo"].iter().any(|key| !parameters.with_sides(key).is_empty())
        || choices.is_empty()
    {
        return;
    }
    let is_offered = |kind| choices.iter().any(|choice| choice.kind == kind);
    let candidates = definition.kinds().filter(|&kind| {
        let is_royal = definition.royal_kinds().has(kind) || definition.other_royals.has(kind);
        is_offered(kind)
            || !(is_royal
                || definition.wall == Some(kind)
                || promoters.has(kind)
                || definition.is_pawn(kind))
    });
    let left_out = candidates.clone().filter(|&kind| !is_offered(kind));
    let names: Vec<&str> = left_out.map(|kind| definition.piece(kind).name.as_str()).collect();
    let ids: Vec<&str> = candidates.map(|kind| definition.piece(kind).id.as_str()).collect();
    if !names.is_empty() {
        findings.warnings.push(definition.piece(promoter).problem(format!(
            "promoChoice is not given, and its default {DEFAULT_CHOICES} leaves out the {} \
             (the page probably states more rules; add the ids that it allows, as in promoChoice={})",
            names.join(", "),
            ids.join(",")
        )));
    }
}
