use app::calls;
use app::play::GameList;
use icondata_lu as icons;
use leptos::prelude::*;
use leptos_router::hooks::query_signal;

use crate::browser;
use crate::game_cards::GameCards;
use crate::navigation::Navigator;
use crate::setup::Launcher;
use crate::text::t;
use crate::ui::{Button, Empty, Pager, fetch, loaded};

#[component]
pub fn HistoryPage() -> impl IntoView {
    let (text, launcher, navigator) = (&t().history, Launcher::get(), Navigator::get());
    browser::set_title(t().general.history);
    let (number, set_number) = query_signal::<u32>("page");
    let page = Signal::derive(move || number.get().unwrap_or(1).saturating_sub(1));
    let list = fetch(move || calls::play::history(page.get()));
    let show = move |GameList { games, total }| {
        if total == 0 {
            return view! {
                <Empty icon=icons::LuHistory title=text.empty words=text.empty_help>
                    <Button look="primary" label=t().home.play on_press=move || launcher.repeat() />
                </Empty>
            }
            .into_any();
        }
        let pages = total.div_ceil(GameList::PAGE_SIZE);
        if page.get() >= pages {
            navigator.replace(&format!("/history?page={pages}"));
        }
        view! {
            <h2 class="unseen">{text.count(total)}</h2>
            <GameCards games />
            <Pager page pages on_turn=Callback::new(move |page| set_number.set(Some(page + 1))) />
        }
        .into_any()
    };
    view! {
        <div class="page">
            <h1>{t().general.history}</h1>
            {loaded(list, show)}
        </div>
    }
}
