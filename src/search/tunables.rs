//! The search's margins and thresholds that matches can test and SPSA can tune, each declared once.
//! Margins are in centipawns, depths in plies, and reductions in parts of a ply.

/// What is known about one field of [`Tunables`].
pub struct Tunable {
    pub name: &'static str,
    /// One end of the range turns the technique off, where a value can.
    pub range: std::ops::RangeInclusive<i32>,
    /// How far SPSA tries it either way; 0 if SPSA leaves it alone.
    pub step: i32,
    /// It is in centipawns, and so follows a game's score scale.
    is_margin: bool,
    field: fn(&mut Tunables) -> &mut i32,
}

macro_rules! tunables {
    (@is_margin) => { false };
    (@is_margin margin) => { true };
    ($($(#[$doc:meta])* $name:ident: $value:literal in $range:expr, $step:literal $($unit:ident)?;)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub struct Tunables {
            $($(#[$doc])* pub $name: i32,)*
        }

        impl Default for Tunables {
            fn default() -> Tunables {
                Tunables { $($name: $value,)* }
            }
        }

        impl Tunables {
            pub const ALL: &[Tunable] = &[$(Tunable {
                name: stringify!($name),
                range: $range,
                step: $step,
                is_margin: tunables!(@is_margin $($unit)?),
                field: |tunables| &mut tunables.$name,
            },)*];
        }
    };
}

tunables! {
    /// How far, in percent, margins follow a game's score scale.
    margin_scaling: 0 in 0..=100, 25;
    /// The margins of RFP and futility pruning, in percent, where one move can change much, as
    /// with drops, blasts or counted checks; and where captures are forced or unwanted.
    sharp_margins: 150 in 60..=300, 25;
    forced_margins: 120 in 60..=300, 25;
    /// Every margin, in percent, where a tempo is worth next to nothing.
    slow_margins: 45 in 20..=100, 10;

    aspiration_window: 15 in 4..=60, 4 margin;

    // Reverse futility pruning (RFP), razoring, null move pruning (NMP), ProbCut, and internal
    // iterative reduction (IIR).
    rfp_depth: 9 in 0..=14, 1;
    rfp_per_ply: 72 in 20..=200, 12 margin;
    /// How far the lazy evaluation is taken to be from the real one: in RFP, and on either side of
    /// quiescence search's window.
    lazy_rfp_margin: 110 in 20..=2000, 22 margin;
    lazy_fail_low: 185 in 20..=2000, 30 margin;
    lazy_fail_high: 90 in 20..=2000, 22 margin;
    razor_depth: 4 in 0..=6, 1;
    razor_per_ply: 270 in 80..=600, 45 margin;
    nmp_depth: 2 in 1..=128, 0;
    /// How far above beta the evaluation must be at the lowest depths.
    nmp_margin: 25 in 0..=300, 20 margin;
    nmp_reduction: 4 in 2..=6, 1;
    nmp_surplus_per_ply: 200 in 60..=400, 35 margin;
    probcut_depth: 5 in 5..=128, 0;
    probcut_margin: 220 in 60..=400, 30 margin;
    /// From this depth a node with no TT move is searched a ply less.
    iir_depth: 3 in 2..=128, 1;

    // Late move pruning (LMP), futility, history and SEE pruning.
    lmp_base: 5 in 1..=1000, 1;
    futility_depth: 8 in -1..=14, 1;
    futility_base: 75 in 10..=300, 25 margin;
    futility_per_ply: 108 in 20..=250, 18 margin;
    history_pruning_depth: 4 in 0..=8, 1;
    history_pruning_per_ply: -4500 in -10000..=-500, 700;
    see_quiet_per_ply_squared: -25 in -100..=-2, 6 margin;
    see_noisy_per_ply: -100 in -250..=-20, 18 margin;

    singular_depth: 6 in 4..=128, 1;
    double_extension_margin: 26 in 2..=1000, 5 margin;

    // Late move reductions (LMR).
    lmr_base: 730 in -500..=1800, 200;
    /// Where captures are forced: the base, and the changes for an offer and for a forced capture.
    lmr_base_with_offers: 230 in -1000..=1800, 200;
    lmr_offer: -1200 in -3000..=0, 400;
    lmr_forced_capture: -1800 in -4000..=0, 400;
    /// Times the logarithms of the depth and the move's number.
    lmr_slope: 430 in 0..=800, 60;
    lmr_non_pv: 800 in 0..=2000, 220;
    lmr_cut_node: 1680 in 0..=2800, 300;
    lmr_not_improving: 600 in 0..=1600, 200;
    lmr_noisy_tt_move: 920 in 0..=2000, 250;
    lmr_check: -1140 in -2400..=0, 280;
    lmr_noisy: -1250 in -2400..=0, 280;
    lmr_killer: -850 in -2000..=0, 250;
    lmr_many_cutoffs: 1030 in 0..=2000, 250;
    lmr_history_divisor: 10 in 3..=1000, 2;
    /// A reduced move that beats the best by this much is searched a ply deeper.
    lmr_deeper_margin: 40 in 5..=1000, 12 margin;
    /// A move reduced by this many plies gets one back if it has raised the evaluation.
    hindsight_reduction: 3 in 1..=128, 0;
    /// A reduced move loses another ply if it has lowered the evaluation by this much.
    hindsight_loss: 78 in 10..=1000, 22 margin;

    qsearch_futility: 190 in 30..=1000, 30 margin;
    qsearch_see: -18 in -150..=0, 15 margin;
    /// Captures after this many are tried only if they recapture or give check.
    qsearch_moves: 2 in 1..=100, 0;

    // Move ordering, on the scale of the histories.
    /// For each centipawn that a capture takes.
    order_victim: 20 in 2..=40, 4;
    /// For a quiet move from or to a square that is attacked, and further if by a cheaper piece.
    order_from_attack: 1200 in 0..=20_000, 1200;
    order_from_cheaper: 16_000 in 0..=40_000, 3500;
    order_into_attack: 2400 in 0..=20_000, 1500;
    order_into_cheaper: 14_500 in 0..=40_000, 3500;
    /// For a quiet move that attacks a dearer or undefended piece.
    order_threat: 6000 in 0..=20_000, 1500;
    order_pawn_threat: 5300 in 0..=20_000, 1800;
    order_check: 7500 in 0..=30_000, 2500;
    order_safe_check: 14_000 in 0..=30_000, 2500;
    /// For a quiet move to where the piece must be taken.
    order_offer: 22_000 in 0..=60_000, 5000;

    history_bonus_per_ply: 345 in 140..=700, 50;
    history_bonus_limit: 2200 in 800..=4000, 350;
    /// What handing the move over takes off the evaluation.
    tempo_swing: 35 in 0..=90, 9 margin;
    slow_tempo_swing: 5 in 0..=40, 3;
    history_per_centipawn: 4 in 0..=12, 1;
}

impl Tunable {
    pub fn get(&self, mut tunables: Tunables) -> i32 {
        *(self.field)(&mut tunables)
    }

    /// A value out of range is brought into it.
    pub fn set(&self, tunables: &mut Tunables, value: i32) {
        *(self.field)(tunables) = value.clamp(*self.range.start(), *self.range.end());
    }
}

impl Tunables {
    /// For a game whose scores are this percentage of those in chess.
    pub fn scaled(self, score_scale: i32) -> Tunables {
        self.with_margins(100 + (score_scale - 100) * self.margin_scaling / 100)
    }

    pub fn with_margins(mut self, percent: i32) -> Tunables {
        for margin in Tunables::ALL.iter().filter(|tunable| tunable.is_margin) {
            let value = (margin.field)(&mut self);
            *value = *value * percent / 100;
        }
        self
    }

    /// What a history gains for a move that was best at a depth.
    #[inline(always)]
    pub fn history_bonus(&self, depth: i32) -> i32 {
        (self.history_bonus_per_ply * depth - 130).min(self.history_bonus_limit)
    }
}
