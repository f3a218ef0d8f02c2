//! The integration tests, in one binary so that the graphics crates are linked once.

mod bot;
mod command_line;
mod decoders;
mod engine;
mod layouts;
mod network;
mod noise;
mod pictures;
mod real_games;
mod stored;
mod support;
mod traces;
mod tracker;
mod window;
