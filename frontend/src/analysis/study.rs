//! The state that the parts of the analysis board share.

use std::time::Duration;

use app::library::Choice;
use leptos::prelude::*;
use model::replay::{Replay, time_used};
use model::scene::Reach;
use rules::clock::Millis;
use rules::pgn::PgnGame;
use rules::tree::NodeId;
use rules::{Color, Position, UciMove};

use crate::room::{BoardAccess, Room, Takeover, read_typed};
use crate::text::t;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Tab {
    Moves,
    Review,
    Explorer,
    Heat,
    Notes,
    /// It has no button among the others, and hides them.
    Guess,
}

/// The keys are also the style sheet's.
impl Choice for Tab {
    const ALL: &[(Self, &str)] = &[
        (Self::Moves, "moves"),
        (Self::Review, "review"),
        (Self::Explorer, "explorer"),
        (Self::Heat, "heat"),
        (Self::Notes, "notes"),
        (Self::Guess, "guess"),
    ];
}

#[derive(Clone, Copy)]
pub struct Study {
    pub room: Room,
    /// As it was opened, but for its tags and result.
    pub game: StoredValue<PgnGame>,
    /// Notified when those have been changed.
    pub retagged: Trigger,
    /// For each of its moves.
    pub time_used: StoredValue<Vec<Option<Duration>>>,
    pub replay: RwSignal<Replay>,
    pub node: Memo<NodeId>,
    /// Changes with the tree, and not with the place in it.
    pub edits: Memo<u32>,
    pub position: Memo<Position>,
    pub orientation: Memo<Color>,
    pub tab: RwSignal<Tab>,
    pub takeover: RwSignal<Option<Takeover>>,
    pub walk: RwSignal<Option<Color>>,
}

impl Study {
    /// `measured` is the time that each move took, for a game whose notes cannot tell.
    pub fn new(game: PgnGame, measured: &[Option<Millis>], side: Color, tab: Tab) -> Self {
        let time_used = match measured {
            [] => time_used(&game),
            _ => measured.iter().map(|used| used.map(Duration::from)).collect(),
        };
        let (room, replay) = (Room::new(), RwSignal::new(Replay::new(&game)));
        let takeover = RwSignal::new(None::<Takeover>);
        let natural = move || takeover.get().map_or(side, |takeover| takeover.side);
        Self {
            room,
            game: StoredValue::new(game),
            retagged: Trigger::new(),
            time_used: StoredValue::new(time_used),
            replay,
            node: Memo::new(move |_| replay.read().node()),
            edits: Memo::new(move |_| replay.read().edits()),
            position: Memo::new(move |_| replay.read().position().clone()),
            orientation: room.orientation(natural),
            tab: RwSignal::new(tab),
            takeover,
            walk: RwSignal::new(None),
        }
    }

    /// Moves or edits, and takes the board back if a panel had it.
    pub fn change<T>(self, change: impl FnOnce(&mut Replay) -> T) -> T {
        self.room.hush();
        self.take_back_board();
        change(&mut self.replay.write())
    }

    /// Takes the tags and the result of what has been saved.
    pub fn retag(self, saved: &PgnGame) {
        let is_same = self.game.read_value().tags == saved.tags
            && self.replay.read_untracked().result() == saved.result;
        if !is_same {
            self.game
                .update_value(|game| (game.tags, game.result) = (saved.tags.clone(), saved.result));
            self.replay.write().set_result(saved.result);
            self.retagged.notify();
        }
    }

    pub fn open_tab(self, tab: Tab) {
        if self.tab.get_untracked() != tab {
            self.take_back_board();
            self.tab.set(tab);
        }
    }

    fn take_back_board(self) {
        if self.takeover.read_untracked().is_some() {
            self.takeover.set(None);
        }
        if self.walk.read_untracked().is_some() {
            self.walk.set(None);
        }
    }

    /// Plays a move of the reader's, or says why it is illegal. Returns whether it was taken.
    pub fn play(self, attempt: UciMove) -> bool {
        if let Some(takeover) = self.takeover.get_untracked() {
            takeover.on_move.run(attempt);
            return true;
        }
        let played = self.change(|replay| replay.play(attempt));
        played.map_err(|why| self.room.tell(t().errors.illegal(why))).is_ok()
    }

    pub fn play_typed(self, text: &str) -> bool {
        let reach =
            self.takeover.get_untracked().map(|takeover| takeover.scene.get_untracked().reach);
        let position = match reach {
            None => self.position.get_untracked(),
            Some(Reach::Moves(position)) => position,
            Some(_) => return false,
        };
        let read = read_typed(&position, text).map_err(|why| self.room.tell(why));
        read.is_ok_and(|attempt| self.play(attempt))
    }

    /// Sounds and speaks each step from now on.
    pub fn voice_steps(self) {
        let Self { room, replay, node, .. } = self;
        let voice = move |&now: &NodeId, before: Option<&NodeId>, _| {
            let replay = replay.read_untracked();
            match replay.moves().last() {
                Some((position, played)) if replay.tree()[now].parent().as_ref() == before => {
                    room.voice(position, played);
                }
                last => room.announcer.say(t().game.position_after(last)),
            }
            if !replay.notes().after.is_empty() {
                room.announcer.say(&replay.notes().after);
            }
        };
        Effect::watch(move || node.get(), voice, false);
    }
}

impl Study {
    pub fn access(self) -> BoardAccess {
        let Self { room, game, time_used, takeover, walk, orientation, replay, .. } = self;
        BoardAccess {
            room,
            game,
            time_used,
            takeover,
            walk,
            orientation,
            ply: Memo::new(move |_| replay.read().ply()),
            on_main_line: Memo::new(move |_| replay.read().is_on_game()),
            go_to: Callback::new(move |ply| self.change(|replay| replay.go_to_ply(ply))),
            play_line: Callback::new(move |(ply, moves, shown): (_, Vec<_>, _)| {
                self.change(|replay| replay.play_line(ply, &moves, shown));
            }),
        }
    }
}
