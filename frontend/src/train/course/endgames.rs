//! The list of endgames.

use app::calls;
use app::training::course::{ENDGAMES, Endgame};
use leptos::prelude::*;
use rules::Color;

use crate::addresses::endgame_address;
use crate::board::Diagram;
use crate::browser;
use crate::text::t;
use crate::ui::fetch;

#[component]
pub fn EndgamesPage() -> impl IntoView {
    let (text, done) = (&t().course, fetch(calls::training::course));
    let is_done =
        move |task: &Endgame| done.read().iter().flatten().flatten().any(|key| key == task.key);
    let card = move |(task, (title, _)): (Endgame, (&'static str, _))| {
        view! {
            <li>
                <a
                    class="card task"
                    class:done=move || is_done(&task)
                    href=endgame_address(task.key)
                >
                    <Diagram fen=task.fen orientation=Color::from_white(task.fen.contains(" w ")) />
                    <strong>{title}</strong>
                    <small>
                        {move || {
                            if is_done(&task) {
                                text.done.into()
                            } else {
                                text.goal_name(task.goal)
                            }
                        }}
                    </small>
                </a>
            </li>
        }
    };
    let all: Vec<_> = ENDGAMES.into_iter().zip(text.endgames).collect();
    let groups = all.chunk_by(|a, b| a.0.group == b.0.group).map(|tasks| {
        view! {
            <section class="listing">
                <h2>{text.group(tasks[0].0.group)}</h2>
                <ul class="tasks-to-do">{tasks.iter().copied().map(card).collect_view()}</ul>
            </section>
        }
    });
    browser::set_title(text.endgames_title);
    view! {
        <div class="page train">
            <div class="row">
                <h1 class="grow">{text.endgames_title}</h1>
                <p class="muted">
                    {move || {
                        text.done_of(
                            ENDGAMES.iter().filter(|task| is_done(task)).count(),
                            ENDGAMES.len(),
                        )
                    }}
                </p>
            </div>
            {groups.collect_view()}
        </div>
    }
}
