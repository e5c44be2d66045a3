//! Tests that drive the `caravan` binary as its users do.

mod analyse;
mod epd;
mod installing;
mod layers;
mod limits;
mod matches;
mod perft;
mod pictures;
mod play;
mod soak;
mod support;
mod train;
mod tune;
mod uci;
mod xboard;
