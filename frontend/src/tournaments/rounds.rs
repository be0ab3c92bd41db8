//! The boards of a round, on the screen and on paper.

use app::tournament::{
    Action, Board, BoardId, BoardResult, Bye, Entrant, EntrantId, Format, Stage, Who,
};
use icondata_lu as icons;
use leptos::prelude::*;
use model::tournament::score;
use rules::Color;

use super::Hall;
use super::board::BoardDialog;
use super::page::Tab;
use crate::addresses::game_address;
use crate::navigation::Navigator;
use crate::text::t;
use crate::ui::{Binding, Button, Empty, For, IconButton, LinkButton, Show, Submitter, select};

/// The round that the address asks for, or else the latest.
fn chosen_round(hall: Hall) -> Memo<u8> {
    let (navigator, latest) = (Navigator::get(), hall.memo(|view| view.round));
    Memo::new(move |_| {
        navigator
            .parameter("round")
            .and_then(|round| round.parse().ok())
            .filter(|round| (1..=latest.get()).contains(round))
            .unwrap_or(latest.get())
    })
}

#[component]
pub fn Rounds() -> impl IntoView {
    let (text, hall) = (&t().tournaments, Hall::get());
    let (round, latest) = (chosen_round(hall), hall.memo(|view| view.round));
    let boards = Memo::new(move |_| {
        let mut boards: Vec<_> = hall.view.read().boards_of(round.get()).cloned().collect();
        if round.get() == 0 {
            boards.reverse();
        }
        boards
    });
    let (chosen, is_open) = (RwSignal::new(BoardId(0)), RwSignal::new(false));
    let open = Callback::new(move |id| {
        chosen.set(id);
        is_open.set(true);
    });
    let row = move |first: Board| {
        let board = Memo::new(move |_| {
            boards.read().iter().find(|board| board.id == first.id).unwrap_or(&first).clone()
        });
        view! { <BoardRow board open /> }
    };
    let link = move |number: u8| {
        view! {
            <a
                href=hall.address(Tab::Pairings, Some(number))
                data-noscroll=""
                aria-label=text.round(number)
                aria-current=move || (round.get() == number).then_some("page")
            >
                {number}
            </a>
        }
    };
    let has_slips =
        move || hall.directs.get() && boards.read().iter().any(|board| !board.on_screen);
    let bots_on_wood = move || {
        let (view, boards) = (hall.view.read(), boards.read());
        let advice = |board: &Board| {
            let sides = [board.white, board.black].map(|id| view.entrant(id));
            let (bots, others): (Vec<&Entrant>, Vec<_>) =
                sides.into_iter().flatten().partition(|one| matches!(one.who, Who::Bot(_)));
            let other =
                others.first().filter(|one| matches!(one.who, Who::Name(_)) && !bots.is_empty())?;
            Some(view! { <li>{text.bot_needs_device(board.number, &hall.name(other.id))}</li> })
        };
        boards
            .iter()
            .filter(|board| hall.directs.get() && board.result.is_none())
            .filter_map(advice)
            .collect_view()
    };
    let nothing = || view! { <Empty icon=icons::LuSwords title=text.not_paired words=text.not_paired_help /> };
    view! {
        <Show when=move || !boards.read().is_empty() || round.get() != 0 fallback=nothing>
            <div class="row">
                <h2 class="grow">
                    {move || {
                        if round.get() == 0 {
                            text.latest_games.into()
                        } else {
                            text.round(round.get())
                        }
                    }}
                </h2>
                <Show when=has_slips>
                    <LinkButton
                        look="quiet screen-only"
                        label=text.slips
                        href=move || hall.address(Tab::Slips, Some(round.get()))
                    />
                </Show>
                <Show when=move || { latest.get() > 1 }>
                    <nav class="round-numbers screen-only" aria-label=t().directing.rounds>
                        {move || (1..=latest.get()).map(link).collect_view()}
                    </nav>
                </Show>
            </div>
            <div class="card">
                <table class="figures round-boards">
                    <thead>
                        <tr>
                            <th>{text.board}</th>
                            <th>{t().board.color(Color::White)}</th>
                            <th>{text.result}</th>
                            <th>{t().board.color(Color::Black)}</th>
                            <td class="screen-only"></td>
                        </tr>
                    </thead>
                    <tbody>
                        <For each=move || boards.get() key=|board| board.id children=row />
                    </tbody>
                </table>
            </div>
            <Unpaired round />
            <ul class="muted byes screen-only">{bots_on_wood}</ul>
        </Show>
        <BoardDialog id=chosen open=is_open />
    }
}

#[component]
fn BoardRow(board: Memo<Board>, open: Callback<BoardId>) -> impl IntoView {
    let (text, hall, submitter) = (&t().tournaments, Hall::get(), Submitter::for_buttons());
    let Board { id, round, .. } = board.get_untracked();
    let has_started = hall.memo(move |view| {
        round < view.round || matches!(view.stage, Stage::Playing | Stage::Ended)
    });
    let has_ended = hall.memo(|view| view.stage == Stage::Ended);
    let middle = move || match board.get() {
        Board { result: Some(result), game: Some(game), on_screen: true, .. } => {
            view! { <a href=game_address(game)>{score(result)}</a> }.into_any()
        }
        Board { result: Some(result), .. } => score(result).into_any(),
        Board { on_screen: true, .. } if has_ended.get() => {
            view! { <small>{text.no_result}</small> }.into_any()
        }
        Board { game: Some(game), on_screen: true, .. } => view! {
            <a class="screen-only" href=game_address(game)>
                {t().club.watch}
            </a>
        }
        .into_any(),
        Board { on_screen: false, claims, .. } if has_started.get() && hall.directs.get() => {
            let said = Color::ALL.into_iter().zip(claims).filter_map(|(side, claim)| {
                let words = text.has_said(side, &score(claim?));
                Some(view! { <small class="claim screen-only">{words}</small> })
            });
            let buttons = BoardResult::PLAYED.map(|result| {
                hall.button(
                    submitter,
                    score(result),
                    "",
                    Action::Score { board: id, result: Some(result) },
                )
            });
            view! {
                <div class="quick screen-only" role="group" aria-label=hall.versus(&board.read())>
                    {buttons}
                </div>
                {said.collect_view()}
            }
            .into_any()
        }
        Board { on_screen, .. } => {
            view! { <small class="screen-only">{text.venue(on_screen)}</small> }.into_any()
        }
    };
    let is_own =
        move || hall.own.read().as_ref().is_some_and(|own| board.read().side_of(own.id).is_some());
    view! {
        <tr class:own=is_own>
            <th scope="row">{move || board.read().number}</th>
            <td>{move || hall.name(board.read().white)}</td>
            <td>{middle}</td>
            <td>{move || hall.name(board.read().black)}</td>
            <td class="screen-only">
                <IconButton
                    icon=icons::LuEllipsis
                    label=text.about_board
                    attr:aria-description=move || hall.versus(&board.read())
                    on_press=move || open.run(id)
                />
            </td>
        </tr>
    }
}

/// Those who have no board in a round, with their byes.
pub fn unpaired(hall: Hall, round: u8) -> Vec<(EntrantId, Option<Bye>)> {
    let view = hall.view.read();
    let seated: Vec<_> =
        view.boards_of(round).flat_map(|board| [board.white, board.black]).collect();
    let left = view.entrants.iter().filter(|one| {
        round > 0 && !seated.contains(&one.id) && (!one.has_withdrawn || one.bye(round).is_some())
    });
    left.map(|one| (one.id, one.bye(round))).collect()
}

#[component]
fn Unpaired(round: Memo<u8>) -> impl IntoView {
    let (text, hall, submitter) = (&t().directing, Hall::get(), Submitter::for_buttons());
    let left = Memo::new(move |_| unpaired(hall, round.get()));
    let sides = [(); 2].map(|()| RwSignal::new(None));
    let options = move || {
        [(None, "…".to_owned())]
            .into_iter()
            .chain(left.get().into_iter().map(|(id, _)| (Some(id), hall.name(id))))
            .collect()
    };
    let pair = move || sides[0].get().zip(sides[1].get()).filter(|(white, black)| white != black);
    let seat = move || {
        let Some(pair) = untrack(pair) else { return };
        hall.act(
            submitter,
            Action::Seat { round: round.get_untracked(), pair: pair.into() },
            move || sides.into_iter().for_each(|side| _ = side.try_set(None)),
        );
    };
    let may_seat = move || {
        let view = hall.view.read();
        hall.directs.get()
            && view.settings.format == Format::Swiss
            && view.round == round.get()
            && view.stage != Stage::Ended
            && left.read().len() > 1
    };
    view! {
        <ul class="byes">
            {move || {
                left.get()
                    .into_iter()
                    .map(|(id, bye)| {
                        view! { <li>{t().tournaments.sits_out(&hall.name(id), bye)}</li> }
                    })
                    .collect_view()
            }}
        </ul>
        <Show when=may_seat>
            <div class="row end screen-only">
                {select(t().setup.white_name, Binding::of(sides[0]), options)}
                {select(t().setup.black_name, Binding::of(sides[1]), options)}
                <Button
                    label=text.add_board
                    disabled=Signal::derive(move || pair().is_none())
                    busy=submitter.busy
                    on_press=seat
                />
            </div>
        </Show>
    }
}

/// One for each real board, to be cut apart.
#[component]
pub fn Slips() -> impl IntoView {
    let (text, hall) = (&t().tournaments, Hall::get());
    let round = chosen_round(hall);
    let slip = move |board: &Board| {
        let side = |side| {
            view! {
                <p>
                    <span>{t().board.color(side)}</span>
                    <strong>{hall.name(board.entrant(side))}</strong>
                    <i>{text.signature}</i>
                </p>
            }
        };
        view! {
            <li>
                <h3>
                    {text.slip(hall.view.read().settings.name.as_str(), board.round, board.number)}
                </h3>
                {Color::ALL.map(side)}
                <p class="results">
                    {BoardResult::PLAYED.map(|result| view! { <b>{score(result)}</b> })}
                </p>
            </li>
        }
    };
    view! {
        <div class="screen-only">
            <Button
                look="primary"
                icon=icons::LuPrinter
                label=text.print
                on_press=|| _ = window().print()
            />
        </div>
        <ul class="slips">
            {move || {
                hall.view
                    .read()
                    .boards_of(round.get())
                    .filter(|board| !board.on_screen)
                    .map(slip)
                    .collect_view()
            }}
        </ul>
    }
}
