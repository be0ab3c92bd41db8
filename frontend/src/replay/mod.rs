//! The room of a game that was read from PGN. Moves made here are tried out, not stored.

mod heading;
mod pages;

use leptos::prelude::*;
use model::replay::{Replay, Step};
use model::sheet;
use rules::clock::Millis;
use rules::pgn::PgnGame;
use rules::tree::NodeId;
use rules::{Color, GameResult, Illegal, Position, Rules, UciMove};

pub use pages::{ExplorerPage, LibraryGame, parse};

use crate::board::BoardEvent;
use crate::room::{
    Material, MoveList, PlayerBar, Room, RoomLayout, Sheet, Stepper, TypedMove, opening_moves,
    read_typed,
};
use crate::text::t;
use heading::{Heading, known};

/// `children` are buttons for the game as a whole.
#[component]
pub fn ReplayRoom(
    game: PgnGame,
    /// A position of the main line to open at.
    #[prop(optional_no_strip)]
    seek: Option<Position>,
    /// What to call the game, if not by its event.
    #[prop(optional)]
    caption: Option<&'static str>,
    #[prop(optional)] exploring: bool,
    children: Children,
) -> impl IntoView {
    let PgnGame { tags, tree, result, .. } = game;
    let has_clocks = tree.main_line().any(|node| tree.notes(node).clock.is_some());
    let (room, tags, mut replay) = (Room::new(), StoredValue::new(tags), Replay::new(tree));
    room.exploring.set(exploring);
    let first_to_move = replay.position().turn();
    seek.inspect(|position| replay.seek(position));
    let replay = RwSignal::new(replay);
    let node = Memo::new(move |_| replay.read().node());
    voice_steps(room, replay, node);
    let play = move |attempt: UciMove| {
        room.hush();
        let played = replay.write().play(attempt);
        played.map_err(|why| room.tell(t().errors.illegal(why))).is_ok()
    };
    let on_board = move |event| match event {
        BoardEvent::Move(attempt) => _ = play(attempt),
        BoardEvent::Elsewhere(square)
            if replay.read_untracked().position().them().contains(square) =>
        {
            room.tell(t().errors.illegal(Illegal::NotYourTurn));
        }
        _ => room.hush(),
    };
    let on_typed = move |text: String| {
        let read = read_typed(replay.read_untracked().position(), &text);
        read.map_err(|why| room.tell(why)).is_ok_and(play)
    };
    let on_step = move |step: Step| {
        room.hush();
        replay.write().step(step);
    };
    let tag = move |color: Color, suffix: &str| {
        known(&tags.read_value(), &format!("{}{suffix}", color.fold_wb("White", "Black")))
    };
    let name = move |color| tag(color, "").unwrap_or_else(|| t().board.color(color));
    let material =
        Memo::new(move |_| replay.with(|replay| Material::of(replay.position(), replay.moves())));
    let bar = move |color: Color| {
        let time = move || {
            let left = replay
                .read()
                .clock(color)
                .map(|left| Millis(left.as_millis().try_into().unwrap_or(u32::MAX)));
            left.map_or_else(|| "–".to_owned(), |left| model::clock::face(left, false))
        };
        let to_move = Signal::derive(move || replay.read().position().turn() == color);
        view! {
            <PlayerBar
                color
                name=name(color)
                detail=Signal::stored(tag(color, "Elo"))
                to_move
                material
            >
                {has_clocks
                    .then(|| {
                        view! {
                            <div class="clock" role="timer" aria-label=t().game.clock_of(color)>
                                {time}
                            </div>
                        }
                    })}
            </PlayerBar>
        }
        .into_any()
    };
    let size = Memo::new(move |_| replay.read().tree().node_count());
    let blocks = Memo::new(move |_| size.with(|_| sheet::of_tree(replay.read_untracked().tree())));
    let title = caption
        .map_or_else(|| t().game.versus(&name(Color::White), &name(Color::Black)), str::to_owned);
    view! {
        <RoomLayout
            room
            title
            scene=Memo::new(move |_| replay.read().scene())
            orientation=room.orientation(move || first_to_move)
            marks=Memo::new(move |_| replay.read().tree().notes(node.get()).shapes.clone())
            on_event=Callback::new(on_board)
            bar=Callback::new(bar)
        >
            <Heading room tags caption replay>
                {children()}
            </Heading>
            <Sheet
                room
                position=Memo::new(move |_| replay.read().position().clone())
                opening_moves=Memo::new(move |_| {
                    replay.with(|replay| opening_moves(replay.tree().start(), replay.moves()))
                })
                can_explore=true
                on_move=Callback::new(move |uci| _ = play(uci))
            >
                <MoveList
                    room
                    blocks
                    current=Memo::new(move |_| node.get().index())
                    on_pick=Callback::new(move |index| replay.write().pick(index))
                    result=Signal::stored(
                        (result != GameResult::Unknown).then(|| result.as_str().to_owned()),
                    )
                />
            </Sheet>
            <Stepper
                room
                at_start=Signal::derive(move || node.get() == NodeId::ROOT)
                at_end=Memo::new(move |_| replay.read().tree()[node.get()].next().is_none())
                can_autoplay=true
                on_step=Callback::new(on_step)
            />
            <TypedMove on_submit=Callback::new(on_typed) />
        </RoomLayout>
    }
}

fn voice_steps(room: Room, replay: RwSignal<Replay>, node: Memo<NodeId>) {
    let voice = move |&now: &NodeId, before: Option<&NodeId>, _| {
        let replay = replay.read_untracked();
        match replay.moves().last() {
            Some((position, played)) if replay.tree()[now].parent().as_ref() == before => {
                room.voice(position, played)
            }
            last => room.announcer.say(t().game.position_after(last)),
        }
        let comment = &replay.tree().notes(now).after;
        if !comment.is_empty() {
            room.announcer.say(comment);
        }
    };
    Effect::watch(move || node.get(), voice, false);
}
