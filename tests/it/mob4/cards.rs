//! The cards as the wiki has them, and the faults of v1.5 that are mended.

use stackcast::game::mob4::{
    Buttons, Colour, Console, Deck, Difficulty, Event, Kind, Laser, Medal, Medals, Mode, Rules, Switch,
};

use super::{dealing, drop_on, field, off_and_on, rules};

/// Draws card `number` onto `board`, and returns the cards that were played. The first draw picks it.
fn play(console: &mut Console, number: usize, board: &str) -> Vec<u8> {
    let frame = console.frame_mut();
    // Two copies, so that the deck does not run out and start the roll.
    frame.cards.deck = Deck(std::array::from_fn(|index| if index + 1 == number { 2 } else { 0 }));
    (frame.cards.counter, frame.field) = (0, field(board));
    console.step(Buttons::FLIP);
    let mut played = Vec::new();
    while console.frame().cards.attack.is_some() {
        console.step(Buttons::NONE);
        if let Some(Event::Played(card)) = console.event() {
            played.push(card.number());
        }
    }
    played
}

fn v15_and_wiki<T>(look: impl Fn(Rules) -> T) -> [T; 2] {
    off_and_on(Mode::Activation, Difficulty::Standard, Switch::WikiCards, look)
}

fn boards_after(number: usize, board: &str, draws: &[u8]) -> [String; 2] {
    v15_and_wiki(|rules| {
        let mut console = dealing(rules, Kind::O, draws);
        play(&mut console, number, board);
        console.frame().field.to_text()
    })
}

#[test]
fn wiki_cards_3_and_14_affect_one_piece() {
    for number in [3, 14] {
        let affected = |rules| {
            let mut console = dealing(rules, Kind::O, &[]);
            play(&mut console, number, "");
            [(); 3].map(|()| {
                drop_on(&mut console, "");
                console.frame().active.is_some_and(|active| active.budget.is_none() || active.allowance == 0)
            })
        };
        assert_eq!(v15_and_wiki(affected), [[true, true, false], [true, false, false]]);
    }
}

#[test]
fn wiki_card_7_lets_neutral_cards_through() {
    let heights = |rules| {
        [22, 2].map(|number| {
            let mut console = dealing(rules, Kind::O, &[]);
            play(&mut console, 7, "");
            play(&mut console, number, "1.........");
            console.frame().field.height()
        })
    };
    assert_eq!(v15_and_wiki(heights), [[1, 1], [6, 1]]);
}

#[test]
fn wiki_card_12_fires_from_the_middle_and_spares_the_mirror() {
    assert_eq!(boards_after(12, "111111111.", &[1, 2, 7]), ["1.1111111.", "11111.111."]);
    // Row 1 is all of the mirror's colour, so the beam starts on a cell of it.
    let board = format!("777777777./{}", "........../".repeat(19));
    let [v15, wiki] = boards_after(12, &board, &[1, 2, 7]);
    assert_eq!((&v15[..10], &wiki[..10]), ("7.7777777.", "777777777."));
}

#[test]
fn wiki_card_17_removes_four_rows_at_once() {
    let board = "2........./1........./1........./1........./1.........";
    assert_eq!(boards_after(17, board, &[]), [board, "2........."]);
}

#[test]
fn wiki_card_20_converts_the_top_two_rows_too() {
    let [v15, wiki] = boards_after(20, &".........2/".repeat(21), &[]);
    assert_eq!(&v15[..43], ".........2/.........2/.........2/1.11111112");
    assert_eq!(&wiki[..43], ".........2/1.11111112/.111111112/1.11111112");
}

#[test]
fn double_wilds_card_0_is_card_20() {
    let rules = rules(Mode::Activation, Difficulty::Standard, None);
    assert_eq!(play(&mut dealing(rules, Kind::O, &[1, 1, 1]), 24, ""), [24, 1, 20]);
    assert_eq!(play(&mut dealing(rules, Kind::O, &[1, 8, 1]), 24, ""), [24, 8, 1]);
}

#[test]
fn a_trapped_laser_stops_and_one_that_would_leave_the_field_ends() {
    let path = |column, board| Laser { column, mirror: Colour::new(7).unwrap(), choices: 0 }.path(&field(board));
    let trapped = path(4, "..7..7..../..7777....");
    assert_eq!((trapped.len(), trapped.last()), (19 + 20, Some(&(4, 19))));
    assert_eq!(path(1, ".7......../77........").last(), Some(&(1, 19)));
    let [v15, _] = boards_after(12, "..7117..../..7777....", &[1, 4, 7]);
    assert_eq!(v15, "..7..7..../..7777....");
}

#[test]
fn a_medal_has_six_tiers_however_high_its_count() {
    for medal in Medal::ALL {
        let sixth = medal.thresholds()[5];
        assert_eq!([sixth - 1, sixth, sixth * 1000].map(|count| Medals([count; 5]).tier(medal)), [5, 6, 6]);
    }
}
