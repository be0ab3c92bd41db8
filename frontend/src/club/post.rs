use app::club::OpenTable;
use app::{GameId, Person, PersonId};
use icondata_lu as icons;
use leptos::prelude::*;
use leptos_router::hooks::use_location;
use model::table::side_of;

use super::Club;
use crate::addresses::{LESSON_PAGE, WALL_PAGE};
use crate::session::Session;
use crate::text::{name, t};
use crate::ui::{Button, For, IconButton, LinkButton, Show};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Key {
    Challenge(GameId, u32),
    Friend(PersonId),
}

#[derive(Clone, PartialEq)]
enum Letter {
    Challenge(OpenTable, PersonId),
    Friend(Person),
}

impl Letter {
    const fn key(&self) -> Key {
        match self {
            Self::Challenge(table, _) => Key::Challenge(table.id, table.revision),
            Self::Friend(person) => Key::Friend(person.id),
        }
    }
}

/// Challenges and friend requests, one at a time, over any page. One that is put off stays in the lobby.
#[component]
pub fn Post() -> impl IntoView {
    let (text, club, session) = (&t().club, Club::get(), Session::get());
    let put_off = RwSignal::new(Vec::new());
    let (here, is_ignored) = (use_location(), RwSignal::new(false));
    let has_lesson = Memo::new(move |_| {
        session.with(|it| it.has_lesson && !it.standing.is_organiser) == Some(true)
    });
    Effect::watch(move || has_lesson.track(), move |(), _, _| is_ignored.set(false), false);
    let letters = move || {
        let (inbox, me) = (club.inbox.get(), session.me().map(|me| me.id));
        let challenges = inbox.tables.into_iter().filter_map(|table| {
            me.filter(|&me| table.challenges(me)).map(|me| Letter::Challenge(table, me))
        });
        let mut all = challenges.chain(inbox.friend_requests.into_iter().map(Letter::Friend));
        all.find(|letter| !put_off.read().contains(&letter.key()))
            .filter(|_| *here.pathname.read() != WALL_PAGE)
    };
    let card = move |letter: Letter| {
        let key = letter.key();
        let (headline, details) = match &letter {
            Letter::Challenge(table, me) => (
                text.challenges_you(&name(&table.host)),
                Some(text.terms(&table.terms, side_of(table, *me))),
            ),
            Letter::Friend(person) => (text.asks_friendship(&name(person)), None),
        };
        let accept = move || match &letter {
            Letter::Challenge(table, _) => club.join(table),
            Letter::Friend(person) => club.befriend(person.id),
        };
        let decline = move || match key {
            Key::Challenge(table, _) => club.leave(table),
            Key::Friend(person) => club.unfriend(person),
        };
        view! {
            <div class="letter">
                <p>
                    <strong>{headline}</strong>
                    <small>{details}</small>
                </p>
                <div class="row">
                    <Button look="primary" label=text.accept busy=club.busy() on_press=accept />
                    <Button label=text.decline busy=club.busy() on_press=decline />
                    <IconButton
                        icon=icons::LuX
                        label=text.later
                        on_press=move || put_off.write().push(key)
                    />
                </div>
            </div>
        }
    };
    view! {
        <aside class="post" aria-label=text.post aria-live="polite">
            <For each=letters key=Letter::key children=card />
            <Show when=move || {
                has_lesson.get() && !is_ignored.get()
                    && ![LESSON_PAGE, WALL_PAGE].contains(&here.pathname.read().as_str())
            }>
                <div class="letter">
                    <p>
                        <strong>{text.lesson_on}</strong>
                    </p>
                    <div class="row">
                        <LinkButton look="primary" href=LESSON_PAGE label=text.follow />
                        <IconButton
                            icon=icons::LuX
                            label=text.later
                            on_press=move || is_ignored.set(true)
                        />
                    </div>
                </div>
            </Show>
        </aside>
    }
}
