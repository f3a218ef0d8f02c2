//! Property tests: every decoder survives any bytes, and reads back what was written.

use proptest::collection::vec;
use proptest::option::{of, weighted};
use proptest::prelude::*;
use proptest::sample::Index;
use stackcast::format::ntc_frame::{self, Layout};
use stackcast::format::{self, Damage, json_frame, ocr_packet, replay};
use stackcast::game::tetris::{Field, Frame, Level, Lines, Piece, Score};
use stackcast::game::{Millis, Pad};
use stackcast::overlay::{self, OverlayPainter, Shot};
use stackcast::render::Size;
use stackcast::session::Playback;
use stackcast::stats::{Analysis, Summary};
use stackcast::timeline::{AnyRecording, Header, Recording};

use crate::support::{DEMO, fixture, gzip, ngf, seeded, tetris};

prop_compose! {
    /// A frame whose values fit every version.
    fn frame()(
        (score, lines, level) in (weighted(0.9, 0..2_000_000_u32), weighted(0.9, 0..511_u16), weighted(0.9, 0..63_u8)),
        (next, current, das, spawn_das) in (0..8_usize, 0..8_usize, of(0..17_u8), of(0..17_u8)),
        counts in proptest::array::uniform7(of(0..255_u16)),
        rows in vec(any::<(u16, u16)>(), 0..=20),
    ) -> Frame {
        let mut field = Field::default();
        (0..20).rev().zip(rows).for_each(|(row, (low, high))| field.set_row_bits(row, low, high));
        let (next, current) = (Piece::from_index(next), Piece::from_index(current));
        Frame { time: Millis(0), score: score.map(Score), lines: lines.map(Lines), level: level.map(Level), next, current, counts, das, spawn_das, field, ..Frame::default() }
    }
}

/// Frames in order of time, with extreme values that last.
fn wild_game() -> impl Strategy<Value = Vec<Frame>> {
    let score = prop_oneof![Just(0), Just(999_999), Just(u32::MAX), any::<u32>()];
    let lines = prop_oneof![Just(0), Just(25), Just(u16::MAX), any::<u16>()];
    let step = prop_oneof![4 => 0..40_u32, 4 => 0..4000_u32, 1 => any::<u32>()];
    vec((frame(), score, lines, any::<(u8, u16)>(), step, 1..5_usize), 1..30).prop_map(|runs| {
        let mut frames: Vec<Frame> = Vec::new();
        for (frame, score, lines, (level, count), step, length) in runs {
            let counts = frame.counts.map(|known| known.or(Some(count)));
            for _ in 0..length {
                let time = frames.last().map_or(Millis(0), |last| last.time + Millis(step));
                frames.push(Frame {
                    time,
                    score: Some(Score(score)),
                    lines: Some(Lines(lines)),
                    level: Some(Level(level)),
                    counts,
                    ..frame
                });
            }
        }
        frames
    })
}

/// `bytes` with a few of them changed, and perhaps cut short.
fn damaged(bytes: Vec<u8>) -> impl Strategy<Value = Vec<u8>> {
    (vec(any::<(Index, u8)>(), 0..6), of(any::<Index>())).prop_map(move |(changes, end)| {
        let mut bytes = bytes.clone();
        changes.into_iter().for_each(|(at, byte)| *at.get_mut(&mut bytes) = byte);
        bytes.truncate(end.map_or(bytes.len(), |end| end.index(bytes.len())));
        bytes
    })
}

fn opening() -> Recording {
    Recording { header: DEMO.header.clone(), frames: DEMO.frames[..600].to_vec() }
}

fn any_file() -> impl Strategy<Value = Vec<u8>> {
    let raw = ngf(7, &opening().frames);
    let trace = std::fs::read(fixture("trace.json")).unwrap();
    prop_oneof![
        vec(any::<u8>(), 0..400),
        damaged(gzip(&raw)),
        damaged(raw),
        damaged(replay::encode(&opening())),
        damaged(trace)
    ]
}

fn any_message() -> impl Strategy<Value = Vec<u8>> {
    let json = format!(
        r#"{{"score":"C42200","lines":251,"level":"0A","T":"012","gameid":3,"time":1.5e3,"field":"{:0>200}"}}"#,
        2
    );
    let packet = [&[0x81, 0xFF][..], &[3; 80], b"\x02P1"].concat();
    prop_oneof![vec(any::<u8>(), 0..100), damaged(json.into_bytes()), damaged(packet)]
}

proptest! {
    #![proptest_config(seeded(256))]

    #[test]
    fn frames_of_every_version_read_back(frame in frame(), id: u16, zeros_kept in 0..=51_usize) {
        for layout in [Layout::V1, Layout::V2, Layout::V3, Layout::V4] {
            let bytes = layout.encode(id, &frame);
            let trailing_zeros = bytes.iter().rev().take_while(|&&byte| byte == 0).count().min(51);
            let stamped = ntc_frame::decode_message(&bytes[..bytes.len() - trailing_zeros.saturating_sub(zeros_kept)]).unwrap();
            prop_assert_eq!((stamped.game_id, stamped.frame), (Some(id), frame));
        }
    }

    #[test]
    fn a_replay_reads_back_whole(mut frames in wild_game(), pads in vec(of(any::<u8>()), 0..60), player in ".{0,30}") {
        frames.chunks_mut(2).zip(pads).for_each(|(frames, pad)| frames.iter_mut().for_each(|it| it.pad = pad.map(Pad)));
        let game = Recording { header: Header { player, ..DEMO.header.clone() }, frames };
        let contents = format::decode(&replay::encode(&game)).unwrap();
        prop_assert_eq!((tetris(&contents.games), contents.damage), (vec![game], None));
    }

    #[test]
    fn a_file_cut_anywhere_keeps_its_first_frames_and_says_so(cut: Index) {
        let game = opening();
        for bytes in [replay::encode(&game), gzip(&ngf(7, &game.frames))] {
            if let Ok(contents) = format::decode(&bytes[..cut.index(bytes.len())]) {
                prop_assert!(game.frames.starts_with(&tetris(&contents.games)[0].frames));
                let is_truncated = matches!(contents.damage, Some(Damage::Truncated { .. }));
                prop_assert!(is_truncated);
            }
        }
    }

    #[test]
    fn any_file_is_an_error_or_games_that_can_be_tracked(bytes in any_file()) {
        for game in format::decode(&bytes).map_or_else(|_| Vec::new(), |contents| tetris(&contents.games)) {
            prop_assert!(game.frames.is_sorted_by_key(|frame| frame.time));
            prop_assert!(Analysis::of(&game).stats().end.is_some());
        }
    }

    /// Damage that a checksum hides from the frame decoder has to be made inside the chunk.
    #[test]
    fn any_bytes_in_a_sound_chunk_give_frames_in_order(payload in vec(prop_oneof![0..20_u8, any::<u8>()], 0..200)) {
        let mut bytes = replay::encode(&opening());
        let chunk = [b"F".as_slice(), &(payload.len() as u32).to_le_bytes(), &payload].concat();
        bytes.splice(bytes.len() - 9.., chunk.iter().copied().chain(crc32fast::hash(&chunk).to_le_bytes()));
        let frames = tetris(&format::decode(&bytes).unwrap().games).remove(0).frames;
        prop_assert!(frames.len() >= 600 && frames.is_sorted_by_key(|frame| frame.time));
    }

    #[test]
    fn no_message_is_a_frame_in_two_protocols_of_one_connection(bytes in any_message()) {
        let is_json = json_frame::decode(&bytes).is_some();
        prop_assert!(!(is_json && ocr_packet::decode(&bytes).is_some()));
        prop_assert!(ntc_frame::decode_message(&bytes).is_none() || bytes.len() <= 74);
    }

    #[test]
    fn a_damaged_layout_is_an_error_or_within_its_limits(bytes in damaged(include_bytes!("../../assets/layouts/column.ron").to_vec())) {
        prop_assert!(overlay::Layout::decode(&bytes).ok().is_none_or(|layout| layout.size().max_elem() <= 8192.0));
    }
}

proptest! {
    #![proptest_config(seeded(96))]

    #[test]
    fn any_frames_can_be_tracked_summed_up_and_drawn(games in vec(wild_game(), 1..3), at: Index) {
        let games: Vec<Recording> = games.into_iter().map(|frames| Recording { frames, ..Recording::default() }).collect();
        let analysis = Analysis::of(&games[0]);
        prop_assert_eq!(Summary::of(&games[0].header, &analysis).frames as usize, games[0].frames.len());
        let moment = at.get(&games[0].frames).time;
        let mut playback = Playback::new(games.into_iter().map(|game| vec![AnyRecording::Tetris(game)]).collect());
        let (painter, layout) = (OverlayPainter::new().unwrap(), overlay::Layout::built_in("full").unwrap());
        for time in [moment, playback.end()] {
            playback.seek(time);
            let shot = Shot { snapshot: &playback.views(time).into(), layout: &layout, size: Size { width: 320, height: 180 }, transparent: false };
            prop_assert!(painter.prepare(shot).0.scene.plates.iter().all(|plate| plate.rect.is_finite()));
        }
    }
}
