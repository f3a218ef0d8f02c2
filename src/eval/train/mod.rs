//! Learns the network's weights by self-play, with one-step temporal differences.
//!
//! Thousands of games go on side by side. In each position, the network is moved towards the value of the best
//! placement, exactly averaged over the next piece. That value comes from a slowly averaged copy of the network.
//! The result depends on the seed and the number of rounds, and not on the number of cores or on interruptions.

mod game;
mod model;

use rayon::prelude::*;

use super::network::Network;
use game::{Guide, PracticeGame};
use model::Model;

const BATCH: usize = 1024;
/// Batches of games that take turns, so that one batch is unlike the next.
const GROUPS: usize = 4;
/// The averaged copy is brought up to date after this many batches.
const BATCHES_PER_COPY: u32 = 8;
/// A round begins with new games, so that a checkpoint need hold none.
const BATCHES_PER_ROUND: u32 = 2048;
pub const POSITIONS_PER_ROUND: u64 = BATCH as u64 * BATCHES_PER_ROUND as u64;

/// From random weights every game is lost at once and nothing is learned. So a rule of thumb guides this many rounds.
const GUIDED_ROUNDS: f32 = 1.5;
const FIRST_RATE: f32 = 1.2e-3;
const LAST_RATE: f32 = 2e-5;

const MAGIC: &[u8; 16] = b"stackcast-train1";

#[derive(Debug, thiserror::Error)]
#[error("it is not a checkpoint of this version's trainer")]
pub struct BadCheckpoint;

/// How the games of one round went.
#[derive(Clone, Copy, Debug, Default)]
pub struct RoundReport {
    pub lines: u64,
    pub tetrises: u64,
    pub top_outs: u64,
}

pub struct Trainer {
    seed: u32,
    rounds_done: u32,
    model: Model,
}

impl Trainer {
    pub fn new(seed: u32) -> Self {
        Self { seed, rounds_done: 0, model: Model::random(seed.into()) }
    }

    pub fn seed(&self) -> u32 {
        self.seed
    }

    pub fn rounds_done(&self) -> u32 {
        self.rounds_done
    }

    /// Trains the next of `rounds` rounds. The learning rate falls from the first to the last.
    pub fn train_round(&mut self, rounds: u32) -> RoundReport {
        self.train_batches(rounds, BATCHES_PER_ROUND)
    }

    fn train_batches(&mut self, rounds: u32, batches: u32) -> RoundReport {
        let mut seeds = fastrand::Rng::with_seed(u64::from(self.seed) << 32 | u64::from(self.rounds_done));
        let mut games: Vec<_> = (0..GROUPS * BATCH).map(|_| PracticeGame::new(seeds.fork())).collect();
        let mut network = Network::new(&self.model.integers());
        for batch in 0..batches {
            let done = self.rounds_done as f32 + batch as f32 / batches as f32;
            let guide = Guide((1.0 - done / GUIDED_ROUNDS).max(0.0));
            let group = &mut games[batch as usize % GROUPS * BATCH..][..BATCH];
            let samples: Vec<_> = group.par_iter_mut().map(|game| game.play(&network, guide)).collect();
            let left = (1.0 - done / rounds as f32).max(0.0);
            self.model.learn(&samples, LAST_RATE + (FIRST_RATE - LAST_RATE) * left * left);
            if (batch + 1) % BATCHES_PER_COPY == 0 {
                self.model.update_average(if done < GUIDED_ROUNDS { 0.7 } else { 0.25 });
                network = Network::new(&self.model.integers());
            }
        }
        self.rounds_done += 1;
        games.iter().fold(RoundReport::default(), |sum, game| RoundReport {
            lines: sum.lines + game.report.lines,
            tetrises: sum.tetrises + game.report.tetrises,
            top_outs: sum.top_outs + game.report.top_outs,
        })
    }

    /// The contents of `assets/eval/weights.bin`.
    pub fn weights(&self) -> Vec<u8> {
        self.model.integers().into_iter().flat_map(i16::to_le_bytes).collect()
    }

    pub fn checkpoint(&self) -> Vec<u8> {
        let words = [self.seed, self.rounds_done].into_iter().chain(self.model.state().map(f32::to_bits));
        MAGIC.iter().copied().chain(words.flat_map(u32::to_le_bytes)).collect()
    }

    pub fn resume(checkpoint: &[u8]) -> Result<Self, BadCheckpoint> {
        let (words, []) = checkpoint.strip_prefix(MAGIC).ok_or(BadCheckpoint)?.as_chunks() else {
            return Err(BadCheckpoint);
        };
        let words: Vec<u32> = words.iter().map(|&bytes| u32::from_le_bytes(bytes)).collect();
        let &[seed, rounds_done, ref state @ ..] = &words[..] else { return Err(BadCheckpoint) };
        let state: Vec<f32> = state.iter().map(|&bits| f32::from_bits(bits)).collect();
        Ok(Self { seed, rounds_done, model: Model::from_state(&state).ok_or(BadCheckpoint)? })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn training_goes_on_from_a_checkpoint_as_if_it_had_never_stopped() {
        let mut trainer = Trainer::new(7);
        trainer.train_batches(2, BATCHES_PER_COPY);
        let (checkpoint, halfway) = (trainer.checkpoint(), trainer.weights());
        let mut resumed = Trainer::resume(&checkpoint).unwrap();
        trainer.train_batches(2, BATCHES_PER_COPY);
        resumed.train_batches(2, BATCHES_PER_COPY);
        assert!(resumed.weights() == trainer.weights() && trainer.weights() != halfway);
        assert!(Trainer::resume(&checkpoint[..checkpoint.len() - 4]).is_err());
    }
}
