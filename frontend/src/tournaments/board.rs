//! One board: why its players met, and what can be done about it.

use app::calls;
use app::tournament::{
    Action, Board, BoardId, BoardResult, EntrantId, Format, Reasons, Stage, Who,
};
use leptos::prelude::*;
use model::tournament::score;
use rules::Color;

use super::Hall;
use crate::text::t;
use crate::ui::{
    Binding, Button, Dialog, Form, Show, SubmitButton, Submitter, fetch, loaded, select,
};

#[component]
pub fn BoardDialog(id: RwSignal<BoardId>, open: RwSignal<bool>) -> impl IntoView {
    let hall = Hall::get();
    let board = Memo::new(move |_| {
        hall.view.read().boards.iter().find(|board| board.id == id.get()).cloned()
    });
    let title = move || {
        board
            .read_untracked()
            .as_ref()
            .map(|board| t().tournaments.board_title(board.number))
            .unwrap_or_default()
    };
    let body = move || {
        let first = board.get_untracked()?;
        let board = Memo::new(move |_| board.get().unwrap_or_else(|| first.clone()));
        Some(view! {
            <div class="stack">
                <strong>{move || hall.versus(&board.read())}</strong>
                <Why board />
                <Show when=move || hall.directs.get()>
                    <Rulings board open />
                </Show>
                <Sheet board open />
            </div>
        })
    };
    view! {
        <Dialog open title>
            {untrack(body)}
        </Dialog>
    }
}

#[component]
fn Why(board: Memo<Board>) -> impl IntoView {
    let (text, hall) = (&t().tournaments, Hall::get());
    let pair = Memo::new(move |_| board.with(|board| (board.id, board.white, board.black)));
    let answer = fetch(move || calls::tournament::reasons(hall.id, pair.get().0));
    let sentences = move |reasons: Option<Reasons>| {
        let Some(Reasons { sides, barred, colors }) = reasons else {
            return vec![text.no_reasons(hall.format())];
        };
        let [higher, lower] = sides.map(|(id, points, place, of)| {
            (hall.name(id), t().game.points(points as u16), place, of)
        });
        let barred =
            barred.into_iter().map(|(other, why)| text.barred(&higher.0, &hall.name(other), why));
        [text.scores(&higher, &lower)]
            .into_iter()
            .chain(barred)
            .chain(colors.map(|rule| text.colors(rule)))
            .collect()
    };
    view! {
        <section class="why">
            <h3>{text.why}</h3>
            {loaded(
                answer,
                move |reasons| {
                    sentences(reasons)
                        .into_iter()
                        .map(|sentence| view! { <p>{sentence}</p> })
                        .collect_view()
                },
            )}
        </section>
    }
}

#[component]
fn Rulings(board: Memo<Board>, open: RwSignal<bool>) -> impl IntoView {
    let (text, hall, submitter) = (&t().directing, Hall::get(), Submitter::for_steps());
    let Board { id, round, .. } = board.get_untracked();
    let has_started = hall.memo(move |view| {
        round < view.round || matches!(view.stage, Stage::Playing | Stage::Ended)
    });
    let act = move |action| hall.act(submitter, action, move || _ = open.try_set(false));
    let button = move |label: String, look, action: Action| {
        view! { <Button look label busy=submitter.busy on_press=move || act(action.clone()) /> }
    };
    let results = move || {
        let now = board.read().result;
        let result = |result: BoardResult, label| {
            button(
                label,
                if now == Some(result) { "lit" } else { "" },
                Action::Score { board: id, result: Some(result) },
            )
        };
        view! {
            <fieldset class="stack rulings">
                <legend>{t().tournaments.result}</legend>
                <div class="row even">{BoardResult::PLAYED.map(|one| result(one, score(one)))}</div>
                <div class="row even">
                    {BoardResult::FORFEITS.map(|one| result(one, text.forfeit(one)))}
                </div>
                {now
                    .map(|_| button(
                        text.no_result.into(),
                        "quiet",
                        Action::Score {
                            board: id,
                            result: None,
                        },
                    ))}
                {(now.is_none() && board.read().game.is_some())
                    .then(|| view! { <p class="muted">{text.ends_the_game}</p> })}
            </fieldset>
        }
    };
    let venue = move || {
        let (board, view) = (board.get(), hall.view.read());
        let has_screen = |side| {
            view.entrant(board.entrant(side)).is_some_and(|one| !matches!(one.who, Who::Name(_)))
        };
        let may_move = board.result.is_none()
            && round == view.round
            && round > 0
            && Color::ALL.into_iter().all(has_screen);
        may_move.then(|| {
            button(
                text.move_to(!board.on_screen),
                "",
                Action::Move { board: id, on_screen: !board.on_screen },
            )
        })
    };
    let replace = move |side: Color| {
        let chosen = Binding {
            value: Signal::derive(move || board.read().entrant(side)),
            set: Callback::new(move |other: EntrantId| {
                hall.act(
                    submitter,
                    Action::Swap { round, pair: [board.read_untracked().entrant(side), other] },
                    || (),
                )
            }),
        };
        let everyone = move || {
            hall.view.read().entrants.iter().map(|one| (one.id, hall.name(one.id))).collect()
        };
        select(side.fold_wb(t().setup.white_name, t().setup.black_name), chosen, everyone)
    };
    let may_change = move || !has_started.get() && hall.format() == Format::Swiss;
    view! {
        <Show when=move || has_started.get()>{results}</Show>
        <Show when=may_change>
            <div>
                <div class="row even">{Color::ALL.map(replace)}</div>
                <p class="muted">{text.swap_help}</p>
            </div>
        </Show>
        <div class="row">
            {venue}
            <Show when=may_change>
                {button(text.remove_board.into(), "quiet", Action::Unseat { board: id })}
            </Show>
        </div>
        {submitter.problem()}
    }
}

#[component]
fn Sheet(board: Memo<Board>, open: RwSignal<bool>) -> impl IntoView {
    let (text, hall, submitter, moves) =
        (&t().tournaments, Hall::get(), Submitter::for_form(), RwSignal::new(String::new()));
    let may_add = move || {
        let board = board.read();
        let is_theirs = !board.has_sheet
            && hall.own.read().as_ref().is_some_and(|own| board.side_of(own.id).is_some());
        let lacks_moves = !board.on_screen || board.game.is_none();
        lacks_moves
            && board.result.and_then(BoardResult::played).is_some()
            && (hall.directs.get() || is_theirs)
    };
    let save = move || {
        hall.act(
            submitter,
            Action::Sheet { board: board.read_untracked().id, pgn: moves.get_untracked() },
            move || _ = open.try_set(false),
        )
    };
    view! {
        <Show when=may_add>
            <Form look="stack rulings" submitter on_submit=save>
                <label class="field">
                    {move || text.sheet(board.read().has_sheet)}
                    <textarea
                        bind:value=moves
                        required
                        rows="3"
                        placeholder="1. e4 e5 2. Nf3 …"
                        spellcheck="false"
                        autocapitalize="off"
                    ></textarea>
                </label>
                {submitter.problem()}
                <div>
                    <SubmitButton submitter label=text.save_sheet />
                </div>
            </Form>
        </Show>
    }
}
