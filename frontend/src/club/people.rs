//! Other people: lists of them, and what can be asked of one.

use app::club::{Friendship, Member};
use app::{Person, calls};
use icondata_lu as icons;
use leptos::prelude::*;
use model::setup::{Choices, Side};

use super::Club;
use super::form::TableDialog;
use crate::addresses::{game_address, person_address};
use crate::socket::Socket;
use crate::text::{name, t};
use crate::ui::{Button, For, IconButton, fetch};

/// The form for a challenge, to whoever was last given to [`Self::open_for`].
#[derive(Clone, Copy)]
pub struct Challenge {
    open: RwSignal<bool>,
    rival: RwSignal<Option<Person>>,
}

impl Challenge {
    pub fn new() -> Self {
        Self { open: RwSignal::new(false), rival: RwSignal::new(None) }
    }

    fn open_for(self, rival: &Person) {
        self.rival.set(Some(rival.clone()));
        self.open.set(true);
    }

    pub fn dialog(self) -> impl IntoView {
        let rival = move || self.rival.get_untracked();
        let title = move || {
            rival().map(|rival| t().club.challenge_named(&name(&rival))).unwrap_or_default()
        };
        let initial = Signal::derive(move || Choices {
            opponent: rival().map(|rival| rival.id),
            side: Side::Random,
            ..Choices::default()
        });
        view! { <TableDialog open=self.open title initial /> }
    }
}

/// The buttons on someone else's profile.
#[component]
pub fn PersonActions(person: Person) -> impl IntoView {
    let (text, club, challenge, id) = (&t().club, Club::get(), Challenge::new(), person.id);
    let news = Socket::get().news;
    let answer = fetch(move || {
        news.inbox.track();
        calls::club::friendship(id)
    });
    let friendship = Memo::new(move |_| answer.get().and_then(Result::ok).flatten());
    let change = move || match friendship.get() {
        None | Some(Friendship::Asking) => club.befriend(id),
        Some(Friendship::Asked | Friendship::Friends) => club.unfriend(id),
    };
    view! {
        <Button
            look="primary"
            icon=icons::LuSwords
            label=text.challenge
            on_press=move || challenge.open_for(&person)
        />
        <Button
            label=move || text.friendship_change(friendship.get())
            busy=club.busy()
            on_press=change
        />
        {challenge.dialog()}
    }
}

#[component]
pub fn Members(#[prop(into)] members: Signal<Vec<Member>>, challenge: Challenge) -> impl IntoView {
    let (text, club) = (&t().club, Club::get());
    let row = move |member: Member| {
        let Member { ref person, online, playing, friendship } = member;
        let (id, status, rival) = (person.id, text.status(&member), person.clone());
        let (busy, befriend, unfriend) =
            (club.busy(), move || club.befriend(id), move || club.unfriend(id));
        let ask = move |icon, label| view! { <IconButton icon label busy on_press=befriend /> };
        let part =
            move |label| view! { <IconButton icon=icons::LuX label busy on_press=unfriend /> };
        let (ask, part) = match friendship {
            None => (Some(ask(icons::LuUserPlus, text.add_friend)), None),
            Some(Friendship::Asking) => {
                (Some(ask(icons::LuCheck, text.accept_friend)), Some(part(text.decline_friend)))
            }
            Some(Friendship::Asked) => (None, Some(part(text.withdraw_request))),
            Some(Friendship::Friends) => (None, None),
        };
        view! {
            <li>
                <i class="lamp" class:on=online></i>
                <p class="grow">
                    <a href=person_address(id)>{name(person)}</a>
                    {(!person.has_account && person.name.is_some())
                        .then(|| {
                            view! {
                                " "
                                <span class="guest-mark">{t().ratings.guest}</span>
                            }
                        })}
                    <small>
                        {status}
                        {playing
                            .map(|game| {
                                view! {
                                    " · "
                                    <a href=game_address(game)>{text.watch}</a>
                                }
                            })}
                    </small>
                </p>
                {ask}
                {part}
                <Button label=text.challenge on_press=move || challenge.open_for(&rival) />
            </li>
        }
    };
    view! {
        <ul class="card entries">
            <For
                each=move || members.get()
                key=|member| (
                    member.person.id,
                    name(&member.person),
                    member.playing,
                    member.online,
                    member.friendship,
                )
                children=row
            />
        </ul>
    }
}
