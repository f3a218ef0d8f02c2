//! One connection's lines from a bridge script, be it MoB4's or the emulators'.

use crate::format::{emulator, mob4};
use crate::session::{Reading, SceneReader};
use crate::source::Protocol;
use crate::timeline::Origin;

/// What one line says.
pub(super) struct Line {
    pub protocol: Protocol,
    pub secret: String,
    pub reading: Reading,
}

#[derive(Default)]
pub(super) struct Lines {
    scenes: SceneReader,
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
        if let Some(message) = emulator::decode(line) {
            return Some(self.emulator(message));
        }
        let mut message = mob4::bridge::decode(line)?;
        let (protocol, secret) =
            (Protocol { name: "MoB4", origin: Origin::Bridge }, std::mem::take(&mut message.secret));
        Some(Line { protocol, secret, reading: Reading::Mob4(Box::new(message)) })
    }

    fn emulator(&mut self, emulator::Message { emulator, secret, frame, standard, scene }: emulator::Message) -> Line {
        let reading = self.scenes.read(scene, frame, standard);
        Line { protocol: Protocol { name: emulator.name(), origin: Origin::Emulator }, secret, reading }
    }
}
