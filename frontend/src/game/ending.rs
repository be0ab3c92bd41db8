use std::time::Duration;

use icondata_lu as icons;
use leptos::prelude::*;
use model::setup::Choices;
use rules::Color;

use super::table::Table;
use crate::board::piece_class;
use crate::browser;
use crate::session::Session;
use crate::setup::Launcher;
use crate::sound::Sound;
use crate::text::t;
use crate::ui::{Button, Dialog};

/// Time to see the last move before the dialog covers it.
const DELAY: Duration = Duration::from_millis(500);

/// Names the ending, when it happens before the viewer's eyes.
#[component]
pub fn EndDialog(table: Table) -> impl IntoView {
    let (text, session, launcher) = (&t().game, Session::get(), Launcher::get());
    let (open, ending) = (RwSignal::new(false), table.memo(|game| game.state.status.ending));
    Effect::new(move |before: Option<()>| {
        if ending.get().is_some() && before.is_some() {
            table.room.hush();
            table.room.speaker.play(Sound::End);
            session.refresh();
            browser::after(DELAY, move || open.set(true));
        }
    });
    let body = move || {
        let (game, ending) = (table.live.read_untracked(), ending.get_untracked()?);
        let kings = ending.result.winner().map_or(Color::ALL.to_vec(), |winner| vec![winner]);
        let kings =
            kings.into_iter().map(|color| view! { <i class=piece_class(color.king())></i> });
        let opponent = game.own_color().and_then(|own| game.info.boards[0].player(!own).level());
        let is_host = game.info.is_run_by(game.viewer);
        let again = Choices::like(&game.info, &launcher.last.read_untracked());
        let at_level = {
            let again = again.clone();
            move |level| {
                let choices = Choices { level, ..again.clone() };
                view! { <Button label=text.try_level(level) on_press=move || launcher.start(choices.clone()) /> }
            }
        };
        let suggestion = move || {
            session
                .suggested_level()
                .filter(|&level| opponent.is_some_and(|played| played != level))
        };
        Some(view! {
            <div class="verdict">
                <div class="kings">{kings.collect_view()}</div>
                <p class="headline">{text.verdict(ending.result, game.own_color())}</p>
                <p class="muted">{text.ending_explained(ending)}</p>
            </div>
            <div class="dialog-foot">
                <Button
                    attr:data-autofocus=""
                    label=text.see_board
                    on_press=move || open.set(false)
                />
                {move || suggestion().map(&at_level)}
                {is_host
                    .then(|| {
                        view! {
                            <Button
                                look="primary"
                                icon=icons::LuRotateCw
                                label=text.play_again
                                on_press=move || launcher.start(again.clone())
                            />
                        }
                    })}
            </div>
        })
    };
    view! {
        <Dialog
            open
            look="ending"
            title=move || {
                ending.get().map(|ending| text.ending_name(ending.reason)).unwrap_or_default()
            }
        >
            {body()}
        </Dialog>
    }
}
