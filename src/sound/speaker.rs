//! The way to the sound device, on a thread of its own. A missing device is silence, and no error.

use std::sync::mpsc::{self, SyncSender};

use super::Cue;

/// Cues beyond this many that are still waiting are dropped.
const BACKLOG: usize = 16;

#[derive(Default)]
pub(super) struct Speaker {
    /// None until the first sound.
    cues: Option<SyncSender<(Cue, f32)>>,
}

impl Speaker {
    /// It never waits.
    pub fn play(&mut self, cue: Cue, gain: f32) {
        let cues = self.cues.get_or_insert_with(|| {
            let (sender, receiver) = mpsc::sync_channel(BACKLOG);
            let _ = crate::jobs::spawn("sound", move || device::run(&receiver));
            sender
        });
        let _ = cues.try_send((cue, gain));
    }
}

pub use device::device_name;

#[cfg(feature = "sound")]
mod device {
    use std::num::NonZero;
    use std::sync::Arc;
    use std::sync::atomic::{AtomicBool, Ordering};
    use std::sync::mpsc::{Receiver, RecvTimeoutError};
    use std::time::{Duration, Instant};

    use rodio::buffer::SamplesBuffer;
    use rodio::cpal::BufferSize;
    use rodio::cpal::traits::{DeviceTrait, HostTrait};
    use rodio::{DeviceSinkBuilder, MixerDeviceSink, Source};

    use crate::sound::{Cue, RATE, samples};

    /// After this long a silence the device is let go, so that it costs nothing.
    const IDLE: Duration = Duration::from_secs(30);
    const RETRY: Duration = Duration::from_secs(10);
    /// About 10 ms.
    const BUFFER_FRAMES: u32 = 512;

    /// None if there is no device that opens.
    pub fn device_name() -> Option<String> {
        open(&Arc::default())?;
        Some(rodio::cpal::default_host().default_output_device()?.description().ok()?.name().to_owned())
    }

    fn open(is_broken: &Arc<AtomicBool>) -> Option<MixerDeviceSink> {
        // With no device, ALSA would fill the terminal with complaints. They go to a buffer, which each try replaces.
        #[cfg(target_os = "linux")]
        let _ = alsa::Output::local_error_handler();
        let is_broken = Arc::clone(is_broken);
        let builder = DeviceSinkBuilder::from_default_device().ok()?.with_buffer_size(BufferSize::Fixed(BUFFER_FRAMES));
        let builder = builder.with_error_callback(move |error| {
            is_broken.fetch_or(error.kind() != rodio::cpal::ErrorKind::Xrun, Ordering::Relaxed);
        });
        let mut sink = builder.open_sink_or_fallback().ok()?;
        sink.log_on_drop(false);
        Some(sink)
    }

    pub fn run(cues: &Receiver<(Cue, f32)>) {
        let Some(rate) = NonZero::new(RATE) else { return };
        let (mut sink, mut retry_at, is_broken) = (None, Instant::now(), Arc::new(AtomicBool::new(false)));
        let mut made: Vec<(Cue, SamplesBuffer)> = Vec::new();
        loop {
            let (cue, gain) = match cues.recv_timeout(IDLE) {
                Ok(sound) => sound,
                Err(RecvTimeoutError::Timeout) => {
                    sink = None;
                    continue;
                }
                Err(RecvTimeoutError::Disconnected) => return,
            };
            sink.take_if(|_| is_broken.swap(false, Ordering::Relaxed));
            if sink.is_none() && Instant::now() >= retry_at {
                sink = open(&is_broken);
                retry_at = Instant::now() + RETRY;
            }
            let Some(sink) = &sink else { continue };
            let index = made.iter().position(|(known, _)| *known == cue).unwrap_or_else(|| {
                made.push((cue, SamplesBuffer::new(NonZero::<u16>::MIN, rate, samples(cue))));
                made.len() - 1
            });
            sink.mixer().add(made[index].1.clone().amplify(gain));
        }
    }
}

#[cfg(not(feature = "sound"))]
mod device {
    pub fn device_name() -> Option<String> {
        None
    }

    /// This build has no way to a device.
    pub fn run(_: &std::sync::mpsc::Receiver<(crate::sound::Cue, f32)>) {}
}
