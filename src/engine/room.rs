//! The followed NestrisChamps room. Each of its seats acts as a connection of its own.

use std::net::IpAddr;
use std::time::Instant;

use super::live::Live;
use super::status::FollowStatus;
use crate::format::Message;
use crate::format::event::room::{RoomMessage, RoomSeat};
use crate::game::Region;
use crate::source::follow::{RoomFollower, RoomNews};
use crate::source::{ConnectionId, PlayerKey, Protocol};
use crate::tournament::{ROOM_SEATS, Side};
use crate::view::{Hearts, MatchContext, Pairing, PlayerContext};

#[derive(Clone, Debug, Default)]
struct Member {
    user: String,
    name: String,
    victories: u8,
}

#[derive(Debug)]
pub(super) struct Room {
    /// Tells this room's news from that of one followed earlier.
    pub number: u64,
    host: String,
    peer: Option<IpAddr>,
    trouble: Option<String>,
    members: [Member; ROOM_SEATS as usize],
    best_of: Option<u8>,
    _follower: RoomFollower,
}

impl Room {
    pub fn new(number: u64, host: &str, follower: RoomFollower) -> Self {
        let (host, members) = (host.to_owned(), Default::default());
        Self { number, host, peer: None, trouble: None, members, best_of: None, _follower: follower }
    }

    /// Returns a frame for the seats, if the news is one.
    pub fn hear(
        &mut self,
        news: RoomNews,
        live: &mut Live,
        region: Region,
        now: Instant,
    ) -> Option<(ConnectionId, Message)> {
        match news {
            RoomNews::Joined(peer) => {
                tracing::info!("Following the room on {}", self.host);
                (self.peer, self.trouble) = (Some(peer), None);
            }
            RoomNews::Lost(reason) => self.lose(format!("{reason}. Trying again"), live, now),
            RoomNews::Said(RoomMessage::Kick) => self.lose("the server sent this view away".to_owned(), live, now),
            RoomNews::Said(RoomMessage::Frame(room_seat, message)) => {
                live.connect(
                    ConnectionId::Room(room_seat),
                    PlayerKey::in_room(room_seat),
                    Protocol::NestrisChamps,
                    self.peer?,
                    now,
                );
                if !live.has_member(room_seat) {
                    live.add_member(room_seat, &self.members[room_seat.index()].name, region, now);
                }
                return Some((ConnectionId::Room(room_seat), *message));
            }
            // The room is told again after each reconnection, and that must not reset anybody.
            RoomNews::Said(RoomMessage::User(room_seat, user)) if self.members[room_seat.index()].user != user => {
                live.disconnect(ConnectionId::Room(room_seat), now);
                live.remove_member(room_seat);
                self.members[room_seat.index()] = Member { user, ..Member::default() };
            }
            RoomNews::Said(RoomMessage::Name(room_seat, name)) if !name.is_empty() => {
                live.add_member(room_seat, &name, region, now);
                self.members[room_seat.index()].name = name;
            }
            RoomNews::Said(RoomMessage::Victories(room_seat, victories)) => {
                self.members[room_seat.index()].victories = victories
            }
            RoomNews::Said(RoomMessage::ResetVictories) => {
                self.members.iter_mut().for_each(|member| member.victories = 0)
            }
            RoomNews::Said(RoomMessage::BestOf(games)) => {
                self.best_of = Some(games).filter(|games| (1..=19).contains(games))
            }
            RoomNews::Said(_) => {}
        }
        None
    }

    fn lose(&mut self, reason: String, live: &mut Live, now: Instant) {
        if self.trouble.as_ref() != Some(&reason) {
            tracing::warn!("The room on {} is not followed: {reason}", self.host);
        }
        (self.peer, self.trouble) = (None, Some(reason));
        RoomSeat::all().for_each(|room_seat| live.disconnect(ConnectionId::Room(room_seat), now));
    }

    pub fn leave(self, live: &mut Live, now: Instant) {
        for room_seat in RoomSeat::all() {
            live.disconnect(ConnectionId::Room(room_seat), now);
            live.remove_member(room_seat);
        }
    }

    pub fn status(&self) -> FollowStatus {
        FollowStatus { host: self.host.clone(), is_connected: self.peer.is_some(), trouble: self.trouble.clone() }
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
