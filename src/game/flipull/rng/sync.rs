//! Checks the console against an emulator's trace of the same movie, and looks for a power-on alignment that fits better.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::atomic::{AtomicBool, Ordering};

use rayon::prelude::*;

use super::Machine;
use crate::nes::{Alignment, Cartridge, Console, Movie, Setup, Timing};

/// rand0, rand1 and the counter at the end of some rows of a movie.
pub type Trace = BTreeMap<usize, [u8; 3]>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Difference {
    pub row: usize,
    pub ours: [u8; 3],
    pub theirs: [u8; 3],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// The trace has none of the movie's rows.
    Unrelated,
    Same {
        rows: usize,
        /// Rows of the trace that lie past the movie's end.
        beyond: usize,
    },
    Differs {
        first: Difference,
        tried: usize,
        /// The other alignment that holds longest, if it holds longer, and where it differs if it does.
        better: Option<(Alignment, Option<Difference>)>,
    },
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (Difference { row, ours, theirs }, tried, better) = match *self {
            Self::Unrelated => return write!(f, "The trace has none of the movie's rows."),
            Self::Same { rows, beyond: 0 } => return write!(f, "All {rows} rows of the trace match."),
            Self::Same { rows, beyond } => {
                return write!(f, "{rows} rows of the trace match, and it has {beyond} more after the movie's end.");
            }
            Self::Differs { first, tried, better } => (first, tried, better),
        };
        let [ours, theirs] = [ours, theirs].map(|[rand0, rand1, counter]| format!("{rand0},{rand1},{counter}"));
        write!(f, "Row {row} is the first that differs: Stackcast has {ours} and the trace has {theirs}. ")?;
        match better {
            Some((alignment, None)) => write!(f, "With the alignment {alignment}, every row matches."),
            Some((alignment, Some(Difference { row, .. }))) => {
                write!(f, "Of {tried} other alignments, {alignment} holds longest, and differs in row {row}.")
            }
            None => write!(f, "None of {tried} other power-on alignments holds longer."),
        }
    }
}

/// What is compared. The counter's address is as for [`Machine::of_cartridge`].
pub struct Comparison<'a> {
    pub cartridge: &'a Cartridge,
    pub movie: &'a Movie,
    pub counter: Option<u16>,
    pub trace: &'a Trace,
}

impl Comparison<'_> {
    /// Once `cancel` is set, the verdict means nothing.
    pub fn verdict(&self, cancel: &AtomicBool) -> Verdict {
        let (timing, rows) = (self.movie.setup.timing, self.trace.range(..self.movie.rows.len()).count());
        let Some(first) = self.first_difference(timing.alignment, cancel) else {
            return if rows == 0 {
                Verdict::Unrelated
            } else {
                Verdict::Same { rows, beyond: self.trace.len() - rows }
            };
        };
        let others = timing.other_alignments();
        let tried: Vec<_> = others.par_iter().map(|&other| (other, self.first_difference(other, cancel))).collect();
        let reach = |difference: &Option<Difference>| difference.map_or(usize::MAX, |difference| difference.row);
        // Of equals, the nearest to the emulator's own.
        let best = tried.into_iter().rev().max_by_key(|(_, difference)| reach(difference));
        Verdict::Differs {
            first,
            tried: others.len(),
            better: best.filter(|(_, difference)| reach(difference) > first.row),
        }
    }

    fn first_difference(&self, alignment: Alignment, cancel: &AtomicBool) -> Option<Difference> {
        let setup = Setup { timing: Timing { alignment, ..self.movie.setup.timing }, ..self.movie.setup.clone() };
        let mut machine = Machine::of_cartridge(Console::power_on(self.cartridge.clone(), &setup), self.counter);
        let last = *self.trace.last_key_value()?.0;
        let rows = self.movie.rows.iter().enumerate();
        for (row, &input) in rows.take_while(|&(row, _)| row <= last && !cancel.load(Ordering::Relaxed)) {
            let mut before_last_step = None;
            machine.skim_frame_watching(input, |machine| before_last_step = Some(machine.sample()));
            let Some(&theirs) = self.trace.get(&row) else { continue };
            // NesHawk ends a row in the middle of an instruction, before that has written anything.
            let is_cut_short = !setup.timing.is_atomic && before_last_step == Some(theirs);
            if machine.sample() != theirs && !is_cut_short {
                return Some(Difference { row, ours: machine.sample(), theirs });
            }
        }
        None
    }
}
