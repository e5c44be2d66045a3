//! `caravan tune`, and the files that it writes.

use std::fs;

use crate::support::{Dialogue, output, refusal};

const EXTRA_KNIGHT: &str = "rnqk1r/pppppp/6/6/PPPPPP/RNQKNR w";

fn material(weights: &str) -> i64 {
    let args = [
        "analyse",
        "--variant",
        "losalamos",
        "--fen",
        EXTRA_KNIGHT,
        "--depth",
        "1",
        "--terms",
        "--json",
        "--eval-file",
        weights,
    ];
    serde_json::from_str::<serde_json::Value>(&output(&args)).unwrap()["terms"]["material"]
        .as_i64()
        .unwrap()
}

#[test]
fn a_killed_run_goes_on_and_its_weights_can_be_used() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("small.weights");
    let out = path.to_str().unwrap();
    let tune = |minutes| {
        ["tune", "--variant", "losalamos", "--threads", "1", "--out", out, "--minutes", minutes]
    };
    let mut killed = Dialogue::start(&tune("0.1"));
    let progress = killed.until(" ").pop().unwrap();
    drop(killed);
    let played: usize = progress.split_whitespace().next().unwrap().parse().unwrap();

    let resumed = output(&tune("0.001"));
    let kept: usize =
        resumed.strip_prefix("Going on from ").unwrap().split(' ').next().unwrap().parse().unwrap();
    assert!(kept >= played && resumed.contains("Piece values"), "{resumed}");
    assert!((100..600).contains(&material(out)));

    let text = fs::read_to_string(&path).unwrap();
    let row = text.lines().find(|line| line.starts_with("material N")).unwrap();
    fs::write(&path, text.replace(row, "material N 1234/1234")).unwrap();
    assert_eq!(material(out), 1234);
    let mut uci = Dialogue::start(&[]);
    uci.send(&format!(
        "uci\nsetoption name EvalFile value {out}\nsetoption name UCI_Variant value losalamos"
    ));
    uci.send(&format!("position fen {EXTRA_KNIGHT}\ngo depth 1"));
    let lines = uci.until("bestmove").join("\n");
    let score: i32 =
        lines.split_once("score cp ").unwrap().1.split(' ').next().unwrap().parse().unwrap();
    assert!(score > 1000, "{lines}");

    assert!(
        refusal(&["analyse", "--variant", "jamal", "--eval-file", out]).contains("another game")
    );
    for (damaged, cause) in [
        (text.replace("end\n", ""), "cut short"),
        (text.replace("weights 1", "weights 99"), "version '99'"),
        (text.replace(row, "material X 1/1"), "no piece 'X'"),
        (text.replace(row, "material N 1/NaN"), "line 4"),
        (text.replace(row, "material N 1/1 2/2"), "takes 1"),
        ("my notes".into(), "not a weights file"),
    ] {
        fs::write(&path, &damaged).unwrap();
        let message = refusal(&tune("0.001"));
        assert!(message.contains(cause), "{message}");
        assert_eq!(fs::read_to_string(&path).unwrap(), damaged);
    }
}

#[test]
fn earlier_weights_give_way_only_to_better_ones_and_neither_is_lost() {
    let folder = tempfile::tempdir().unwrap();
    let out = folder.path().join("a.weights").to_str().unwrap().to_owned();
    let [games, new, old] = ["games", "new", "old"].map(|suffix| format!("{out}.{suffix}"));
    let common = ["--variant", "losalamos", "--threads", "1"];
    let tune =
        || output(&[&["tune", "--minutes", "0.0000001", "--out", &out], &common[..]].concat());
    tune();
    let text = fs::read_to_string(&out).unwrap();
    let row = text.lines().find(|line| line.starts_with("material N")).unwrap();
    let edited = text.replace(row, "material N -1000/-1000");
    fs::write(&out, &edited).unwrap();

    // No game is held out yet, so nothing shows the new weights to be better.
    let report = tune();
    assert!(report.contains(&format!("Kept {out},")) && report.contains(&new), "{report}");
    assert_eq!(fs::read_to_string(&out).unwrap(), edited);
    assert!(material(&new) > -1000);

    output(
        &[&["self-play", "--seed", "1", "--games", "200", "--out", &games], &common[..]].concat(),
    );
    let report = tune();
    assert!(report.contains(&old) && report.contains(&format!("Wrote {out};")), "{report}");
    assert_eq!(fs::read_to_string(&old).unwrap(), edited);
    assert!(material(&out) > -1000);
}

#[test]
fn what_cannot_be_tuned_is_refused() {
    assert!(
        refusal(&["tune", "--variant", "oblong-dice", "--minutes", "1", "--out", "x"])
            .contains("dice")
    );
    assert!(
        refusal(&["tune", "--minutes", "1", "--out", "no/such/folder/x"])
            .contains("no/such/folder")
    );
}
