use leptos::prelude::*;
use rules::notation::{MoveTextError, read_move};
use rules::{Illegal, Position, Rules, UciMove};

use crate::text::t;

/// The move that a text means. One that is clear but illegal is returned too, so that it gets
/// the same explanation, and the same penalty, as on the board.
pub fn read_typed(position: &Position, text: &str) -> Result<UciMove, String> {
    let error = match read_move(position, text) {
        Ok(legal) => return Ok(position.uci(legal)),
        Err(error) => error,
    };
    if let MoveTextError::Illegal { role, from_file, from_rank, to: Some(to) } = error {
        let meant = position.our(role).into_iter().filter(|from| {
            from_file.is_none_or(|file| from.file() == file)
                && from_rank.is_none_or(|rank| from.rank() == rank)
        });
        let attempts: Vec<_> =
            meant.map(|from| UciMove::Normal { from, to, promotion: None }).collect();
        let is_close = |attempt: &&UciMove| {
            !matches!(position.judge(**attempt), Ok(_) | Err(Illegal::Geometry(_)))
        };
        let only =
            attempts.first().filter(|&&only| attempts.len() == 1 && position.judge(only).is_err());
        if let Some(&attempt) = attempts.iter().find(is_close).or(only) {
            return Ok(attempt);
        }
    }
    Err(t().errors.move_text(error))
}

/// `on_submit` says whether the text was taken; if not, it stays to be corrected.
#[component]
pub fn TypedMove(on_submit: Callback<String, bool>) -> impl IntoView {
    let typed = RwSignal::new(String::new());
    let submit = move |submit: web_sys::SubmitEvent| {
        submit.prevent_default();
        let text = typed.get_untracked();
        if !text.trim().is_empty() && on_submit.run(text) {
            typed.set(String::new());
        }
    };
    view! {
        <form class="typed" on:submit=submit>
            <input
                bind:value=typed
                aria-label=t().board.type_a_move
                placeholder=t().board.type_a_move_example
                maxlength="24"
                autocomplete="off"
                autocapitalize="off"
                spellcheck="false"
                enterkeyhint="send"
                on:keydown:target=|key| {
                    if key.key() == "Escape" {
                        key.target().blur().ok();
                    }
                }
            />
        </form>
    }
}
