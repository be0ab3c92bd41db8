//! The room of a game played here, live or over.

mod actions;
mod chat;
mod clock;
mod company;
mod composer;
mod controller;
mod ending;
mod feedback;
mod outbox;
mod partner;
mod prompt;
mod rematch;
mod seat;
mod terms;

use app::socket::ServerMessage;
use app::{Error, GameId, Result};
use leptos::prelude::*;
use model::live::LiveGame;
use model::settings::Sharing;
use model::sheet::LineSheet;
use rules::clock::Millis;
use rules::{Color, Ending};

use crate::board::BoardEvent;
use crate::browser;
use crate::on_demand::on_demand;
use crate::room::{MoveList, RoomLayout, Sheet, Stepper, TypedMove, board_heads, opening_moves};
use crate::socket::Socket;
use crate::text::t;
use crate::ui::{Failed, Loading, Show};
use actions::Actions;
use chat::Chat;
use company::Company;
use controller::Controller;
use ending::EndDialog;
use partner::PartnerBoard;
use prompt::Prompt;
pub use seat::RatingChange;
use seat::SeatBar;
use terms::Terms;

/// In games shorter than this, pieces slide faster.
const FAST_GAME: Millis = Millis::from_secs(300);

#[component]
pub fn PlayedGame(id: GameId) -> impl IntoView {
    let (socket, company) = (Socket::get(), Company::new(id));
    let joined = RwSignal::new(None::<Result<ArcRwSignal<LiveGame>>>);
    let receive = move |message| {
        let now = browser::now();
        let outcome = match (message, joined.get_untracked()) {
            (ServerMessage::Snapshot { viewer, snapshot }, Some(Ok(live)))
                if live.read_untracked().viewer == viewer =>
            {
                // The chat comes again too, without any line that an organiser has erased.
                company.forget();
                live.write().resync(*snapshot, now)
            }
            (ServerMessage::Snapshot { viewer, snapshot }, _) => {
                company.forget();
                return joined
                    .set(Some(LiveGame::new(viewer, *snapshot, now).map(ArcRwSignal::new)));
            }
            (ServerMessage::Change { change, .. }, Some(Ok(live))) => {
                return live.write().apply(*change, now).unwrap_or_else(|_| socket.resync());
            }
            // The server is stopping; the socket will reconnect to the next one.
            (ServerMessage::Failed { error: Error::Unreachable, .. }, _) => Ok(()),
            (ServerMessage::Failed { error, .. }, _) => Err(error),
            (other, _) => return company.receive(other),
        };
        if let Err(error) = outcome {
            joined.set(Some(Err(error)));
        }
    };
    socket.watch(id, Callback::new(receive));
    move || match joined.get() {
        Some(Ok(live)) => view! { <GameRoom live=live.into() company /> }.into_any(),
        Some(Err(error)) => view! { <Failed error /> }.into_any(),
        None if socket.online.get() => view! { <Loading /> }.into_any(),
        None => view! { <Failed error=Error::Unreachable /> }.into_any(),
    }
}

#[component]
fn GameRoom(live: RwSignal<LiveGame>, company: Company) -> impl IntoView {
    let (controller, game) = (Controller::new(live), live.get_untracked());
    feedback::follow(controller);
    let at_one_screen = Color::ALL.iter().all(|&color| game.holds(color));
    let has_company = game.info.is_between_people();
    let auto_flips = Memo::new(move |_| {
        at_one_screen && controller.settings.read().sharing == Sharing::AutoFlip
    });
    let orientation = controller.room.orientation(move || {
        let game = live.read();
        match auto_flips.get() {
            // The board stays put when the last move ends the game.
            true => game.board().turn() ^ game.line().forced_ending().is_some(),
            false => game.own_color().unwrap_or(Color::White),
        }
    });
    let bar = move |color| {
        let seat = live.read_untracked().seat(color);
        view! { <SeatBar controller company seat board=controller.room.board /> }.into_any()
    };
    let is_fast =
        game.info.time_control.is_some_and(|control| control.0.white.over(40) < FAST_GAME);
    let looks = [
        ("fast", is_fast),
        ("shared", at_one_screen),
        ("talk", has_company),
        ("match", game.is_match()),
    ];
    let look = looks.map(|(class, applies)| if applies { class } else { "" }).join(" ");
    let is_awaited = controller.memo(|game| game.is_on_move() && !game.is_over());
    let aside = (has_company || game.is_match()).then(|| {
        let props = (controller, company, orientation);
        on_demand!(company, props: (Controller, Company, Memo<Color>), others)
    });
    let can_type =
        controller.memo(|game| game.own_seat().is_some() && game.state.status.ending.is_none());
    view! {
        <RoomLayout
            room=controller.room
            title=Signal::derive(move || {
                t()
                    .game
                    .versus(
                        &controller.team_name(Color::White),
                        &controller.team_name(Color::Black),
                    )
            })
            cue=Signal::derive(move || {
                (has_company && is_awaited.get()).then_some(t().game.your_turn)
            })
            scene=Memo::new(move |_| live.read().scene(controller.cursor.get()))
            orientation
            marks=Memo::new(move |_| controller.marks())
            on_event=Callback::new(move |event| controller.on_board(event))
            bar=Callback::new(bar)
            look
            aside=aside.into_any()
        >
            <Terms controller company />
            <Prompt controller company />
            {rematch::row(controller)}
            <Actions controller company />
            <Moves controller />
            <Stepper
                room=controller.room
                at_start=controller.memo_at(|game, moment| moment.unwrap_or(game.played()) == 0)
                at_end=Memo::new(move |_| controller.cursor.get().is_none())
                can_autoplay=controller.is_over
                on_step=Callback::new(move |step| controller.step(step))
            />
            <Show when=move || can_type.get()>
                <TypedMove on_submit=Callback::new(move |text: String| {
                    controller.type_move(&text)
                }) />
            </Show>
        </RoomLayout>
        <EndDialog controller />
    }
}

/// What other people, or a second board, add to the room.
fn others((controller, company, orientation): (Controller, Company, Memo<Color>)) -> AnyView {
    rematch::follow(controller);
    let (is_match, has_company) =
        controller.live.with_untracked(|game| (game.is_match(), game.info.is_between_people()));
    view! {
        {is_match.then(|| view! { <PartnerBoard controller company orientation /> })}
        {has_company.then(|| view! { <Chat controller company /> })}
    }
    .into_any()
}

#[component]
fn Moves(controller: Controller) -> impl IntoView {
    let live = controller.live;
    let sheet = StoredValue::new(LineSheet::default());
    let blocks = Memo::new(move |_| {
        let (game, mut sheet) = (live.read(), sheet.write_value());
        match game.game().timeline() {
            Some(timeline) => sheet.of_match(timeline, game.seat(Color::White).board, |_| ""),
            None => sheet.of_line(game.line()),
        }
    });
    let current = controller.memo_at(|game, moment| moment.unwrap_or(game.played()));
    let heads = live.with_untracked(|game| {
        game.is_match().then(|| match game.own_seat() {
            Some(_) => board_heads([t().game.own_board, t().game.partners_board]),
            None => board_heads([t().board.first_board, t().board.second_board]),
        })
    });
    let result = controller.memo(|game| {
        let ending = game.state.status.ending.filter(|&ending| ending != Ending::ABORTED);
        ending.map(|ending| ending.result.as_str().to_owned())
    });
    let position =
        controller.memo_at(|game, moment| game.line().position_at(game.plies_at(moment)).clone());
    let opening_moves = controller.memo_at(|game, moment| {
        opening_moves(game.line().start(), game.line().moves().take(game.plies_at(moment)))
    });
    let can_explore = controller.memo(|game| {
        let is_unaided = game.is_strict() || game.info.is_between_people();
        !game.is_match() && (game.is_over() || !is_unaided)
    });
    let on_move = Callback::new(move |uci| controller.on_board(BoardEvent::Move(uci)));
    let on_pick = Callback::new(move |moment| controller.show(moment));
    view! {
        <Sheet room=controller.room position opening_moves can_explore on_move>
            {heads}
            <MoveList room=controller.room blocks current on_pick result />
        </Sheet>
    }
}
