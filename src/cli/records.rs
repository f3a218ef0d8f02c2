//! `stackcast records`.

use std::process::ExitCode;

use anyhow::Result;

use super::args::Common;

#[derive(Debug, clap::Subcommand)]
pub enum Tool {
    List,
}

pub fn run(_tool: &Tool, _common: &Common) -> Result<ExitCode> {
    Ok(ExitCode::SUCCESS)
}
