//! The page of a game that waits for its players: the host's waiting room, and the invitation.

use app::club::{ClubFault, OpenTable, TableState};
use app::{Error, GameId, Person, calls};
use icondata_lu as icons;
use leptos::prelude::*;
use leptos_router::hooks::use_params_map;
use model::setup::Choices;
use model::table::side_of;

use super::Club;
use super::form::TableDialog;
use super::name::{NameForm, TypedName};
use super::seats::Seats;
use crate::addresses::table_address;
use crate::browser;
use crate::navigation::address;
use crate::session::Session;
use crate::share_link::ShareLink;
use crate::socket::Socket;
use crate::text::{name, t};
use crate::ui::{
    Button, Empty, Failed, Form, Icon, LinkButton, Loading, Show, SubmitButton, Submitter, fetch,
};

/// What the page shows. Only a change of this builds it anew, so typing and dialogs survive news.
#[derive(Clone, PartialEq)]
enum Stage {
    Loading,
    /// The visitor has a seat, at a table of so many.
    Seated(GameId, usize),
    Invited(GameId),
    Gone,
    Failed(Error),
}

#[component]
pub fn TablePage() -> impl IntoView {
    let (text, club, session, params) = (&t().club, Club::get(), Session::get(), use_params_map());
    let id = Memo::new(move |_| params.read().get("id").and_then(|id| id.parse::<GameId>().ok()));
    let news = Socket::get().news;
    let state = fetch(move || {
        news.lobby.track();
        news.inbox.track();
        let id = id.get();
        async move { calls::club::table(id.ok_or(ClubFault::NoSuchTable)?).await }
    });
    Effect::new(move || {
        if let (Some(Ok(TableState::Started)), Some(id)) = (state.get(), id.get_untracked()) {
            club.go_to_game(id);
        }
    });
    let table = Memo::new(move |last: Option<&Option<OpenTable>>| match state.get() {
        Some(Ok(TableState::Open(table))) => Some(*table),
        _ => last.cloned().flatten(),
    });
    let stage = Memo::new(move |last| match (state.get(), session.me()) {
        (Some(Ok(TableState::Open(table))), Some(me)) if table.seats(me.id) => {
            Stage::Seated(table.id, table.chairs.len())
        }
        (Some(Ok(TableState::Open(table))), Some(_)) => Stage::Invited(table.id),
        (Some(Err(Error::Club(ClubFault::NoSuchTable))), _) => Stage::Gone,
        (Some(Err(Error::Unreachable)), _) if last.is_some_and(|last| *last != Stage::Loading) => {
            last.cloned().unwrap_or(Stage::Loading)
        }
        (Some(Err(error)), _) => Stage::Failed(error),
        _ => Stage::Loading,
    });
    let since =
        move |first: OpenTable| Memo::new(move |_| table.get().unwrap_or_else(|| first.clone()));
    move || match (stage.get(), table.get_untracked()) {
        (Stage::Seated(..), Some(first)) => view! { <Seated table=since(first) /> }.into_any(),
        (Stage::Invited(_), Some(first)) => view! { <Invited table=since(first) /> }.into_any(),
        (Stage::Gone, _) => view! {
            <Empty icon=icons::LuMailX title=text.table_gone words=text.table_gone_help>
                <LinkButton look="primary" href="/lobby" label=text.go_to_lobby />
            </Empty>
        }
        .into_any(),
        (Stage::Failed(error), _) => view! { <Failed error /> }.into_any(),
        _ => view! { <Loading /> }.into_any(),
    }
}

#[component]
fn Seated(table: Memo<OpenTable>) -> impl IntoView {
    let (text, club) = (&t().club, Club::get());
    let id = table.read_untracked().id;
    let (choices, changing) =
        (Memo::new(move |_| Choices::of_table(&table.read())), RwSignal::new(false));
    let is_match = choices.read_untracked().variant.is_match();
    let is_challenge = choices.read_untracked().opponent.is_some() && !is_match;
    let is_host =
        untrack(|| Session::get().me()).is_some_and(|me| me.id == table.read_untracked().host.id);
    let title = if is_match {
        text.match_table
    } else if is_challenge {
        text.challenge_sent
    } else {
        text.invite
    };
    browser::set_title(title);
    let withdraw = move || {
        club.attempt(async move {
            calls::club::leave_table(id).await.map(|()| club.navigator.replace("/lobby"))
        });
    };
    view! {
        <div class="page waiting-room">
            <h1>{title}</h1>
            {is_match.then(|| view! { <Seats table /> })}
            <div class="card">
                {(!is_challenge)
                    .then(|| {
                        view! { <ShareLink path=table_address(id) label=text.invite_link /> }
                    })} <div class="stack">
                    <p class="waiting" role="status">
                        <Icon icon=icons::LuHourglass />
                        {move || text.waiting_for(&table.read())}
                    </p>
                    <p>{move || text.terms(&table.read().terms, choices.read().side)}</p>
                    <div class="row">
                        {is_host
                            .then(|| {
                                view! {
                                    <Button
                                        icon=icons::LuSlidersHorizontal
                                        label=text.change
                                        on_press=move || changing.set(true)
                                    />
                                }
                            })}
                        <Button
                            look="quiet"
                            label=if is_host { text.withdraw } else { text.leave_table }
                            busy=club.busy()
                            on_press=withdraw
                        />
                    </div>
                    <NameForm />
                    <p class="muted">
                        {if is_match {
                            text.match_help.to_owned()
                        } else {
                            text.may_leave(OpenTable::KEPT_DAYS)
                        }}
                    </p>
                </div>
            </div>
        </div>
        <TableDialog open=changing title=text.change initial=choices changed=id />
    }
}

#[component]
fn Invited(table: Memo<OpenTable>) -> impl IntoView {
    let (text, club, session, guest) = (&t().club, Club::get(), Session::get(), TypedName::new());
    browser::set_title(text.invitation);
    let id = table.read_untracked().id;
    let about_me = move |ask: fn(&OpenTable, Person) -> bool| {
        move || session.me().is_some_and(|me| ask(&table.read(), me))
    };
    let has_seat = about_me(|table, me| table.chair_for(me.id).is_some());
    let needs_account = about_me(|table, me| table.terms.rated && !me.has_account);
    let submitter = Submitter::for_form();
    let join = move || {
        let revision = table.read_untracked().revision;
        let joining = async move {
            guest.save().await?;
            club.sit(id, revision).await
        };
        submitter.submit(joining, drop);
    };
    let way_in = Memo::new(move |_| (has_seat(), needs_account()));
    let why_not = move || if table.read().is_full() { text.table_full } else { text.seat_reserved };
    let way_in = move || match way_in.get() {
        (false, _) => view! { <p>{why_not}</p> }.into_any(),
        (true, true) => view! {
            <p>{text.rated_needs_account}</p>
            <LinkButton
                look="primary large"
                label=text.sign_in
                href=address("/sign-in", &[("next", table_address(id))])
            />
        }
        .into_any(),
        (true, false) => view! {
            <Show when=move || guest.is_wanted()>{guest.field()}</Show>
            {submitter.problem()}
            <SubmitButton submitter look="primary large" label=text.join />
        }
        .into_any(),
    };
    view! {
        <div class="page invitation">
            <Form look="card stack" submitter on_submit=join>
                <i class="piece wN" aria-hidden="true"></i>
                <h1>{move || text.invites_you(&name(&table.read().host))}</h1>
                <p class="lead">
                    {move || {
                        session
                            .me()
                            .map(|me| {
                                table.with(|table| text.terms(&table.terms, side_of(table, me.id)))
                            })
                    }}
                </p>
                {way_in}
                <Show when=about_me(|table, me| table.challenges(me.id))>
                    <Button
                        look="quiet"
                        label=text.decline
                        busy=club.busy()
                        on_press=move || club.leave(id)
                    />
                </Show>
            </Form>
        </div>
    }
}
