//! What an organiser needs while the club meets.

use app::calls;
use app::organiser::ChatReport;
use icondata_lu as icons;
use leptos::prelude::*;

use super::Desk;
use super::games::Games;
use super::reports::Reports;
use super::seating::Seating;
use crate::session::Session;
use crate::text::t;
use crate::ui::{Button, LinkButton, Show, Submitter};

#[component]
pub fn Tonight(reports: Memo<Option<Vec<ChatReport>>>) -> impl IntoView {
    let (text, desk, session, submitter) =
        (&t().organiser, Desk::get(), Session::get(), Submitter::for_buttons());
    let network = desk.watch(calls::organiser::network);
    view! {
        <Show when=move || network.get().is_some_and(|network| !network.is_open)>
            <div class="note row">
                <p class="grow">{text.network_closed}</p>
                <Button
                    look="primary"
                    icon=icons::LuWifi
                    label=text.let_in
                    busy=submitter.busy
                    on_press=move || desk.act(submitter, calls::organiser::open_network(true), drop)
                />
            </div>
        </Show>
        <Reports reports />
        <div class="columns">
            <Seating />
            <Games />
        </div>
        <div class="note row">
            <p class="grow">{text.lesson_help}</p>
            <Show when=move || session.with(|overview| overview.has_lesson) == Some(true)>
                <Button
                    label=t().wall.stop
                    busy=submitter.busy
                    on_press=move || submitter.submit(calls::organiser::show(None), drop)
                />
            </Show>
            <LinkButton href="/analysis" label=t().general.analysis />
        </div>
        <Show when=move || session.me().is_some_and(|me| !me.has_account)>
            <div class="note row">
                <p class="grow">{text.guest_organiser}</p>
                <LinkButton href="/sign-up?next=/organiser" label=t().account.sign_up />
            </div>
        </Show>
    }
}
