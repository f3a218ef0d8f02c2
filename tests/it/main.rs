//! The integration tests, in one binary so that the graphics crates are linked once.

mod air;
mod bot;
mod capture;
mod command_line;
mod console;
mod cpu;
mod decoders;
#[cfg(target_os = "linux")]
mod emulator;
mod engine;
mod eval;
mod flipull_game;
mod flipull_rng;
mod flipull_route;
mod flipull_solver;
mod layouts;
mod library;
mod mob4;
mod modules;
mod network;
mod noise;
mod other_rules;
mod pictures;
mod placements;
mod real_games;
mod replay_links;
mod saving;
mod snapshots;
mod sources;
mod stored;
mod studio;
mod support;
mod tournament;
mod traces;
mod tracker;
mod window;
