//! A study's charts, as SVG that takes its colours from the page's style sheet.

use super::games::Balance;
use super::{Estimate, Study};
use crate::render::svg::escaped;
use crate::render::words;

const WIDTH: f64 = 480.0;
const ROW: f64 = 24.0;
const AXIS: f64 = 24.0;

/// Takes figures to places across a chart.
struct ChartScale {
    low: f64,
    high: f64,
    left: f64,
}

impl ChartScale {
    fn at(&self, figure: f64) -> f64 {
        self.left + (WIDTH - 16.0 - self.left) * (figure - self.low) / (self.high - self.low)
    }

    /// Grid lines down to `bottom`, at round figures, with their labels below.
    fn axis(&self, bottom: f64, sign: &str) -> String {
        let step = round_step((self.high - self.low) / 6.0);
        let ticks = ((self.low / step).ceil() as i64..=(self.high / step).floor() as i64)
            .map(|n| n as f64 * step);
        let tick = |figure: f64| {
            let x = self.at(figure);
            format!(
                "<path class='grid' d='M{x:.1} 0V{bottom}'/><text class='tick' x='{x:.1}' y='{}'>{figure}{sign}</text>",
                bottom + 16.0
            )
        };
        ticks.map(tick).collect()
    }
}

/// The least of 1, 2, 5, 10, 20 and so on that is no smaller.
fn round_step(least: f64) -> f64 {
    let power = 10f64.powf(least.max(1.0).log10().floor());
    [1.0, 2.0, 5.0, 10.0]
        .map(|factor| factor * power)
        .into_iter()
        .find(|&step| step >= least)
        .unwrap_or(power)
}

fn chart(label: &str, height: f64, body: String) -> String {
    format!(
        "<svg class='chart' role='img' aria-label='{label}' viewBox='0 0 {WIDTH} {height}'>{body}</svg>"
    )
}

fn label(text: &str, scale: &ChartScale, y: f64) -> String {
    let room = (scale.left / 7.0) as usize;
    let short: String = if text.chars().count() > room {
        text.chars().take(room - 1).chain(['…']).collect()
    } else {
        text.into()
    };
    format!(
        "<text class='label' x='{}' y='{}'>{}</text>",
        scale.left - 10.0,
        y + 4.0,
        escaped(&short)
    )
}

/// A dot on a line that spans its range.
fn whisker(estimate: Estimate, factor: f64, scale: &ChartScale, y: f64) -> String {
    let [low, value, high] =
        [estimate.low, estimate.value, estimate.high].map(|figure| scale.at(factor * figure));
    format!(
        "<path class='range' d='M{low:.1} {y}H{high:.1}'/><circle class='dot' cx='{value:.1}' cy='{y}' r='4.5'/>"
    )
}

/// One row for each named share, from 0 to 100%.
pub fn shares(rows: &[(String, Estimate)]) -> String {
    let (scale, bottom) =
        (ChartScale { low: 0.0, high: 100.0, left: 170.0 }, ROW * rows.len() as f64);
    let mut body = scale.axis(bottom, "%")
        + &format!("<path class='even' d='M{:.1} 0V{bottom}'/>", scale.at(50.0));
    for (index, (name, estimate)) in rows.iter().enumerate() {
        let y = ROW * (index as f64 + 0.5);
        body += &(label(name, &scale, y) + &whisker(*estimate, 100.0, &scale, y));
    }
    chart("Shares with their ranges", bottom + AXIS, body)
}

pub fn results(balance: &Balance) -> String {
    let ([losses, draws, wins], mut x, mut body) = (balance.results.0, 0.0, String::new());
    for (class, name, count) in
        [("white", "White", wins), ("draw", "Draw", draws), ("black", "Black", losses)]
    {
        let share = count as f64 / balance.results.games() as f64;
        body += &format!(
            "<rect class='{class}' x='{x:.1}' y='1' width='{:.1}' height='34'><title>{name}: {count}</title></rect>",
            WIDTH * share
        );
        if share > 0.08 {
            let name = if share > 0.17 { name } else { "" };
            body += &format!(
                "<text class='on-{class}' x='{:.1}' y='23'>{name} {:.0}%</text>",
                x + WIDTH * share / 2.0,
                100.0 * share
            );
        }
        x += WIDTH * share;
    }
    chart("The results", 44.0, body)
}

pub fn lengths(balance: &Balance) -> String {
    const HEIGHT: f64 = 130.0;
    let step = round_step(balance.length_at(1.0) as f64 / 30.0) as usize;
    let mut counts = vec![0usize; balance.length_at(1.0) / step + 1];
    balance.lengths.iter().for_each(|length| counts[length / step] += 1);
    let scale = ChartScale { low: 0.0, high: (counts.len() * step) as f64, left: 12.0 };
    let (most, mut body) =
        (counts.iter().copied().max().unwrap_or(1) as f64, scale.axis(HEIGHT, ""));
    for (first, count) in (0..).step_by(step).zip(counts) {
        let (x, height) = (scale.at(first as f64), HEIGHT * count as f64 / most);
        let (width, last) = (scale.at((first + step) as f64) - x - 1.5, first + step - 1);
        body += &format!(
            "<rect class='bar' x='{x:.1}' y='{:.1}' width='{width:.1}' height='{height:.1}'><title>{first} to {last} moves: {count}</title></rect>",
            HEIGHT - height
        );
    }
    chart("Games by their length in moves", HEIGHT + AXIS, body)
}

/// The measured values, with a tick at each assumed one.
pub fn values(study: &Study) -> String {
    let mut values: Vec<_> =
        study.kinds.iter().filter_map(|&kind| Some((kind, study.values[kind.index()]?))).collect();
    if values.is_empty() {
        return String::new();
    }
    values.sort_by(|a, b| b.1.measured.value.total_cmp(&a.1.measured.value));
    let ends = values
        .iter()
        .flat_map(|(_, value)| [value.measured.low, value.measured.high, value.assumed]);
    let scale = ChartScale {
        low: ends.clone().fold(0.0, f64::min),
        high: ends.fold(1.0, f64::max),
        left: 130.0,
    };
    let bottom = ROW * values.len() as f64;
    let mut body = scale.axis(bottom, "");
    for (index, (kind, value)) in values.into_iter().enumerate() {
        let y = ROW * (index as f64 + 0.5);
        body += &label(&words::name(study.game.rules(), kind), &scale, y);
        body += &format!(
            "<path class='assumed' d='M{:.1} {}v16'><title>Assumed</title></path>",
            scale.at(value.assumed),
            y - 8.0
        );
        body += &whisker(value.measured, 1.0, &scale, y);
    }
    chart("Piece values with their ranges", bottom + AXIS, body)
}
