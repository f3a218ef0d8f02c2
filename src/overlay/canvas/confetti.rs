//! Confetti. It is drawn last, and never over a board or a name.

use egui::{Color32, Mesh, Rect, Vec2, vec2};
use fastrand::Rng;

use super::Canvas;
use crate::game::Millis;

const LENGTH: Millis = Millis(4200);
const PIECES: usize = 220;

/// In pixels.
pub(super) struct Burst {
    from: Rect,
    scale: f32,
    age: Millis,
    colours: [Color32; 4],
}

impl Canvas<'_> {
    /// Throws confetti from `rect`. It began `age` ago.
    pub fn confetti(&mut self, rect: Rect, age: Millis) {
        if self.motion(age, LENGTH) < 1.0 {
            let colours = [self.theme.gold, self.theme.gold, self.theme.text, self.accent];
            self.bursts.push(Burst { from: self.rect(rect), scale: self.scale, age, colours });
        }
    }

    /// No confetti is drawn over `rect`.
    pub fn keep_clear(&mut self, rect: Rect) {
        self.kept_clear.push(self.rect(rect));
    }

    /// To be called once everything else has been drawn.
    pub fn finish(&mut self) {
        for Burst { from, scale, age, colours } in &self.bursts {
            let (mut rng, mut mesh) = (Rng::with_seed(999_999), Mesh::default());
            let fade = ((LENGTH - *age).seconds() / 0.8).min(1.0);
            for colour in colours.iter().cycle().take(PIECES) {
                let [across, down, angle, speed, delay, spin] = [(); 6].map(|()| rng.f32());
                let time = age.seconds() - delay * delay * 1.2;
                // The air soon takes its speed, and then it drifts down.
                let thrown =
                    Vec2::angled(angle * std::f32::consts::TAU) * (120.0 + 680.0 * speed) * (1.0 - (-2.6 * time).exp());
                let drift = vec2(14.0 * (time * 3.0 + spin * 9.0).sin(), (40.0 + 70.0 * spin) * time * time.min(1.0));
                let at = from.lerp_inside(vec2(across, down)) + (thrown + drift) * *scale;
                if time < 0.0 || self.kept_clear.iter().any(|rect| rect.expand(10.0 * scale).contains(at)) {
                    continue;
                }
                let long = Vec2::angled(time * (2.0 + 5.0 * spin) + across * 6.0) * 8.0 * *scale;
                let short = long.rot90() * 0.6 * (time * (5.0 + 6.0 * speed)).cos();
                let first = mesh.vertices.len() as u32;
                for corner in [long + short, long - short, short - long, -long - short] {
                    mesh.colored_vertex(at + corner, colour.gamma_multiply(fade));
                }
                mesh.add_triangle(first, first + 1, first + 2);
                mesh.add_triangle(first + 1, first + 2, first + 3);
            }
            self.painter.add(mesh);
        }
    }
}
