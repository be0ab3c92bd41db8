//! The ways to train.

use icondata_lu as icons;
use leptos::prelude::*;

use super::own_games::OwnGamesCard;
use super::today::Today;
use crate::browser;
use crate::session::Session;
use crate::text::t;
use crate::ui::Icon;

const WAYS: [(&str, icondata_core::Icon); 8] = [
    ("/puzzles", icons::LuPuzzle),
    ("/training", icons::LuTarget),
    ("/repertoire", icons::LuBookOpen),
    ("/endgames", icons::LuCrown),
    ("/puzzles/timed", icons::LuTimer),
    ("/puzzles/streak", icons::LuFlame),
    ("/basics", icons::LuSprout),
    ("/homework", icons::LuNotebookPen),
];

#[component]
pub fn TrainPage() -> impl IntoView {
    let way = |((href, icon), (name, words)): ((&'static str, _), (&'static str, &'static str))| {
        view! {
            <li>
                <a class="card way" href=href>
                    <Icon icon />
                    <strong>{name}</strong>
                    <small>{words}</small>
                </a>
            </li>
        }
    };
    let session = Session::get();
    let is_new = Memo::new(move |_| !session.is_regular());
    let ways = move || {
        let mut all: Vec<_> = WAYS.into_iter().zip(t().train.ways).collect();
        all.sort_by_key(|&((href, _), _)| !(is_new.get() && href == "/basics"));
        all.into_iter().map(way).collect_view()
    };
    browser::set_title(t().general.train);
    view! {
        <div class="page train">
            <h1>{t().general.train}</h1>
            <ul class="ways-to-train">{ways}</ul>
            <div class="columns">
                <Today />
                <OwnGamesCard />
            </div>
        </div>
    }
}
