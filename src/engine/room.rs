//! The followed NestrisChamps room: who sits where, and their victories. Its frames come as any source's do.

use std::sync::Arc;
use std::time::Instant;

use super::live::Live;
use super::status::FollowStatus;
use super::{CommandError, EngineHandle};
use crate::format::event::room::{RoomMessage, RoomSeat};
use crate::game::Region;
use crate::source::follow::{RoomChange, RoomFollower, RoomUrl};
use crate::tournament::{ROOM_SEATS, Side};
use crate::view::{Hearts, MatchContext, Pairing, PlayerContext};

#[derive(Clone, Debug, Default)]
struct Member {
    user: String,
    name: String,
    victories: u8,
}

pub(super) struct Room {
    pub status: FollowStatus,
    members: [Member; ROOM_SEATS as usize],
    best_of: Option<u8>,
}

impl EngineHandle {
    /// Leaves the room that was followed, and follows `url`.
    pub(super) fn follow(&self, url: Option<RoomUrl>) -> Result<(), CommandError> {
        let mut follower = self.shared.room_follower.lock();
        *follower = None;
        self.shared.change(|state| {
            for room_seat in RoomSeat::all() {
                state.live.remove_member(room_seat, Instant::now());
            }
            state.room = url.as_ref().map(|url| Room::new(url.host()));
        });
        let Some(url) = url else { return Ok(()) };
        let shared = Arc::clone(&self.shared);
        let on_change = move |change| {
            shared.change(|state| {
                if let Some(room) = &mut state.room {
                    room.apply(change, &mut state.live, state.settings.region, Instant::now());
                }
            });
        };
        *follower = Some(self.sink().start(RoomFollower { url, on_change: Box::new(on_change) })?);
        Ok(())
    }
}

impl Room {
    fn new(host: &str) -> Self {
        let status = FollowStatus { host: host.to_owned(), is_connected: false, trouble: None };
        Self { status, members: Default::default(), best_of: None }
    }

    fn apply(&mut self, change: RoomChange, live: &mut Live, region: Region, now: Instant) {
        match change {
            RoomChange::Joined => self.set_trouble(None),
            RoomChange::Lost(reason) => self.set_trouble(Some(reason)),
            // The room is described again after each reconnection, and that must not reset anybody.
            RoomChange::Message(RoomMessage::User(room_seat, user)) if self.members[room_seat.index()].user != user => {
                live.remove_member(room_seat, now);
                self.members[room_seat.index()] = Member { user, ..Member::default() };
            }
            RoomChange::Message(RoomMessage::Name(room_seat, name)) if !name.is_empty() => {
                live.add_member(room_seat, &name, region, now);
                self.members[room_seat.index()].name = name;
            }
            RoomChange::Message(RoomMessage::Victories(room_seat, victories)) => {
                self.members[room_seat.index()].victories = victories
            }
            RoomChange::Message(RoomMessage::ResetVictories) => {
                self.members.iter_mut().for_each(|member| member.victories = 0)
            }
            RoomChange::Message(RoomMessage::BestOf(games)) => {
                self.best_of = Some(games).filter(|games| (1..=19).contains(games))
            }
            RoomChange::Message(_) => {}
        }
    }

    fn set_trouble(&mut self, trouble: Option<String>) {
        self.status.is_connected = trouble.is_none();
        self.status.trouble = trouble;
    }

    pub fn name(&self, room_seat: RoomSeat) -> &str {
        &self.members[room_seat.index()].name
    }

    pub fn victories(&self, room_seat: RoomSeat) -> u8 {
        self.members[room_seat.index()].victories
    }

    /// `seats` has the room's seat for each on air. As in NestrisChamps, seats 1 and 2 are a match, and so on.
    pub fn match_context(&self, seats: &[Option<RoomSeat>]) -> MatchContext {
        let Some(best_of) = self.best_of else { return MatchContext::default() };
        let needed = best_of.div_ceil(2);
        let player_context = |room_seat: &Option<RoomSeat>| PlayerContext {
            hearts: room_seat.map(|room_seat| Hearts { won: self.victories(room_seat), needed }),
            ..PlayerContext::default()
        };
        let pairing = |pair: &[Option<RoomSeat>]| {
            let &[Some(left), Some(right)] = pair else { return None };
            let won = [left, right].map(|room_seat| self.victories(room_seat));
            (seats.len() == 2 || left.index() / 2 == right.index() / 2).then(|| Pairing {
                stage: format!("Best of {best_of}"),
                winner: Side::BOTH.into_iter().find(|&side| won[side] >= needed),
                ..Pairing::default()
            })
        };
        let pairings = seats.chunks(2).map(pairing).collect::<Option<_>>().unwrap_or_default();
        MatchContext { entrants: seats.iter().map(player_context).collect(), pairings, ..MatchContext::default() }
    }
}
