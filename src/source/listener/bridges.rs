//! One connection's lines from a bridge script, be it MoB4's or the emulators'.

use super::{Protocol, Report};
use crate::format::emulator::{self, Scene};
use crate::format::mob4;
use crate::game::Region;
use crate::game::tetris::Rules;
use crate::timeline::{FlipullFollower, FlipullNews, FlipullReading, Mob4Follower, Stamped, TetrisFollower};

/// One frame of an emulator.
#[derive(Clone, Debug)]
pub enum Bridged {
    /// Outside a game, and with a cartridge that is not known, the frame is blank.
    Tetris {
        stamped: Stamped,
        region: Region,
        rules: Option<Rules>,
    },
    Flipull(Box<FlipullReading>),
}

/// What one line says.
pub(super) struct Line {
    pub protocol: Protocol,
    pub secret: String,
    pub begins_game: bool,
    pub report: Report,
}

#[derive(Default)]
pub(super) struct Lines {
    tetris: TetrisFollower,
    tetris_id: Option<u16>,
    /// These two only tell when a game begins. The slot has its own, which outlast a connection.
    flipull: FlipullFollower,
    mob4: Mob4Follower,
}

impl Lines {
    /// Whether a connection that opens with these bytes is a bridge's. No allowed message length of NESTrisOCR does.
    pub fn open_with(opening: [u8; 4]) -> bool {
        (opening[0] == b'{' || opening[0].is_ascii_digit()) && opening[2] != 0
    }

    /// None for a malformed line.
    pub fn read(&mut self, line: &[u8]) -> Option<Line> {
        // BizHawk's own client puts the length and a space before each message.
        let line = &line[line.iter().take_while(|byte| byte.is_ascii_digit()).count()..];
        emulator::decode(line)
            .map(|it| self.emulator(it))
            .or_else(|| mob4::bridge::decode(line).map(|it| self.mob4(it)))
    }

    fn emulator(&mut self, emulator::Message { emulator, secret, frame, standard, scene }: emulator::Message) -> Line {
        let reading = if let Scene::Tetris(reading) = scene { Some(reading) } else { None };
        let stamped = self.tetris.push(reading.as_ref(), frame, standard);
        let is_new_id = std::mem::replace(&mut self.tetris_id, stamped.game_id) != stamped.game_id;
        let (begins_game, bridged) = match scene {
            Scene::Flipull(reading) => {
                (matches!(self.flipull.push(&reading), FlipullNews::Begin(_)), Bridged::Flipull(reading))
            }
            _ => {
                self.flipull = FlipullFollower::default();
                let (region, rules) = reading.map_or((standard, None), |reading| (reading.region, reading.rules));
                (is_new_id && stamped.frame.is_in_game(), Bridged::Tetris { stamped, region, rules })
            }
        };
        Line {
            protocol: Protocol::Emulator(emulator),
            secret,
            begins_game,
            report: Report::Emulator(Box::new(bridged)),
        }
    }

    fn mob4(&mut self, mut message: mob4::bridge::Message) -> Line {
        let begins_game = message.reading.clone().is_some_and(|reading| self.mob4.push(reading).is_beginning());
        let secret = std::mem::take(&mut message.secret);
        Line { protocol: Protocol::Mob4Bridge, secret, begins_game, report: Report::Mob4(Box::new(message)) }
    }
}
