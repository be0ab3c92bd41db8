//! Cards to print and cut out.

use std::sync::LazyLock;

use app::organiser::{CARD_PAGE, Card, PAGE};
use app::{PersonId, calls};
use icondata_lu as icons;
use leptos::ev;
use leptos::prelude::*;

use super::Desk;
use crate::browser;
use crate::navigation::Navigator;
use crate::session::Session;
use crate::share_link::QrCode;
use crate::text::{name, t};
use crate::ui::{Button, Confirm, Submitter};

/// Cards cannot be fetched again, so they outlast the page.
pub fn kept() -> RwSignal<Vec<Card>> {
    static CARDS: LazyLock<ArcRwSignal<Vec<Card>>> = LazyLock::new(ArcRwSignal::default);
    CARDS.clone().into()
}

pub fn origin() -> String {
    location().origin().unwrap_or_default()
}

/// What a button does to make new cards for some people and show them.
pub fn issue(
    submitter: Submitter,
    people: impl Fn() -> Vec<PersonId> + Send + Sync + 'static,
) -> impl Fn() + Send + Sync {
    let (desk, navigator) = (Desk::get(), Navigator::get());
    move || {
        desk.act(submitter, calls::organiser::issue_cards(people(), origin()), move |cards| {
            if desk.cards.try_update(|shown| add(shown, cards)).is_some() {
                navigator.go(&format!("{PAGE}?tab=class"));
            }
        });
    }
}

/// Those that have not been printed yet stay, unless they have just been replaced.
pub fn add(shown: &mut Vec<Card>, cards: Vec<Card>) {
    shown.retain(|old| cards.iter().all(|new| new.person.id != old.person.id));
    shown.extend(cards);
}

#[component]
pub fn Cards() -> impl IntoView {
    let (text, desk, session) = (&t().organiser, Desk::get(), Session::get());
    let (is_printed, is_asked) = (StoredValue::new(false), RwSignal::new(false));
    browser::listen(ev::afterprint, move |_| is_printed.set_value(true));
    browser::listen(ev::beforeunload, move |leaving| {
        if !is_printed.get_value() {
            leaving.prevent_default();
        }
    });
    let discard = move || desk.cards.set(Vec::new());
    let card = move |Card { person, code, share }| {
        let address = share.as_ref().and_then(|share| {
            Some(share.link.split_once('#')?.0.trim_start_matches("http://").to_owned())
        });
        view! {
            <li>
                {share.map(|share| view! { <QrCode size=share.qr_size path=share.qr_path /> })}
                <div>
                    <small>
                        {session
                            .club()
                            .name
                            .map_or_else(|| t().general.app_name.into(), |name| name.to_string())}
                    </small>
                    <strong>{name(&person)}</strong>
                    <small>{text.card_help(address.as_deref().unwrap_or(CARD_PAGE))}</small>
                    <code>{code}</code>
                </div>
            </li>
        }
    };
    view! {
        <div class="note row screen-only">
            <p class="grow">
                {text.print_now} " "
                {move || {
                    desk.cards.read().iter().any(|card| card.share.is_none()).then_some(text.no_qr)
                }}
            </p>
            <Button
                look="primary"
                icon=icons::LuPrinter
                label=t().paper.print
                on_press=|| _ = window().print()
            />
            <Button
                label=text.cards_done
                on_press=move || if is_printed.get_value() { discard() } else { is_asked.set(true) }
            />
            <Confirm
                open=is_asked
                warning=text.unprinted
                action=text.discard_cards
                on_confirm=discard
            />
        </div>
        <ul class="pupil-cards">{move || desk.cards.get().into_iter().map(card).collect_view()}</ul>
    }
}
