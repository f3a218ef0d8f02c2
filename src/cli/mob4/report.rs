//! `stackcast stats` for a game of MoB4: what the post-game screen shows.

use crate::game::mob4::{Cap, Console, Ending, Frame, Grading, Level, Medal, Mode, Ticks, segment_limit};
use crate::stats::mob4::{Section, Stats};
use crate::timeline::{Origin, Recording};

/// Labels and values; a stat that the game does not have is left out.
pub fn rows(game: &Recording<Frame>) -> Vec<(String, String)> {
    let stats = Stats::of(game);
    let (rules, frame) = (&stats.rules, &stats.frame);
    let mut description = vec![format!("MoB4 {}", rules.mode.name()), rules.system.name().to_owned()];
    description.extend(rules.conditions.tags());
    description.extend((game.header.source == Origin::Bot).then(|| "bot game".to_owned()));
    description.push(frame.ending().map_or("unfinished", Ending::name).to_lowercase());
    description.extend(frame.is_partial.then(|| "partial: some of the game was not seen".to_owned()));
    let mut rows = vec![("Player", game.header.player.clone()), ("Game", description.join(", "))];
    match rules.mode {
        Mode::Heaven => rows.extend(grade_rows(game, &stats)),
        Mode::Hell | Mode::Pandemonium => rows.push(("Grade", frame.grade_name(rules).unwrap_or("none".to_owned()))),
        Mode::Activation => {
            rows.push(("Stage", format!("{}, {} cards left", rules.stage_name(), frame.cards.deck.size())));
            let cards =
                stats.cards().map(|(card, is_blocked)| format!("{card}{}", if is_blocked { " (blocked)" } else { "" }));
            rows.push(("Cards", cards.collect::<Vec<_>>().join(", ")));
        }
    }
    rows.extend((rules.mode != Mode::Activation).then(|| ("Level", frame.level.to_string())));
    rows.push(("Time", frame.clock.to_string()));
    rows.extend(frame.roll.map(|roll| {
        let length = Console::roll_length(rules);
        let points = if rules.mode == Mode::Heaven { format!(", {} points", roll.points) } else { String::new() };
        ("Roll", format!("{:.1} of {} s{points}", length.since(roll.left).seconds(), length.seconds()))
    }));
    let [singles, doubles, triples, jaftaws] = stats.clears;
    rows.push((
        "Lines",
        format!("{} (singles {singles}, doubles {doubles}, triples {triples}, Jaftaws {jaftaws})", frame.lines),
    ));
    rows.push(("Pieces", format!("{} ({} spins)", frame.locks, stats.spins)));
    rows.push(("Medals", Medal::ALL.map(|medal| format!("{} {}", medal.name(), frame.medals.tier(medal))).join(", ")));
    let mut rows: Vec<_> = rows.into_iter().map(|(label, value)| (label.to_owned(), value)).collect();
    let sections = if rules.mode == Mode::Activation { &[] } else { stats.sections_reached() };
    rows.extend(
        sections
            .iter()
            .enumerate()
            .map(|(index, section)| (Section::name(index), section_text(&stats, index, section))),
    );
    rows
}

fn grade_rows(game: &Recording<Frame>, stats: &Stats) -> Vec<(&'static str, String)> {
    let (rules, frame, grade) = (&stats.rules, &stats.frame, stats.grade());
    let title = grade.title().map(|title| format!(", {title}")).unwrap_or_default();
    let mut rows = vec![("Grade", format!("{grade}{title} ({} of 120)", grade.0))];
    let parts = ["Internal", "Segment COOL", "Tetris COOL", "Survival"].into_iter().zip(frame.grading.parts());
    rows.extend(parts.map(|(name, part)| (name, format!("{part} of {}", Grading::PART_MAX))));
    let total = frame.grading.total().0;
    rows.extend(
        frame
            .binding_cap(rules)
            .map(Cap::reason)
            .map(|reason| ("Cap", format!("{total} held down to {}: {reason}", grade.0))),
    );
    let exam = match game.header.mob4.as_ref().and_then(|setup| setup.exam_after(frame)) {
        Some((verdict, exam)) => {
            let precedent = exam.precedent.map(|class| format!(", precedent {class}")).unwrap_or_default();
            Some(format!("{}; qualified {}{precedent}", verdict.name(), exam.qualified))
        }
        None => rules.qualified.map(|class| format!("qualified {class} before the game")),
    };
    rows.extend(exam.map(|exam| ("Exam", format!("class {}; {exam}", grade.class()))));
    rows
}

fn section_text(stats: &Stats, index: usize, section: &Section) -> String {
    let mut text = match (section.time, stats.section_clock(index)) {
        (Some(time), _) => format!("{time} "),
        (None, Some(time)) => format!("{time}+"),
        (None, None) => "not seen ".to_owned(),
    };
    if stats.rules.mode == Mode::Heaven {
        let segments = section.segments.map(|segment| match segment {
            Some(segment) => {
                let time = segment.time.map_or("?".to_owned(), Ticks::short);
                format!("{time:>5} {}", if segment.is_cool { "COOL" } else { "miss" })
            }
            None => format!("{:^10}", "-"),
        });
        let limit = segment_limit(Level(100 * index as u16)).seconds();
        text += &format!(" segments {} (limit {limit} s); Tetris COOLs {}", segments.join(" "), section.tetris_cools);
    }
    let grade = section.grade.and_then(|grade| stats.rules.mode.grade_name(grade));
    text + &grade.map(|grade| format!("  grade {grade}")).unwrap_or_default()
}
