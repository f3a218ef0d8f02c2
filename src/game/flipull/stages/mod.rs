//! A set of stages: Stackcast's own, or those of the user's ROM.

mod built_in;
mod deal;
mod placement;

use std::sync::{Arc, LazyLock};

use super::{Goal, Kind, Layout, Pile, Problem, Row, Seed};
pub use deal::TABLE_BYTES;
pub use placement::{Misplaced, check_placement};

/// In either mode.
pub const STAGES: u8 = 50;
/// Normal's layouts, targets and pile sizes repeat after this many stages.
pub const LAYOUTS: u8 = 32;

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum StageError {
    #[error("there is no such stage: Advance has {STAGES}")]
    NoSuchStage,
    #[error("the ROM's data for this stage is damaged; is it Flipull v1.0?")]
    Damaged,
    #[error("the ROM's data for this stage is damaged ({0}); is it Flipull v1.0?")]
    Misplaced(#[from] Misplaced),
    #[error("the deal from seed {0} never ends with this ROM; is it Flipull v1.0?")]
    EndlessDeal(Seed),
}

/// A Normal stage before its pile is dealt.
#[derive(Clone, Copy, Debug)]
pub struct NormalStage {
    pub layout: Layout,
    pub target: u8,
}

#[derive(Clone, Copy, Debug)]
pub struct AdvanceStage {
    pub layout: Layout,
    pub pile: Pile,
    pub held: Kind,
    pub throws: u8,
}

#[derive(Clone, Debug)]
pub struct Stages {
    table: Box<[u8; TABLE_BYTES]>,
    normal: Vec<Result<NormalStage, StageError>>,
    advance: Vec<Result<AdvanceStage, StageError>>,
    is_built_in: bool,
}

impl Stages {
    pub fn built_in() -> &'static Arc<Self> {
        static STAGES: LazyLock<Arc<Stages>> = LazyLock::new(|| Arc::new(built_in::stages()));
        &STAGES
    }

    /// `table` is the bytes that deals draw from. A stage that is none fails only when it is asked for.
    pub fn from_rom(
        table: &[u8; TABLE_BYTES],
        normal: impl Fn(u8) -> Option<NormalStage>,
        advance: impl Fn(u8) -> Option<AdvanceStage>,
    ) -> Self {
        let normal = |index| {
            let stage = normal(index).ok_or(StageError::Damaged)?;
            check_placement(&stage.layout, &deal::outline(index))?;
            Ok(stage)
        };
        let advance = |index| {
            let has_no_wildcard = |stage: &AdvanceStage| stage.pile.blocks().all(|(_, kind)| kind != Kind::Wild);
            let stage = advance(index).filter(has_no_wildcard).ok_or(StageError::Damaged)?;
            check_placement(&stage.layout, &stage.pile)?;
            Ok(stage)
        };
        let (normal, advance) = ((0..LAYOUTS).map(normal).collect(), (0..STAGES).map(advance).collect());
        Self { table: Box::new(*table), normal, advance, is_built_in: false }
    }

    pub fn is_built_in(&self) -> bool {
        self.is_built_in
    }

    /// `stage` counts from 0. `wild` is the flag at $D5, which puts a wildcard in the pile.
    pub fn normal(&self, stage: u8, seed: Seed, wild: bool) -> Result<Problem, StageError> {
        let NormalStage { layout, target } = self.normal[usize::from(stage % LAYOUTS)]?;
        let pile = deal::deal(&self.table, stage, seed, wild).ok_or(StageError::EndlessDeal(seed))?;
        Ok(Problem { goal: Goal::Normal { target }, layout, pile, held: Kind::Wild, row: Row::FLOOR })
    }

    /// `stage` counts from 0.
    pub fn advance(&self, stage: u8) -> Result<Problem, StageError> {
        let stage = self.advance.get(usize::from(stage)).ok_or(StageError::NoSuchStage)?;
        let AdvanceStage { layout, pile, held, throws } = (*stage)?;
        Ok(Problem { goal: Goal::Advance { throws }, layout, pile, held, row: Row::FLOOR })
    }
}
