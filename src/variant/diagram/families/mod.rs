//! Caravan's keys for the rule families that the Diagram format lacks. Each reader changes only
//! what its keys name, so they serve on top of any game.

mod captures;
mod castling;
mod choices;
mod drops;
mod goals;
mod reader;
mod regional;
mod regions;
mod results;
mod turning;
mod values;
mod walls;

pub use drops::{has_drops, stock_hands};
pub use reader::KeyReader;

/// The order matters: later keys may name the faces that turning over adds.
pub fn read(reader: &mut KeyReader<'_, '_>) {
    reader.read_second_letters();
    reader.read_turning();
    reader.read_choices();
    reader.read_regions();
    reader.read_drops();
    reader.read_captures();
    reader.read_goals();
    reader.read_results();
    reader.read_regional_rules();
    reader.read_walls();
}
