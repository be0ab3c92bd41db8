//! A bughouse match that was read from BPGN, with both boards on one timeline.

use std::time::Duration;

use leptos::prelude::*;
use model::clock::recorded_face;
use model::replay::{known_tag, starting_clocks};
use model::scene::Scene;
use model::sheet::LineSheet;
use rules::game::Seat;
use rules::pgn::{Match, Tags};
use rules::{Color, GameResult, Move, Rules};

use super::{
    Material, MoveList, PlayerBar, Room, RoomLayout, SideBoard, Stepper, board_heads, stepped,
};
use crate::text::t;

/// The moves of one board up to `moment`, each with its mover and its number in the timeline.
fn moves_on(
    played: &Match,
    board: u8,
    moment: usize,
) -> impl Iterator<Item = (usize, Color, Move)> {
    let moves = (1..=moment).zip(played.timeline().moves());
    moves
        .filter(move |(_, (_, step))| step.board == board)
        .map(|(count, (before, step))| (count, before.turn(), step.played))
}

fn time_left(played: &Match, tags: &Tags, seat: Seat, moment: usize) -> Option<Duration> {
    let own = moves_on(played, seat.board, moment).filter(|&(_, mover, _)| mover == seat.color);
    let clocks = own.map(|(count, ..)| played.notes(count).clock);
    clocks.last().unwrap_or_else(|| starting_clocks(tags)[seat.color])
}

/// `children` are buttons for the match as a whole.
#[component]
pub fn RecordedMatch(
    played: Match,
    tags: Tags,
    result: GameResult,
    #[prop(optional)] children: Option<Children>,
) -> impl IntoView {
    let (room, total) = (Room::new(), played.timeline().steps().len());
    let blocks = LineSheet::default().of_match(played.timeline(), 0, |id| &played.notes(id).after);
    let (played, tags, moment) =
        (StoredValue::new(played), StoredValue::new(tags), RwSignal::new(0));
    let position = move |board: u8| {
        played.read_value().timeline().positions_at(moment.get())[usize::from(board)].clone()
    };
    let scene = move |board| {
        Memo::new(move |_| {
            let last = moves_on(&played.read_value(), board, moment.get()).last();
            Scene::of(&position(board), last.map(|(.., last)| last))
        })
    };
    let tag = move |seat: Seat, suffix: &str| {
        let letter = rules::pgn::board_letter(seat.board, Color::White);
        let name = format!("{}{letter}{suffix}", seat.color.fold_wb("White", "Black"));
        known_tag(&tags.read_value(), &name)
    };
    let name = move |seat| tag(seat, "").unwrap_or_else(|| t().board.color(seat.color));
    let team = move |seat: Seat| t().game.team(&name(seat), &name(seat.partner()));
    let bars = move |board| {
        Callback::new(move |color| {
            let seat = Seat { board, color };
            let time =
                move || time_left(&played.read_value(), &tags.read_value(), seat, moment.get());
            view! {
                <PlayerBar
                    color
                    name=name(seat)
                    detail=Signal::stored(tag(seat, "Elo"))
                    to_move=Signal::derive(move || position(board).turn() == color)
                    material=Memo::new(move |_| Material::of(&position(board), std::iter::empty()))
                >
                    <div class="clock" role="timer" aria-label=t().game.clock_of(color)>
                        {move || recorded_face(time())}
                    </div>
                </PlayerBar>
            }
            .into_any()
        })
    };
    let show = move |next: usize| {
        let (played, next) = (played.read_value(), next.min(total));
        match played.timeline().moves().take(next).last() {
            Some((before, step)) if next == moment.get_untracked() + 1 => {
                room.voice(before, step.played)
            }
            last => room
                .announcer
                .say(t().game.position_after(last.map(|(before, step)| (before, step.played)))),
        }
        moment.set(next);
    };
    let orientation = room.orientation(|| Color::White);
    let title = t()
        .game
        .versus(&team(Seat::first_board(Color::White)), &team(Seat::first_board(Color::Black)));
    let headline = title.clone();
    let second = view! { <SideBoard label=t().board.second_board scene=scene(1) main=orientation bar=bars(1) /> };
    view! {
        <RoomLayout
            room
            title
            scene=scene(0)
            orientation
            marks=Memo::new(|_| Vec::new())
            on_event=Callback::new(|_| ())
            bar=bars(0)
            look="match"
            aside=second.into_any()
        >
            <div class="prompt heading">
                <div>
                    <p class="headline">{headline}</p>
                </div>
                {children.map(|buttons| buttons())}
            </div>
            <div class="sheet">
                {board_heads([t().board.first_board, t().board.second_board])}
                <MoveList
                    room
                    blocks
                    current=Memo::new(move |_| moment.get())
                    on_pick=Callback::new(show)
                    result=Signal::stored(
                        (result != GameResult::Unknown).then(|| result.as_str().to_owned()),
                    )
                />
            </div>
            <Stepper
                room
                at_start=Signal::derive(move || moment.get() == 0)
                at_end=Memo::new(move |_| moment.get() == total)
                can_autoplay=true
                on_step=Callback::new(move |step| show(stepped(moment.get_untracked(), step)))
            />
        </RoomLayout>
    }
}
