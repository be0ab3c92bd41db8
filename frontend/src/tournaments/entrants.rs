//! The start list, and what a director does about one entrant.

use app::DisplayName;
use app::tournament::{Action, Bye, Entrant, EntrantId, Format, Stage, Who};
use icondata_lu as icons;
use leptos::prelude::*;

use super::Hall;
use super::entering::Entering;
use crate::text::t;
use crate::ui::{
    Binding, Button, Dialog, For, Form, IconButton, Show, SubmitButton, Submitter, TextField,
    select,
};

#[component]
pub fn Entrants() -> impl IntoView {
    let (text, hall) = (&t().tournaments, Hall::get());
    let (all, has_ended) =
        (hall.memo(|view| view.entrants.clone()), hall.memo(|view| view.stage == Stage::Ended));
    let (chosen, is_open, checks_in) = (
        RwSignal::new(EntrantId(0)),
        RwSignal::new(false),
        hall.memo(|view| view.settings.check_in),
    );
    let watch = move |first: Entrant| {
        Memo::new(move |_| {
            all.read().iter().find(|one| one.id == first.id).unwrap_or(&first).clone()
        })
    };
    let row = move |first: Entrant| {
        let (id, entrant, submitter) = (first.id, watch(first), Submitter::for_buttons());
        let is_awaited = move || checks_in.get() && !entrant.read().is_checked_in;
        let note = move || {
            let entrant = entrant.read();
            let state = (entrant.has_withdrawn.then_some(text.withdrawn))
                .or(is_awaited().then_some(text.not_checked_in));
            let has_no_device =
                matches!(entrant.who, Who::Name(_)) && hall.view.read().settings.on_screens;
            let is_apart = hall.view.read().apart.iter().any(|pair| pair.contains(&id));
            let marks = [
                has_no_device.then_some(text.no_device),
                is_apart.then_some(text.kept_apart),
                state,
            ];
            let to_come = hall.view.with(|view| usize::from(view.round) + 1..=view.rounds());
            let coming = entrant.byes.iter().filter(|&&(round, _)| to_come.contains(&round.into()));
            entrant
                .rating
                .map(|rating| rating.to_string())
                .into_iter()
                .chain(marks.into_iter().flatten().map(Into::into))
                .chain(coming.map(|&(round, _)| text.bye_in(round)))
                .collect::<Vec<_>>()
                .join(" · ")
        };
        view! {
            <li>
                <span class="muted number">
                    {move || all.read().iter().position(|one| one.id == id).map(|place| place + 1)}
                </span>
                <p class="grow">{move || hall.name(id)} " " <small>{note}</small></p>
                <Show when=move || hall.directs.get()>
                    <Show when=is_awaited>
                        {hall
                            .button(
                                submitter,
                                text.check_in,
                                "screen-only",
                                Action::CheckIn {
                                    entrant: id,
                                    is_here: true,
                                },
                            )}
                    </Show>
                    <IconButton
                        icon=icons::LuEllipsis
                        class:screen-only=true
                        label=t().directing.about_player
                        attr:aria-description=move || hall.name(id)
                        on_press=move || {
                            chosen.set(id);
                            is_open.set(true);
                        }
                    />
                </Show>
            </li>
        }
    };
    let details = move || {
        all.read_untracked()
            .iter()
            .find(|one| one.id == chosen.get_untracked())
            .cloned()
            .map(|first| view! { <Details entrant=watch(first) open=is_open /> })
    };
    view! {
        <div class="columns">
            <section class="card stack">
                <h2>{move || text.players(all.read().len() as u32)}</h2>
                <ul class="entries start-list">
                    <For each=move || all.get() key=|one| one.id children=row />
                </ul>
            </section>
            <Show when=move || hall.directs.get() && !has_ended.get()>
                <Entering />
            </Show>
        </div>
        <Dialog open=is_open title=move || untrack(|| hall.name(chosen.get()))>
            {untrack(details)}
        </Dialog>
    }
}

#[component]
fn Details(entrant: Memo<Entrant>, open: RwSignal<bool>) -> impl IntoView {
    let (text, hall, submitter) = (&t().directing, Hall::get(), Submitter::for_form());
    let (id, typed) = entrant.with_untracked(|one| {
        (one.id, RwSignal::new(one.rating.map(|rating| rating.to_string()).unwrap_or_default()))
    });
    let close = move || _ = open.try_set(false);
    let rating = move || {
        Some(typed.get().trim().to_owned())
            .filter(|typed| !typed.is_empty())
            .map(|typed| typed.parse())
            .transpose()
    };
    let rate = move || {
        untrack(rating)
            .into_iter()
            .for_each(|rating| hall.act(submitter, Action::Rate { entrant: id, rating }, close))
    };
    let own_name =
        if let Who::Name(name) = entrant.get_untracked().who { Some(name) } else { None };
    let renaming = own_name.map(|name| {
        let name = RwSignal::new(name.to_string());
        let rename = move || {
            let name = DisplayName::try_from(name.get_untracked());
            let call = async move {
                app::calls::tournament::act(hall.id, Action::Rename { entrant: id, name: name? })
                    .await
            };
            submitter.submit(call, move |()| close());
        };
        view! {
            <Form look="row end" submitter on_submit=rename>
                <div class="grow">
                    <TextField label=text.player_name text=Binding::of(name) />
                </div>
                <SubmitButton submitter label=text.rename />
            </Form>
        }
    });
    let leaving = move || {
        let has_withdrawn = !entrant.read().has_withdrawn;
        let label = match hall.view.read_untracked().stage {
            Stage::Open => text.remove_player,
            _ if has_withdrawn => t().tournaments.withdraw,
            _ => text.bring_back,
        };
        view! {
            <Button
                label
                busy=submitter.busy
                on_press=move || {
                    hall.act(
                        submitter,
                        Action::Withdraw {
                            entrant: id,
                            has_withdrawn,
                        },
                        close,
                    )
                }
            />
        }
    };
    let free_rounds = hall.memo(move |view| {
        let is_free = |&round: &u8| view.boards_of(round).all(|board| board.side_of(id).is_none());
        (1..=view.settings.rounds)
            .filter(is_free)
            .map(|round| (round, t().tournaments.round(round)))
            .collect::<Vec<_>>()
    });
    let round = RwSignal::new(untrack(|| free_rounds.read().first().map_or(1, |first| first.0)));
    let bye = Binding {
        value: Signal::derive(move || entrant.read().bye(round.get())),
        set: Callback::new(move |bye| {
            hall.act(
                submitter,
                Action::Bye { entrant: id, round: round.get_untracked(), bye },
                || (),
            )
        }),
    };
    let worths = move || {
        let paired = (bye.value.get() == Some(Bye::Paired)).then_some(Some(Bye::Paired));
        [None, Some(Bye::Zero), Some(Bye::Half), Some(Bye::Full)]
            .into_iter()
            .chain(paired)
            .map(|bye| (bye, text.bye_name(bye)))
            .collect()
    };
    let apart = hall.memo(move |view| {
        view.apart
            .iter()
            .filter(|pair| pair.contains(&id))
            .map(|pair| pair[usize::from(pair[0] == id)])
            .collect::<Vec<_>>()
    });
    let keep_apart = move |other, are_apart| {
        hall.act(submitter, Action::KeepApart { pair: [id, other], are_apart }, || ())
    };
    let others = move || {
        let view = hall.view.read();
        let named = view
            .entrants
            .iter()
            .filter(|one| one.id != id && !apart.read().contains(&one.id))
            .map(|one| (Some(one.id), hall.name(one.id)));
        [(None, "…".to_owned())].into_iter().chain(named).collect()
    };
    let adding = Binding {
        value: Signal::stored(None),
        set: Callback::new(move |other: Option<_>| {
            other.into_iter().for_each(|other| keep_apart(other, true))
        }),
    };
    let kept = move |other| {
        view! {
            <li>
                <span class="grow">{hall.name(other)}</span>
                <IconButton
                    icon=icons::LuX
                    label=text.let_meet
                    attr:aria-description=hall.name(other)
                    on_press=move || keep_apart(other, false)
                />
            </li>
        }
    };
    view! {
        <div class="stack">
            {renaming} <Form look="row end" submitter on_submit=rate>
                <div class="grow">
                    <TextField
                        label=text.rating
                        text=Binding::of(typed)
                        invalid=Signal::derive(move || rating().is_err())
                    />
                </div>
                <SubmitButton submitter label=t().general.save />
            </Form> <Show when=move || hall.format() == Format::Swiss>
                <Show when=move || !free_rounds.read().is_empty()>
                    <div class="row even">
                        {select(text.bye_round, Binding::of(round), move || free_rounds.get())}
                        {select(text.bye, bye, worths)}
                    </div>
                </Show>
                <div>
                    {select(text.keep_apart, adding, others)}
                    <ul class="entries">
                        {move || apart.get().into_iter().map(kept).collect_view()}
                    </ul>
                </div>
            </Show> {submitter.problem()}
            <div class="row">
                {leaving}
                <Show when=move || {
                    hall.view.read().settings.check_in && entrant.read().is_checked_in
                }>
                    {hall
                        .button(
                            submitter,
                            text.undo_check_in,
                            "quiet",
                            Action::CheckIn {
                                entrant: id,
                                is_here: false,
                            },
                        )}
                </Show>
            </div>
        </div>
    }
}
