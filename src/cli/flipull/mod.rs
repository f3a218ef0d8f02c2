//! `stackcast flipull`.

mod rng;
mod solver;

use anyhow::Result;

#[derive(Debug, clap::Subcommand)]
pub enum Tool {
    #[command(flatten)]
    Solver(solver::Tool),
    #[command(flatten)]
    Rng(rng::Tool),
}

pub fn run(tool: &Tool) -> Result<()> {
    match tool {
        Tool::Solver(tool) => solver::run(tool),
        Tool::Rng(tool) => rng::run(tool),
    }
}
