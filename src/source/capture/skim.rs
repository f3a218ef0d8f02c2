//! Runs ahead of a scan, and searches a video's key frames, which decode without the frames between them.

use std::sync::mpsc::{self, Receiver, SyncSender};

use super::footage::Footage;
use crate::game::Millis;
use crate::jobs::{Job, Stop, Worker};
use crate::vision::{Findings, Shot, Watcher};

/// Key frames that are searched at once, each on a core, and that may wait for the scan.
const BATCH: usize = 6;
/// Key frames closer than this on average are too many to be worth decoding twice.
const MIN_SPACING: Millis = Millis(250);

#[derive(Debug)]
pub(super) struct KeyFrame {
    pub shot: Shot,
    pub findings: Findings,
}

#[derive(Debug)]
pub(super) struct Skim {
    /// It is dropped first, which ends the worker's wait for room.
    key_frames: Receiver<KeyFrame>,
    _worker: Worker,
}

impl Skim {
    pub fn start(footage: &Footage) -> Option<Self> {
        let (keys, (sender, key_frames)) = (footage.key_frames()?, mpsc::sync_channel(BATCH));
        Some(Self { key_frames, _worker: Worker::start("skim", move |stop| search(keys, &sender, stop)).ok()? })
    }

    /// None if there are no more, or none that can be used. The scan then reads the rest in full, and reports any damage.
    pub fn next_after(&self, time: Millis) -> Option<KeyFrame> {
        self.key_frames.iter().find(|key| key.shot.time > time)
    }
}

fn search(mut keys: Footage, sender: &SyncSender<KeyFrame>, stop: &Stop) {
    loop {
        let shots: Vec<Shot> = std::iter::from_fn(|| keys.next(|| !stop.is_set()).ok().flatten()).take(BATCH).collect();
        let (Some(first), Some(last)) = (shots.first(), shots.last()) else { return };
        if shots.len() == BATCH && (last.time - first.time).0 < MIN_SPACING.0 * BATCH as u32 {
            return;
        }
        // Not on a shared pool, all of whose threads may be scans that wait for their key frames.
        let search_one = |shot: &Shot| {
            let survey = Watcher::default().survey(&shot.picture);
            Job::start("skim search", |_| survey.run())
        };
        let searches: Vec<_> = shots.iter().map(search_one).collect();
        for (shot, mut search) in shots.into_iter().zip(searches) {
            search.wait();
            if search.take().is_none_or(|findings| sender.send(KeyFrame { shot, findings }).is_err()) {
                return;
            }
        }
    }
}
