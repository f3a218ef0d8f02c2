//! `stackcast render`.

use anyhow::{Context, Result, ensure};

use super::args::{Moment, RenderArgs};
use super::{load, load_layout};
use crate::engine::{Advice, Playback};
use crate::game::Region;
use crate::overlay::{Programme, Shot};
use crate::render::{Gpu, Picture};

pub fn write_png(args: &RenderArgs, region: Region) -> Result<()> {
    let layout = load_layout(&args.layout)?;
    let mut playback = Playback::new(args.files.iter().map(|path| load(path, region)).collect::<Result<_, _>>()?);
    let game = args.game as usize;
    ensure!(game <= playback.games(), "there is no game {game}: the last one is {}", playback.games());
    playback.select_game(game - 1);
    let moment = match args.at {
        Moment::At(time) => time,
        Moment::End => playback.end(),
    };
    playback.seek(moment);

    let mut seats = playback.views(moment);
    seats.iter_mut().for_each(|seat| seat.advise(args.hints, Advice::now));

    let gpu = Gpu::headless()?;
    let shot = Shot { seats: &seats, layout: &layout, size: args.size, transparent: args.transparent };
    let mut picture = Picture::new(&gpu);
    picture.draw(&gpu, Programme::new()?.prepare(shot).0)?;
    picture
        .read(&gpu)?
        .save_with_format(&args.out, image::ImageFormat::Png)
        .with_context(|| args.out.display().to_string())
}
