//! Each cue as a few notes, and those as samples. No recording is used.

use std::f32::consts::TAU;

use super::Cue;

/// Samples a second.
pub const RATE: u32 = 48_000;
/// Every note swells for this long, in seconds, so that it does not click.
const ATTACK: f32 = 0.003;
/// MoB4's seven pieces climb a pentatonic scale, so that any run of them is in tune.
const PIECE_PITCHES: [f32; 7] = [67.0, 84.0, 72.0, 69.0, 74.0, 79.0, 76.0];

/// The strengths of the first four partials.
type Voice = [f32; 4];
const ROUND: Voice = [1.0, 0.08, 0.0, 0.0];
const BELL: Voice = [0.7, 0.25, 0.0, 0.12];
const REED: Voice = [0.6, 0.0, 0.3, 0.0];

#[derive(Clone, Copy)]
struct Note {
    /// In seconds.
    start: f32,
    length: f32,
    /// MIDI numbers at its start and its end.
    pitch: [f32; 2],
    voice: Voice,
    loudness: f32,
}

fn glide(voice: Voice, loudness: f32, length: f32, pitch: [f32; 2]) -> Vec<Note> {
    vec![Note { start: 0.0, length, pitch, voice, loudness }]
}

/// Notes `step` seconds apart.
fn tune(voice: Voice, loudness: f32, step: f32, length: f32, pitches: &[f32]) -> Vec<Note> {
    let note = |(index, &pitch): (usize, &f32)| Note {
        start: index as f32 * step,
        length,
        pitch: [pitch; 2],
        voice,
        loudness,
    };
    pitches.iter().enumerate().map(note).collect()
}

fn notes(cue: Cue) -> Vec<Note> {
    match cue {
        Cue::Move => glide(ROUND, 0.1, 0.03, [81.0; 2]),
        Cue::Turn => glide(REED, 0.13, 0.06, [76.0, 83.0]),
        Cue::Land => glide(ROUND, 0.45, 0.11, [52.0, 38.0]),
        Cue::Hold => glide(ROUND, 0.18, 0.12, [62.0, 74.0]),
        Cue::Clear(4..) => tune(BELL, 0.24, 0.05, 0.5, &[72.0, 76.0, 79.0, 84.0, 86.0, 91.0]),
        Cue::Clear(rows) => tune(BELL, 0.24, 0.055, 0.28, &[72.0, 76.0, 79.0][..usize::from(rows)]),
        Cue::LevelUp => tune(REED, 0.2, 0.09, 0.3, &[67.0, 74.0, 81.0]),
        Cue::LevelStop => tune(BELL, 0.22, 0.13, 0.35, &[88.0, 88.0]),
        Cue::Cool => tune(ROUND, 0.16, 0.06, 0.3, &[91.0, 96.0]),
        Cue::CardLit => tune(BELL, 0.2, 0.0, 0.6, &[81.0, 88.0]),
        Cue::Card => glide(REED, 0.2, 0.45, [55.0, 79.0]),
        Cue::Throw => glide(ROUND, 0.22, 0.2, [79.0, 60.0]),
        Cue::Miss => tune(REED, 0.26, 0.11, 0.18, &[51.0, 47.0]),
        Cue::Pause => tune(ROUND, 0.2, 0.08, 0.14, &[74.0, 69.0]),
        Cue::Fanfare => tune(BELL, 0.22, 0.11, 0.8, &[67.0, 72.0, 74.0, 79.0, 76.0, 84.0]),
        Cue::GameOver => tune(REED, 0.24, 0.19, 0.6, &[64.0, 60.0, 57.0, 45.0]),
        Cue::Piece(kind) => glide(BELL, 0.17, 0.16, [PIECE_PITCHES[kind as usize]; 2]),
        // A note for each word of the name, falling as speech does.
        Cue::Nickname(kind) => {
            let words = kind
                .nickname()
                .split(' ')
                .zip(0..)
                .map(|(_, word)| PIECE_PITCHES[kind as usize] - 12.0 - 3.0 * word as f32);
            let spoken = tune(REED, 0.22, 0.085, 0.12, &words.collect::<Vec<_>>());
            spoken.into_iter().map(|note| Note { pitch: [note.pitch[0] + 2.0, note.pitch[0]], ..note }).collect()
        }
    }
}

/// One channel, from −1 to 1.
pub fn samples(cue: Cue) -> Vec<f32> {
    let (notes, count) = (notes(cue), |seconds: f32| (seconds * RATE as f32) as usize);
    let mut samples = vec![0.0; notes.iter().map(|note| count(note.start) + count(note.length)).max().unwrap_or(0)];
    for Note { start, length, pitch: [from, to], voice, loudness } in notes {
        let mut phase = 0.0_f32;
        for (index, sample) in samples.iter_mut().skip(count(start)).take(count(length)).enumerate() {
            let time = index as f32 / RATE as f32;
            let along = time / length;
            phase = (phase + 440.0 * ((from + (to - from) * along - 69.0) / 12.0).exp2() / RATE as f32).fract();
            let wave: f32 = voice
                .into_iter()
                .zip(1..)
                .map(|(strength, partial)| strength * (TAU * phase * partial as f32).sin())
                .sum();
            *sample += wave * loudness * (time / ATTACK).min(1.0) * (1.0 - along).powi(3);
        }
    }
    samples
}
