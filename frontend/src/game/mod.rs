//! The room of a game played here, live or over.

mod actions;
mod clock;
mod ending;
mod feedback;
mod outbox;
mod prompt;
mod table;

use app::socket::ServerMessage;
use app::{Error, GameId, Result};
use leptos::prelude::*;
use model::live::LiveGame;
use model::sheet::LineSheet;
use rules::Color;
use rules::clock::Millis;

use crate::board::BoardEvent;
use crate::browser;
use crate::room::{
    Material, MoveList, PlayerBar, RoomLayout, Sheet, Stepper, TypedMove, opening_moves,
};
use crate::session::Session;
use crate::settings::Sharing;
use crate::socket::Socket;
use crate::text::t;
use crate::ui::{Failed, Loading};
use actions::Actions;
use clock::Clock;
use ending::EndDialog;
use prompt::Prompt;
use table::Table;

/// In games shorter than this, pieces slide faster.
const FAST_GAME: Millis = Millis::from_secs(300);

#[component]
pub fn PlayedGame(id: GameId) -> impl IntoView {
    let socket = Socket::get();
    let joined = RwSignal::new(None::<Result<ArcRwSignal<LiveGame>>>);
    let receive = move |message| {
        let now = browser::now();
        let outcome = match (message, joined.get_untracked()) {
            (ServerMessage::Snapshot { viewer, snapshot }, Some(Ok(live))) => {
                live.write().resync(viewer, *snapshot, now)
            }
            (ServerMessage::Snapshot { viewer, snapshot }, _) => {
                return joined
                    .set(Some(LiveGame::new(viewer, *snapshot, now).map(ArcRwSignal::new)));
            }
            (ServerMessage::Change { change, .. }, Some(Ok(live))) => {
                return live.write().apply(*change, now).unwrap_or_else(|_| socket.resync());
            }
            // The server is stopping; the socket will reconnect to the next one.
            (ServerMessage::Failed { error: Error::Unreachable, .. }, _) => Ok(()),
            (ServerMessage::Failed { error, .. }, _) => Err(error),
            _ => Ok(()),
        };
        if let Err(error) = outcome {
            joined.set(Some(Err(error)));
        }
    };
    socket.watch(id, Callback::new(receive));
    move || match joined.get() {
        Some(Ok(live)) => view! { <GameRoom live=live.into() /> }.into_any(),
        Some(Err(error)) => view! { <Failed error /> }.into_any(),
        None if socket.online.get() => view! { <Loading /> }.into_any(),
        None => view! { <Failed error=Error::Unreachable /> }.into_any(),
    }
}

#[component]
fn GameRoom(live: RwSignal<LiveGame>) -> impl IntoView {
    let (table, session) = (Table::new(live), Session::get());
    feedback::follow(table);
    let info = StoredValue::new(live.read_untracked().info.clone());
    let at_one_screen = table.memo(|game| Color::ALL.iter().all(|&color| game.holds(color)));
    let sharing = Memo::new(move |_| at_one_screen.get().then(|| table.settings.read().sharing));
    let turn = table.memo(|game| game.board().turn());
    let orientation = table.room.orientation(move || {
        let game = live.read();
        match sharing.get() {
            // The board stays put when the last move ends the game.
            Some(Sharing::AutoFlip) => game.board().turn() ^ game.line().forced_ending().is_some(),
            _ => game.own_color().unwrap_or(Color::White),
        }
    });
    let name = move |color| match at_one_screen.get() {
        true => t().board.color(color),
        false => session.name_of(info.read_value().boards[0].player(color)),
    };
    let material = Memo::new(move |_| {
        let (game, shown) = (table.live.read(), table.shown.get());
        Material::of(game.line().position_at(shown), game.line().moves().take(shown))
    });
    let bar = move |color: Color| {
        let level = info.read_value().boards[0].player(color).level();
        let detail = Signal::stored(level.map(|level| t().setup.level_name(level)));
        let to_move = Signal::derive(move || turn.get() == color && !table.is_over.get());
        let allowance = info.read_value().time_control.map(|control| control.0[color]);
        view! {
            <PlayerBar color name=Signal::derive(move || name(color)) detail to_move material>
                {allowance.map(|allowance| view! { <Clock table color allowance /> })}
            </PlayerBar>
        }
        .into_any()
    };
    let look = Signal::derive(move || {
        let fast = info
            .read_value()
            .time_control
            .is_some_and(|control| control.0.white.over(40) < FAST_GAME);
        [if fast { "fast" } else { "" }, if at_one_screen.get() { "shared" } else { "" }].join(" ")
    });
    let sheet = StoredValue::new(LineSheet::default());
    let blocks = Memo::new(move |_| sheet.write_value().blocks(table.live.read().line()));
    let result =
        table.memo(|game| game.state.status.ending.map(|ending| ending.result.as_str().to_owned()));
    let can_type =
        table.memo(|game| game.own_seat().is_some() && game.state.status.ending.is_none());
    let position =
        Memo::new(move |_| table.live.read().line().position_at(table.shown.get()).clone());
    let opening_moves = Memo::new(move |_| {
        let game = table.live.read();
        opening_moves(game.line().start(), game.line().moves().take(table.shown.get()))
    });
    let can_explore = table.memo(|game| game.is_over() || !game.is_tournament());
    view! {
        <RoomLayout
            room=table.room
            title=Signal::derive(move || t().game.versus(&name(Color::White), &name(Color::Black)))
            scene=Memo::new(move |_| live.read().scene(table.cursor.get()))
            orientation
            marks=Memo::new(move |_| table.marks())
            on_event=Callback::new(move |event| table.on_board(event))
            bar=Callback::new(bar)
            look
        >
            <Prompt table />
            <Actions table />
            <Sheet
                room=table.room
                position
                opening_moves
                can_explore
                on_move=Callback::new(move |uci| table.on_board(BoardEvent::Move(uci)))
            >
                <MoveList
                    room=table.room
                    blocks
                    current=table.shown
                    on_pick=Callback::new(move |plies| table.show(plies))
                    result
                />
            </Sheet>
            <Stepper
                room=table.room
                at_start=Signal::derive(move || table.shown.get() == 0)
                at_end=Memo::new(move |_| table.cursor.get().is_none())
                can_autoplay=table.is_over
                on_step=Callback::new(move |step| table.step(step))
            />
            <Show when=move || can_type.get()>
                <TypedMove on_submit=Callback::new(move |text: String| table.type_move(&text)) />
            </Show>
        </RoomLayout>
        <EndDialog table />
    }
}
