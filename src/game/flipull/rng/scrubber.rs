//! A movie that has been played once, so that any of its rows can be reached at once.

use super::Machine;
use crate::nes::Input;

/// Rows between two kept states.
const STRIDE: usize = 64;

#[derive(Debug)]
pub struct Scrubber {
    rows: Vec<Input>,
    /// After 0 rows, after [`STRIDE`] rows, and so on.
    states: Vec<Machine>,
}

impl Scrubber {
    /// `go_on` is called as rows are played, with their number. None if it has said to stop.
    pub fn new(mut machine: Machine, rows: Vec<Input>, mut go_on: impl FnMut(usize) -> bool) -> Option<Self> {
        let mut states = vec![machine.clone()];
        for stretch in rows.chunks_exact(STRIDE) {
            for &row in stretch {
                machine.skim_frame(row);
            }
            states.push(machine.clone());
            if !go_on(STRIDE) {
                return None;
            }
        }
        Some(Self { rows, states })
    }

    pub fn rows(&self) -> &[Input] {
        &self.rows
    }

    /// The machine after `played` rows, or after them all.
    pub fn after(&self, played: usize) -> Machine {
        let played = played.min(self.rows.len());
        let mut machine = self.states[played / STRIDE].clone();
        for &row in &self.rows[played - played % STRIDE..played] {
            machine.skim_frame(row);
        }
        machine
    }
}
