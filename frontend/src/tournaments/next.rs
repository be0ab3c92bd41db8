//! What is next for the visitor, and what they can do about it.

use app::tournament::{Action, Board, BoardResult, Entrant, Format, Stage};
use leptos::prelude::*;
use model::tournament::{Next, next, public_round};
use rules::Color;

use super::Hall;
use crate::addresses::game_address;
use crate::club::TypedName;
use crate::text::t;
use crate::ui::{
    Binding, Button, Confirm, Form, LinkButton, Show, SubmitButton, Submitter, Switch,
};

#[component]
pub fn NextCard() -> impl IntoView {
    let hall = Hall::get();
    let is_entered = Memo::new(move |_| hall.own.read().is_some());
    let may_join = hall.memo(|view| {
        let is_closed = view.stage == Stage::Ended
            || view.settings.format.is_round_robin() && view.stage != Stage::Open;
        view.settings.open_entry && !is_closed
    });
    // A director who wants to play finds that among the players.
    let joining = move || {
        view! {
            <Show when=move || may_join.get() && !hall.directs.get()>
                <Join />
            </Show>
        }
    };
    view! {
        <Show when=move || is_entered.get() fallback=joining>
            <Own />
        </Show>
    }
}

#[component]
fn Join() -> impl IntoView {
    let (text, hall, submitter, name) =
        (&t().tournaments, Hall::get(), Submitter::for_form(), TypedName::new());
    let join = move || {
        let call = async move {
            name.save().await?;
            app::calls::tournament::act(hall.id, Action::Join).await
        };
        submitter.submit(call, drop);
    };
    view! {
        <Form look="card next screen-only" submitter on_submit=join>
            <div class="row end">
                <Show
                    when=move || name.is_wanted()
                    fallback=|| view! { <p class="grow headline">{text.join_help}</p> }
                >
                    <div class="grow">{name.field()}</div>
                </Show>
                <SubmitButton submitter look="primary" label=text.join />
            </div>
            {submitter.problem()}
        </Form>
    }
}

/// Won, drawn and lost, for the player of `side` at a real board.
fn claim_buttons(hall: Hall, submitter: Submitter, board: &Board, side: Color) -> AnyView {
    let mut results = BoardResult::PLAYED;
    if side.is_black() {
        results.reverse();
    }
    let claimed = board.claims[usize::from(side.is_black())];
    let button = |(result, label): (_, &str)| {
        let look = if claimed == Some(result) { "lit" } else { "" };
        hall.button(submitter, label, look, Action::Claim { board: board.id, result })
    };
    results.into_iter().zip(t().tournaments.own_results).map(button).collect_view().into_any()
}

#[component]
fn Own() -> impl IntoView {
    let (text, hall, submitter) = (&t().tournaments, Hall::get(), Submitter::for_buttons());
    let next = Memo::new(move |_| Some(next(&hall.view.read(), hall.own.read().as_ref()?)));
    let (stage, countdown) = (hall.memo(|view| view.stage), hall.countdown());
    let headline = move || {
        Some(match next.get()? {
            Next::Board(board, side) => {
                text.your_board(board.round, board.number, side, &hall.name(board.entrant(!side)))
            }
            other => text.next(&other),
        })
    };
    let detail = move || match next.get()? {
        Next::Board(..) if stage.get() == Stage::Published => {
            Some(countdown().map_or_else(|| text.not_started.into(), |left| text.starts_in(&left)))
        }
        Next::Board(board, side) if !board.on_screen => Some(text.claims(
            board.claims[usize::from(side.is_black())].is_some(),
            board.claims[usize::from(side.is_white())].map(model::tournament::score),
        )),
        _ => None,
    };
    let main = move || {
        let entrant = hall.own.read_untracked().as_ref()?.id;
        let primary = |label, action| hall.button(submitter, label, "primary", action);
        Some(match next.get()? {
            Next::CheckIn => primary(text.check_in, Action::CheckIn { entrant, is_here: true }),
            Next::Withdrawn => {
                primary(text.come_back, Action::Withdraw { entrant, has_withdrawn: false })
            }
            Next::Board(Board { game: Some(game), on_screen: true, .. }, _) => {
                let (label, href) = (t().club.go_to_game, game_address(game));
                view! { <LinkButton look="primary" label href /> }.into_any()
            }
            Next::Board(board, side) if !board.on_screen && stage.get() != Stage::Published => {
                claim_buttons(hall, submitter, &board, side)
            }
            _ => return None,
        })
    };
    let choices = Memo::new(move |_| {
        let (view, own) = (hall.view.read(), hall.own.get().filter(|own| !own.has_withdrawn)?);
        let round = public_round(&view) + 1;
        let bye_round = (view.settings.format == Format::Swiss
            && usize::from(round) < view.rounds())
        .then_some(round);
        (view.stage != Stage::Ended)
            .then(|| (own, bye_round, view.settings.format == Format::Arena, view.settings.berserk))
    });
    let is_leaving = RwSignal::new(false);
    let others = move || {
        let (own, bye_round, is_arena, has_berserk): (Entrant, _, _, _) = choices.get()?;
        let (entrant, worth) = (own.id, hall.view.read_untracked().settings.bye);
        // One of another worth is the director's to change.
        let is_theirs = |&round: &u8| own.bye(round).is_none_or(|given| given == worth);
        let bye = bye_round.filter(is_theirs).map(|round| match own.bye(round) {
            Some(_) => hall.button(
                submitter,
                text.cancel_bye(round),
                "quiet",
                Action::Bye { entrant, round, bye: None },
            ),
            None => hall.button(
                submitter,
                text.ask_bye(round, worth),
                "quiet",
                Action::Bye { entrant, round, bye: Some(worth) },
            ),
        });
        let withdraw =
            move || hall.act(submitter, Action::Withdraw { entrant, has_withdrawn: true }, || ());
        let is_harmless = move || is_arena || stage.get_untracked() == Stage::Open;
        let leave = view! {
            <Button
                look="quiet"
                label=if is_arena { text.pause } else { text.withdraw }
                busy=submitter.busy
                on_press=move || if is_harmless() { withdraw() } else { is_leaving.set(true) }
            />
            <Confirm
                open=is_leaving
                warning=text.withdraw_warning
                action=text.withdraw
                on_confirm=withdraw
            />
        };
        let berserk = Binding {
            value: Signal::stored(own.is_berserk),
            set: Callback::new(move |is_berserk| {
                hall.act(Submitter::for_list(), Action::Berserk { entrant, is_berserk }, || ())
            }),
        };
        Some(view! {
            {(is_arena && has_berserk)
                .then(|| {
                    view! {
                        <Switch label=text.berserk help=t().directing.berserk_help on=berserk />
                    }
                })}
            <div class="row lesser">{bye} {leave}</div>
        })
    };
    view! {
        <section class="card next screen-only" aria-label=text.for_you>
            <div class="row">
                <div class="grow" role="status">
                    <p class="headline">{headline}</p>
                    <p class="muted" aria-live="off">
                        {detail}
                    </p>
                </div>
                {main}
            </div>
            {others}
        </section>
    }
}
