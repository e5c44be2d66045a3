//! Move strings against the squares that they reach. Unless a test says otherwise,
//! an unmoved white piece stands on f6 of a 12x12 board.

use super::expand::MAX_ROUTES;
use super::{CastlingStep, Ends, parse};
use crate::board::{Bitboard, Color, Geometry, U256};
use crate::rules::{MovePath, WalkBudget, WalkError, Walks};

struct TestBoard {
    geometry: Geometry,
    color: Color,
    from: &'static str,
    friends: &'static str,
    enemies: &'static str,
}

impl Default for TestBoard {
    fn default() -> Self {
        let geometry = Geometry::new(12, 12);
        TestBoard { geometry, color: Color::White, from: "f6", friends: "", enemies: "" }
    }
}

impl TestBoard {
    fn squares(&self, names: &str) -> U256 {
        let square = |name| self.geometry.parse_square(name).expect(name);
        U256::from_squares(names.split_whitespace().map(square))
    }

    /// File by file, as the tables list them.
    fn names(&self, set: U256) -> String {
        let mut squares: Vec<_> = set.squares().collect();
        squares.sort_by_key(|&square| (self.geometry.file(square), square));
        squares.iter().map(|&square| self.geometry.name(square)).collect::<Vec<_>>().join(" ")
    }

    fn compile(&self, betza: &str) -> Result<Walks, WalkError> {
        let movement = parse(betza, self.geometry.files, self.geometry.ranks).expect(betza);
        Walks::compile(&movement.routes, &self.geometry, self.color, &mut WalkBudget::default())
    }

    /// The paths that the other pieces leave open.
    fn paths(&self, betza: &str) -> Vec<MovePath> {
        let occupied = self.squares(self.friends) | self.squares(self.enemies);
        let mut paths = Vec::new();
        self.compile(betza).expect(betza).for_each_path(self.squares(self.from).first(), |path| {
            if (path.empty & occupied).none() && (path.occupied & !occupied).none() {
                paths.push(*path);
            }
        });
        paths
    }

    fn targets(&self, betza: &str) -> String {
        let (friends, enemies) = (self.squares(self.friends), self.squares(self.enemies));
        let is_move = |path: &&MovePath| {
            let end = if enemies.has(path.to) { Ends::CAPTURE } else { Ends::MOVE };
            path.ends.has(end) && !friends.has(path.to)
        };
        self.names(U256::from_squares(self.paths(betza).iter().filter(is_move).map(|p| p.to)))
    }

    fn assert_targets(&self, table: &[(&str, &str)]) {
        for (betza, expected) in table {
            assert_eq!(self.targets(betza), *expected, "{betza}");
        }
    }
}

fn assert_same_moves(table: &[(&str, &str)]) {
    let crowded =
        TestBoard { friends: "f8 d4 h5 e6", enemies: "g7 c6 f11 i10 k6", ..TestBoard::default() };
    for (betza, spelled_out) in table {
        assert_ne!(crowded.targets(betza), "", "{betza}");
        for scene in [&TestBoard::default(), &crowded] {
            assert_eq!(scene.targets(betza), scene.targets(spelled_out), "{betza} {spelled_out}");
        }
    }
}

#[test]
#[rustfmt::skip]
fn each_atom_is_a_leap_with_its_reflections() {
    let leaps = [
        ("W", 0, 1), ("D", 0, 2), ("H", 0, 3), ("F", 1, 1), ("A", 2, 2), ("G", 3, 3),
        ("N", 1, 2), ("C", 1, 3), ("L", 1, 3), ("Z", 2, 3), ("J", 2, 3),
        ("WX", 0, 4), ("DX", 0, 5), ("HX", 0, 6), ("FX", 1, 4), ("NX", 1, 5), ("CX", 1, 6),
        ("AX", 2, 5), ("ZX", 2, 6), ("GX", 3, 6), ("DY", 2, 4), ("NY", 3, 4), ("CY", 3, 5),
        ("AY", 4, 4), ("ZY", 4, 5), ("WXX", 0, 7), ("WXY", 2, 6),
    ];
    let geometry = Geometry::new(16, 16);
    let scene = TestBoard { geometry, from: "h8", ..TestBoard::default() };
    for (betza, short, long) in leaps {
        let expected = geometry.squares_where(|square| {
            let (x, y) = ((geometry.file(square) - 7).abs(), (geometry.rank(square) - 7).abs());
            (x.min(y), x.max(y)) == (short, long)
        });
        assert_eq!(scene.targets(betza), scene.names(expected), "{betza}");
    }
    assert_eq!(scene.targets("U").split(' ').count(), 255);
}

#[test]
#[rustfmt::skip]
fn shorthands_mean_what_they_stand_for() {
    assert_same_moves(&[
        ("K", "WF"), ("R", "W0"), ("B", "FF"), ("Q", "RB"), ("R4", "W4"), ("K4", "Q4"),
        ("NN", "N0"), ("CC", "C0"), ("KK", "K"), ("DXNYCC", "C0NYDX"), ("N'", "N"), ("'N", "N"),
        ("(paf)3R", "RpafRpafpafRpafpafpafR"), ("(af)W", "R"), ("(af)2W", "W3"),
        ("(af)mW", "mR"),
        ("[F?R]", "FyafsF"), ("[F?fsR]", "FyafsF"), ("[F-R]", "yafsF"), ("[W?B]", "WyafsW"),
        ("[W-F]", "afsW"), ("[R-sR]", "asR"), ("m[F?R]", "mFyafsmF"), ("[W?W?W]", "W3"),
        ("NNY", "NYN"), ("pR", "pafR"), ("gQ", "gafQ"), ("nA", "afF"), ("jD", "pafW"),
        ("nN", "afsW"), ("fnN", "fafsW"), ("mnN", "afsmW"),
    ]);
}

#[test]
#[rustfmt::skip]
fn directions_depend_on_the_shape_of_the_atom() {
    TestBoard::default().assert_targets(&[
        ("fW", "f7"), ("frW", "f7 g6"), ("fsW", "e6 f7 g6"), ("vW", "f5 f7"),
        ("fF", "e7 g7"), ("frF", "g7"), ("rfF", "g7"), ("fsF", "e7 g7"), ("vF", "e5 e7 g5 g7"),
        ("lfrbF", "e7 g5"), ("rbfF", "e7 g5 g7"), ("fmrF", "e7 g5 g7"),
        ("fK", "f7"), ("vK", "f5 f7"), ("frK", "g7"), ("rfK", "g7"), ("fsK", "e7 g7"),
        ("vsK", "e5 e7 g5 g7"), ("fhK", "e7 f7 g7"), ("ffrrK", "f7 g6"), ("fslK", "e6 e7 g7"),
        ("fN", "e8 g8"), ("ffN", "e8 g8"), ("rN", "h5 h7"), ("vN", "e4 e8 g4 g8"),
        ("sN", "d5 d7 h5 h7"), ("rfN", "g8"), ("frN", "h7"), ("fsN", "d7 h7"), ("bsN", "d5 h5"),
        ("rvN", "g4 g8"), ("ffrrN", "e8 g8 h5 h7"), ("fhN", "d7 e8 g8 h7"),
        ("hrN", "d7 e4 g8 h5"), ("hlN", "d5 e8 g4 h7"), ("sfN", "d5 d7 e8 g8 h5 h7"),
        ("fDY", "d10 h10"), ("frAY", "j10"),
    ]);
    TestBoard { from: "e3", ..TestBoard::default() }.assert_targets(&[("lhN", "c2 c4 d1 d5")]);
}

#[test]
fn black_moves_are_turned_half_round() {
    let scene = TestBoard { color: Color::Black, ..TestBoard::default() };
    scene.assert_targets(&[("fW", "f5"), ("rW", "e6"), ("rfN", "e4"), ("fafrW", "e4")]);
}

#[test]
fn riders_stop_at_their_range_and_at_the_edge() {
    let corner = TestBoard { geometry: Geometry::new(8, 8), from: "a1", ..TestBoard::default() };
    corner.assert_targets(&[
        ("C0", "b4 c7 d2 g3"),
        ("fW3", "a2 a3 a4"),
        ("fD12", "a3 a5 a7"),
        ("FX0", "b5 e2"),
        ("HXX", ""),
    ]);
}

#[test]
fn a_star_runs_to_the_end_of_the_own_half() {
    for (color, from, expected) in [
        (Color::White, "f3", "f4 f5 f6"),
        (Color::White, "f5", "f6"),
        (Color::White, "f9", "f10"),
        (Color::Black, "f10", "f7 f8 f9"),
    ] {
        TestBoard { color, from, ..TestBoard::default() }.assert_targets(&[("fmW*", expected)]);
    }
}

#[test]
fn legs_turn_relative_to_the_leg_before() {
    TestBoard::default().assert_targets(&[
        ("afsW", "d5 d7 e4 e8 g4 g8 h5 h7"),
        ("afF", "d4 d8 h4 h8"),
        ("asF", "d6 f4 f8 h6"),
        ("afsD", "b4 b8 d2 d10 h2 h10 j4 j8"),
        ("mpafN", "b4 b8 d2 d10 h2 h10 j4 j8"),
        ("faW", "e6 e7 e8 f8 g6 g7 g8"),
        ("rfafrN", "i9"),
        ("fafW2", "f8 f9"),
        ("fR2", "f7 f8"),
        ("fairW3", "g7 h8 i9"),
        ("[rfN-B]", "h9 i10 j11 k12"),
        ("[rfN-R]", "g9 g10 g11 g12"),
    ]);
}

#[test]
fn a_griffon_slides_outward_after_its_step() {
    let scene = TestBoard::default();
    let lines: U256 = scene.geometry.squares_where(|square| {
        [4, 6].contains(&scene.geometry.file(square))
            || [4, 6].contains(&scene.geometry.rank(square))
    });
    let griffon = lines & !scene.squares("e6 g6 f5 f7");
    assert_eq!(griffon.count(), 40);
    assert_eq!(scene.targets("FyafsF"), scene.names(griffon));
    assert_eq!(scene.targets("yafsF"), scene.names(griffon & !scene.squares("e5 e7 g5 g7")));
}

#[test]
fn z_alternates_and_q_keeps_turning() {
    TestBoard::default().assert_targets(&[
        ("zF3", "c5 c7 d6 e3 e5 e7 e9 f4 f8 g3 g5 g7 g9 h6 i5 i7"),
        ("fafrafzW", "g9"),
        ("fafrafqW", "h8"),
        ("fazW", "e7 g7"),
        ("rfafqN", "i9"),
        ("rfafzN", "f10"),
    ]);
    let rose = TestBoard { geometry: Geometry::new(16, 16), from: "h8", ..TestBoard::default() };
    assert_eq!(rose.targets("qN").split(' ').count(), 32);
    assert_eq!(rose.targets("qN"), rose.targets("Nafs(afq)5N"));
}

#[test]
fn other_pieces_block_screen_and_are_captured() {
    for (betza, friends, enemies, expected) in [
        ("afsW", "f7", "", "d5 d7 e4 g4 h5 h7"),
        ("mRcpR", "f8", "f11 h6", "a6 b6 c6 d6 e6 f1 f2 f3 f4 f5 f7 f11 g6"),
        ("fcpR", "f8", "f10 f11", "f10"),
        ("fpR", "", "f8 f11", "f9 f10 f11"),
        ("fpR4", "f8", "", "f9 f10"),
        ("gQ", "f8", "h8", "f9 i9"),
        ("fgW", "f7", "f10", "f8 f9 f10"),
        ("frpzF4", "g7", "f10", "f8 f10 g9 h6 i7 j6"),
        ("frpzF4", "f8", "g9", "g9"),
        ("frgzB", "g7", "", "f8 h6"),
        ("pNN", "g8", "", "h10 i12"),
        ("fmWfcF", "", "f7 g7", "g7"),
        ("fR", "", "f9", "f7 f8 f9"),
        ("rfNN", "f7 g7 h10", "", "g8"),
        ("vnH", "f8", "", "f3"),
        ("vjH", "f7 f5", "f8", "f9"),
        ("fjR", "f7", "f10", "f8 f9 f10"),
        ("fmpafW", "f7", "", "f8"),
        ("f[W?AA]", "", "", "b11 d9 f7 h9 j11"),
        ("f[W?AA]", "h9", "", "b11 d9 f7"),
        ("f[W?AA]", "", "f7", "f7"),
        ("fr(afz)F", "h7", "i11", "g7 g8 h9 h10 i11"),
        // The second leg needs f8 empty, so the third cannot capture there.
        ("fafafabcW", "", "f8", ""),
    ] {
        TestBoard { friends, enemies, ..TestBoard::default() }.assert_targets(&[(betza, expected)]);
    }
}

#[test]
fn a_path_asks_nothing_of_its_own_target() {
    let scene = TestBoard::default();
    let [path] = scene.paths("fafabW")[..] else { panic!("expected one path") };
    assert_eq!((path.ends, scene.names(path.empty)), (Ends::MOVE, "f8".into()));
}

#[test]
fn modes_say_how_a_move_ends() {
    for (betza, ends) in [
        ("fW", Ends::MOVE.with(Ends::ATTACK)),
        ("fmW", Ends::MOVE),
        ("fcW", Ends::ATTACK),
        ("fkW", Ends::CHECK),
        ("feW", Ends::EN_PASSANT),
        ("ecfW", Ends::ATTACK.with(Ends::EN_PASSANT)),
        ("fmWfkW", Ends::MOVE.with(Ends::CHECK)),
    ] {
        let found: Vec<Ends> =
            TestBoard::default().paths(betza).iter().map(|path| path.ends).collect();
        assert_eq!(found, [ends], "{betza}");
    }
}

#[test]
#[rustfmt::skip]
fn only_some_moves_leave_en_passant_squares() {
    let scene = TestBoard { from: "f3", ..TestBoard::default() };
    for (betza, expected) in [
        ("ifmnD", "f4"), ("ifmnH", "f4 f5"), ("fmnnD", "f4"), ("fmnW3", "f4 f5"),
        ("fmW*", "f4 f5"), ("fmnD", ""), ("nifmD", ""), ("ifmD", ""), ("ifmW3", ""),
    ] {
        let ep_squares = scene.paths(betza).iter().fold(U256::EMPTY, |all, path| all | path.ep_squares);
        assert_eq!(scene.names(ep_squares), expected, "{betza}");
    }
}

#[test]
fn i_marks_only_the_first_leg_as_initial() {
    for (betza, initial) in [("imD", true), ("i[W-F]", true), ("[iW-F]", true), ("aisR", false)] {
        let routes = parse(betza, 8, 8).unwrap().routes;
        assert!(!routes.is_empty() && routes.iter().all(|r| r.initial == initial), "{betza}");
    }
}

#[test]
fn edges_can_join() {
    let corner = TestBoard { geometry: Geometry::new(4, 4), from: "a1", ..TestBoard::default() };
    corner.assert_targets(&[
        ("oW", "a2 b1 d1"),
        ("ooW", "a2 a4 b1 d1"),
        ("loR", "b1 c1 d1"),
        ("flozF2", "a3 c1 d2"),
        ("oB", "b2 b4 c3 d2 d4"),
    ]);
    TestBoard { enemies: "c1", ..corner }.assert_targets(&[("loR", "c1 d1")]);
}

#[test]
fn slides_stop_at_holes_and_leaps_pass_over() {
    let mut scene = TestBoard::default();
    scene.geometry.holes = scene.squares("f8");
    scene.assert_targets(&[("fR", "f7"), ("fD", ""), ("fH", "f9"), ("fnH", ""), ("fpR", "")]);
}

#[test]
fn camelopard_pieces_reach_the_published_squares() {
    TestBoard::default().assert_targets(&[
        ("ifmnDfmWfceF", "f7 f8"),
        ("DG", "c3 c9 d6 f4 f8 h6 i3 i9"),
        ("DXNYCC", "a6 b3 b9 c2 c5 c7 c10 d12 e3 e9 f1 f11 g3 g9 h12 i2 i5 i7 i10 j3 j9 k6 l4 l8"),
        (
            "(afz)F",
            "a3 a9 b4 b8 c1 c4 c8 c11 c12 d2 d3 d5 d7 d9 d10 e4 e5 e7 e8 g4 g5 g7 g8 \
             h2 h3 h5 h7 h9 h10 i1 i4 i8 i11 i12 j4 j8 k3 k9 l3 l9",
        ),
        ("[W?AA]", "a2 a10 b1 b11 c4 c8 d3 d9 e6 f5 f7 g6 h3 h9 i4 i8 j1 j11 k2 k10"),
        ("HFD", "c6 d6 e5 e7 f3 f4 f8 f9 g5 g7 h6 i6"),
        (
            "K4",
            "b2 b6 b10 c3 c6 c9 d4 d6 d8 e5 e6 e7 f2 f3 f4 f5 f7 f8 f9 f10 g5 g6 g7 \
             h4 h6 h8 i3 i6 i9 j2 j6 j10",
        ),
        (
            "ZB",
            "a1 a11 b2 b10 c3 c4 c8 c9 d3 d4 d8 d9 e5 e7 g5 g7 h3 h4 h8 h9 i3 i4 i8 i9 \
             j2 j10 k1 k11 l12",
        ),
        ("KisO4imAmiD", "d4 d6 d8 e5 e6 e7 f4 f5 f7 f8 g5 g6 g7 h4 h6 h8"),
    ]);
}

#[test]
fn a_falcon_needs_one_of_three_paths() {
    let falcon = "mafmafsKmafsmafKmaflmafrKmafrmaflK";
    assert_eq!(TestBoard::default().targets(falcon), TestBoard::default().targets("CZ"));
    for (friends, reaches) in [("f7", true), ("g7 f8", true), ("f7 g7", false), ("f8 g8", false)] {
        let targets = TestBoard { friends, ..TestBoard::default() }.targets(falcon);
        assert_eq!(targets.contains("g9"), reaches, "{friends}");
    }
}

#[test]
fn castling_has_a_side_a_distance_and_a_partner() {
    for (betza, expected) in [
        ("isO3", &[(-3, 0), (3, 0)][..]),
        ("isO2isO3", &[(-3, 0), (-2, 0), (2, 0), (3, 0)]),
        ("ilO3irO2", &[(-3, 0), (2, 0)]),
        ("isjO2", &[(-2, 1), (2, 1)]),
    ] {
        let step = |&(files, partner_inset)| CastlingStep { files, partner_inset };
        let expected: Vec<_> = expected.iter().map(step).collect();
        assert_eq!(parse(betza, 12, 12).unwrap().castling, expected, "{betza}");
    }
}

#[test]
fn what_cannot_be_played_is_refused_by_name() {
    let too_many = format!("{MAX_ROUTES} paths");
    for (betza, features) in [
        ("[W-tW]", &["t modifier"][..]),
        ("xacaK", &["x in a move that also"]),
        ("uauW", &["u on several legs"]),
        ("pauR", &["u after a hop"]),
        ("caeF", &["en passant (e)"]),
        ("sIm@3", &["on I", "on @"]),
        ("iifW", &["(ii)"]),
        ("nC", &["oblique"]),
        ("jN", &["oblique"]),
        ("nNN", &["oblique"]),
        ("[pR?R]", &["hop before"]),
        ("p[W-B]", &["before brackets"]),
        ("nzD", &["z and q riders"]),
        ("sO2", &["without i"]),
        ("ispO2", &["castling with modes"]),
        ("ifO2", &["along a file"]),
        ("fU", &["on U"]),
        ("(afs)cK", &[too_many.as_str()]),
        ("(oaf)oW", &["legs"]),
        (&format!("oD{}", "X".repeat(42)), &["127 squares"]),
        (&format!("ozD{}", "X".repeat(42)), &["127 squares"]),
    ] {
        let errors = parse(betza, 12, 12).expect_err(betza);
        assert_eq!(errors.len(), features.len(), "{betza}: {errors:?}");
        for (error, feature) in errors.iter().zip(features) {
            assert!(error.unsupported && error.message.contains(feature), "{betza}: {error:?}");
        }
    }
}

#[test]
fn moves_that_do_more_than_go_to_a_square_are_side_routes() {
    for betza in ["fcafmF", "cabK", "caibR", "[cW-W]", "mabK", "udQ", "xK", "xafW", "dW"] {
        let movement = parse(betza, 12, 12).unwrap();
        assert!(movement.routes.is_empty() && !movement.side_routes.is_empty(), "{betza}");
    }
}

#[test]
fn a_slide_back_to_the_start_is_left_to_the_side_paths() {
    assert!(TestBoard::default().compile("abR").unwrap().can_return);
}

#[test]
fn a_syntax_error_points_at_the_character() {
    for (betza, offset, words) in [
        ("WE", 1, "found 'E'"),
        ("Wfm", 3, "the end of the move"),
        ("fwW", 1, "unknown modifier 'w'"),
        ("W F", 1, "found ' '"),
        ("éW", 0, "found 'é'"),
        ("W123", 3, "found '3'"),
        ("KX", 1, "takes no X"),
        ("N0X", 2, "found 'X'"),
        ("(afF", 3, "')'"),
        ("()F", 1, "inside the parentheses"),
        ("(af)(af)F", 4, "found '('"),
        ("[W?A", 4, "']'"),
        ("[W?]", 3, "an atom"),
        ("isO", 3, "castling distance"),
        ("WhN", 1, "no way to go"),
        (&("m".repeat(40) + "W"), 32, "modifiers on one leg"),
        (&"W".repeat(5000), 0, "characters long"),
    ] {
        let error = &parse(betza, 8, 8).expect_err(betza)[0];
        assert_eq!((error.offset, error.unsupported), (offset, false), "{betza}: {error:?}");
        assert!(error.message.contains(words), "{betza}: {error:?}");
    }
}

#[test]
fn the_swap_of_step_and_slide_belongs_to_the_whole_leg() {
    #[rustfmt::skip]
    assert_same_moves(&[
        ("ypafsW", "yafsWgafsW"), ("pyafsF", "yafsFgafsF"), ("mgafsW", "yafsWgafsW"),
        ("ygafsW", "yafsWgafsW"), ("mypafsW", "yafsWgafsW"), ("ympgafsF", "yafsFgafsF"),
        ("myafsW", "yafsW"), ("WpgafsW", "WgafsW"), ("ypasR", "yasRgasR"),
        ("ypafypasW", "yafyasWyafgasWgafyasWgafgasW"), ("WpgQ", "WgQ"), ("WypQ", "WgQ"),
        ("WpgzB", "WgzB"),
    ]);
    let blocked = TestBoard { friends: "f7", ..TestBoard::default() };
    assert_eq!(blocked.targets("fypafsW"), "a12 b11 c10 d9 e8 g8 h9 i10 j11 k12");
}

#[test]
fn a_swap_with_no_agreed_meaning_is_not_silent() {
    for (betza, words) in [
        ("yW", "ignored"),
        ("afyW", "ignored"),
        ("ypR", "as g"),
        ("[yW-F]", "own range"),
        ("[gR-W]", "own range"),
    ] {
        let assumptions = parse(betza, 8, 8).unwrap().assumptions;
        assert!(
            matches!(assumptions[..], [only] if only.contains(words)),
            "{betza}: {assumptions:?}"
        );
    }
    assert!(parse("ypafsWgQ[W-gB]", 8, 8).unwrap().assumptions.is_empty());
}

#[test]
fn the_ship_goes_on_along_the_file() {
    assert_same_moves(&[("[F?fqR]", "FfrblyaflFflbryafrF"), ("[F?fzR]", "FfrblyafrFflbryaflF")]);
    assert_eq!(TestBoard::default().targets("fr[F?fqR]"), "g7 g8 g9 g10 g11 g12");
    let assumptions = |betza| parse(betza, 8, 8).unwrap().assumptions.len();
    assert_eq!((assumptions("[F?fqR]"), assumptions("[F?fzR]")), (0, 1));
}
