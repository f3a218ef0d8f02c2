#[derive(Debug, clap::Subcommand)]
pub enum Tool {}

pub fn run(tool: &Tool) -> anyhow::Result<()> {
    match *tool {}
}
