//! Any buttons, in any game, never panic or hang, and what comes out can be stored and reviewed.

use proptest::prelude::*;
use stackcast::format::{self, replay};
use stackcast::game::mob4::{
    Buttons, Class, Conditions, Console, Difficulty, Field, Grade, Level, Mode, Rules, Switch, Switches, System,
};
use stackcast::stats::review::Review;
use stackcast::timeline::{AnyRecording, Header, Recording};

use crate::support::seeded;

const FRAMES: usize = 9000;

fn any_rules(mode: Mode, rng: &mut fastrand::Rng) -> Rules {
    let switches: Vec<Switch> = Switch::ALL.into_iter().map(|(switch, _)| switch).filter(|_| rng.bool()).collect();
    let conditions = Conditions {
        big_block: rng.u8(..4) == 0,
        max_gravity: rng.u8(..4) == 0,
        difficulty: Difficulty::ALL[rng.usize(..5)],
        switches: Switches::from(switches),
    };
    let (system, qualified) = (System::ALL[rng.usize(..3)], rng.bool().then(|| Class(rng.u8(..=38))));
    Rules { mode, system, sonic: rng.bool(), reverse: rng.bool(), conditions, stage: rng.u8(1..=15), qualified }
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn every_mode_survives_mashing(seed: u64) {
        let mut rng = fastrand::Rng::with_seed(seed);
        for mode in Mode::ALL {
            let rules = any_rules(mode, &mut rng);
            let (mut console, mut held) = (Console::seeded(rules, seed), Buttons::NONE);
            if mode != Mode::Activation {
                console.frame_mut().level = Level(rng.u16(..10) * 100);
            }
            let mut frames = vec![*console.frame()];
            while console.frame().ending().is_none() && frames.len() < FRAMES {
                // Mashing alone tops out at once, so a high stack is mostly taken away and the card hurried.
                let frame = console.frame_mut();
                if frame.field.height() > 13 && frame.cards.attack.is_none() && rng.u8(..50) > 0 {
                    (frame.field, frame.cards.counter) = (Field::default(), frame.cards.counter.min(0));
                }
                held = if rng.u8(..3) == 0 { Buttons(rng.u8(..)) } else { held };
                console.step(held);
                let frame = console.frame();
                prop_assert_eq!(frame.tick.0 as usize, frames.len());
                prop_assert!(frame.level <= Level::OMEGA && frame.grade(&rules) <= Grade::MAX);
                frames.push(*frame);
            }
            let game = Recording { header: Header::default().for_mob4(stackcast::game::mob4::Setup::of(rules)), frames };
            let read = format::decode(&replay::encode_mob4(&game)).unwrap();
            prop_assert!(Review::of(&read.games[0]).pieces.is_sorted());
            prop_assert!(read.games == [AnyRecording::Mob4(game)]);
        }
    }

    #[test]
    fn a_game_left_alone_ends(seed: u64) {
        for mode in Mode::ALL {
            let mut console = Console::seeded(any_rules(mode, &mut fastrand::Rng::with_seed(seed)), seed);
            (0..400_000).for_each(|_| console.step(Buttons::NONE));
            prop_assert!(console.frame().ending().is_some());
        }
    }
}
