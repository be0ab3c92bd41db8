use app::GameId;
use app::play::Player;
use app::wall::{Wall, WallBoard, WallGame};
use leptos::prelude::*;
use model::clock::face;
use rules::Color;
use rules::clock::Moment;

use crate::addresses::game_address;
use crate::board::Diagram;
use crate::library::score;
use crate::session::Session;
use crate::text::{name, t};

/// One board of a game. `wall` comes with the moment at which it was heard.
#[component]
pub fn Tile(
    wall: RwSignal<(Wall, Moment)>,
    game: GameId,
    board: usize,
    now: Signal<Moment>,
) -> impl IntoView {
    fn read<T>(
        wall: RwSignal<(Wall, Moment)>,
        id: GameId,
        board: usize,
        read: impl Fn(&WallGame, &WallBoard) -> Option<T>,
    ) -> Option<T> {
        wall.with(|(wall, _)| {
            wall.games
                .iter()
                .find(|game| game.info.id == id)
                .and_then(|game| read(game, game.boards.get(board)?))
        })
    }
    let session = Session::get();
    let position = Memo::new(move |_| {
        read(wall, game, board, |_, it| Some((it.fen.clone(), it.last_move))).unwrap_or_default()
    });
    let banner = Memo::new(move |_| {
        read(wall, game, board, |game, _| {
            game.ending
                .map(|ending| score(ending.result))
                .or(game.is_paused.then_some(t().game.paused))
        })
    });
    let side = move |color: Color| {
        let player = Memo::new(move |_| {
            read(wall, game, board, |WallGame { info, .. }, _| {
                Some(match (info.given_name(color), info.boards[board].player(color)) {
                    (Some(given), _) => given.to_string(),
                    (None, Player::Person(person)) => name(person),
                    (None, bot) => session.name_in(info.variant, bot),
                })
            })
        });
        let is_to_move = Memo::new(move |_| {
            read(wall, game, board, |game, it| Some(game.ending.is_none() && it.turn() == color))
                == Some(true)
        });
        let time = Memo::new(move |_| {
            let (left, is_running) = read(wall, game, board, |_, it| {
                Some((it.times?.0[color], it.clock_running && it.turn() == color))
            })?;
            Some(face(if is_running { left - now.get().since(wall.read().1) } else { left }, false))
        });
        view! {
            <p class:to-move=is_to_move>
                <span>{player}</span>
                <b>{time}</b>
            </p>
        }
    };
    // Partners sit on the same side.
    let orientation = Color::from_white(board == 0);
    view! {
        <li>
            <a href=game_address(game) data-fen=move || position.read().0.clone()>
                {side(!orientation)}
                {move || {
                    let (fen, last_move) = position.get();
                    view! { <Diagram fen last_move orientation /> }
                }}
                {side(orientation)}
                {move || banner.get().map(|words| view! { <strong>{words}</strong> })}
            </a>
        </li>
    }
}
