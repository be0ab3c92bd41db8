//! The director's next step, and what is amiss before it.

use app::Error;
use app::tournament::{Action, Format, Stage, TournamentFault, Warning};
use icondata_lu as icons;
use leptos::prelude::*;
use model::tournament::open_boards;

use super::Hall;
use super::form::SettingsForm;
use super::page::Tab;
use crate::navigation::Navigator;
use crate::text::t;
use crate::ui::{Button, Confirm, Dialog, IconButton, Show, Submitter};

#[derive(Clone, Copy, PartialEq)]
struct Situation {
    stage: Stage,
    round: u8,
    is_arena: bool,
    is_last: bool,
    open_boards: usize,
    /// The earliest round that has one.
    open_round: Option<u8>,
}

#[component]
pub fn Directing() -> impl IntoView {
    let (text, hall, navigator, submitter) =
        (&t().directing, Hall::get(), Navigator::get(), Submitter::for_steps());
    let situation = hall.memo(|view| Situation {
        stage: view.stage,
        round: view.round,
        is_arena: view.settings.format == Format::Arena,
        is_last: usize::from(view.round) >= view.rounds(),
        open_boards: open_boards(view),
        open_round: view
            .boards
            .iter()
            .find(|board| board.result.is_none())
            .map(|board| board.round),
    });
    let [is_editing, is_ending, is_deleting] = [(); 3].map(|()| RwSignal::new(false));
    let step = move |label: String, look, action: Action, tab: Tab| {
        let press = move || {
            let turn = move || navigator.replace(&hall.address(tab, None));
            // A start may take the director to their own game, and they must not be brought back.
            if matches!(action, Action::Start { .. }) {
                turn();
                hall.act(submitter, action.clone(), || ())
            } else {
                hall.act(submitter, action.clone(), turn)
            }
        };
        view! { <Button look label busy=submitter.busy on_press=press /> }.into_any()
    };
    let pair = move |label, look, round, anyhow| {
        step(label, look, Action::Pair { round, anyhow }, Tab::Pairings)
    };
    let end_early = move || {
        view! { <Button look="quiet" label=text.end on_press=move || is_ending.set(true) /> }
            .into_any()
    };
    let is_stuck = Memo::new(move |_| {
        submitter.refusal() == Some(Error::from(TournamentFault::NoLegalPairing))
            && situation.read().stage != Stage::Draft
    });
    let steps = move || {
        let Situation { stage, round, is_arena, is_last, open_boards, .. } = situation.get();
        let start = |label| {
            step(
                label,
                "primary",
                Action::Start { round },
                if is_arena { Tab::Standings } else { Tab::Pairings },
            )
        };
        let next = round + 1;
        match stage {
            _ if is_stuck.get() => {
                vec![
                    pair(text.pair_anyhow.into(), "primary", next, true),
                    pair(text.pair_again.into(), "", next, false),
                    end_early(),
                ]
            }
            Stage::Open if is_arena => vec![start(text.start_arena.into())],
            Stage::Open => vec![pair(text.pair(1), "primary", 1, false)],
            Stage::Draft => vec![
                start(text.start(round)),
                hall.button(submitter, text.publish, "", Action::Publish { round }),
                pair(text.pair_again.into(), "quiet", round, false),
                hall.button(submitter, text.discard, "quiet", Action::Discard { round }),
            ],
            Stage::Published => vec![
                start(text.start(round)),
                hall.button(submitter, text.discard, "quiet", Action::Discard { round }),
            ],
            Stage::Playing if is_arena => vec![end_early()],
            Stage::Playing if open_boards > 0 => Vec::new(),
            Stage::Playing if is_last => {
                vec![step(text.end.into(), "primary", Action::End, Tab::Standings)]
            }
            Stage::Playing => vec![pair(text.pair(next), "primary", next, false), end_early()],
            Stage::Ended => Vec::new(),
        }
    };
    let countdown = hall.countdown();
    let status = move || match situation.get() {
        Situation { stage: Stage::Playing, is_arena: true, .. } => text.arena_runs.into(),
        Situation { stage: Stage::Published, .. } if let Some(left) = countdown() => {
            t().tournaments.starts_in(&left)
        }
        Situation { stage: Stage::Playing, round, open_round: Some(earlier), .. }
            if earlier < round =>
        {
            t().errors.describe(&TournamentFault::Unfinished(earlier).into())
        }
        Situation { stage, round, open_boards, .. } => text.status(stage, round, open_boards),
    };
    let warnings = hall.memo(|view| view.warnings.clone());
    let warning = move |warning: Warning| {
        let who = match warning {
            Warning::Pair(id, _) => hall
                .view
                .read()
                .boards
                .iter()
                .find(|board| board.id == id)
                .map(|board| hall.versus(board))
                .unwrap_or_default(),
            Warning::SameColorAgain(id)
            | Warning::SecondBye(id)
            | Warning::Absent(id)
            | Warning::LeftOut(id) => hall.name(id),
            Warning::Outdated => String::new(),
        };
        view! { <li>{text.warning(warning, &who)}</li> }
    };
    let settings = move || {
        let (view, submitter) = (hall.view.get_untracked(), Submitter::for_form());
        let save = move |settings| {
            hall.act(submitter, Action::Change(settings), move || _ = is_editing.try_set(false))
        };
        view! {
            <SettingsForm
                initial=view.settings
                has_begun=view.stage != Stage::Open
                label=t().general.save
                submitter
                on_submit=Callback::new(save)
            />
            <div>
                <Button
                    look="quiet"
                    icon=icons::LuTrash2
                    label=text.delete
                    on_press=move || is_deleting.set(true)
                />
            </div>
        }
    };
    view! {
        <section class="card directing screen-only" aria-label=text.title>
            <div class="row">
                <p class="grow">{status}</p>
                {steps}
                <IconButton
                    icon=icons::LuSlidersHorizontal
                    label=text.settings
                    on_press=move || is_editing.set(true)
                />
            </div>
            {submitter.problem()}
            <Show when=move || is_stuck.get()>
                <p class="muted">{text.stuck_help}</p>
            </Show>
            <ul class="problem" role="status">
                {move || warnings.get().into_iter().map(warning).collect_view()}
            </ul>
        </section>
        <Dialog open=is_editing title=text.settings look="wide">
            {untrack(settings)}
        </Dialog>
        <Confirm
            open=is_ending
            warning=text.end_warning
            action=text.end
            on_confirm=move || {
                hall.act(
                    submitter,
                    Action::End,
                    move || navigator.replace(&hall.address(Tab::Standings, None)),
                )
            }
        />
        <Confirm
            open=is_deleting
            warning=text.delete_warning
            action=text.delete
            on_confirm=move || {
                hall.act(submitter, Action::Delete, move || navigator.replace("/tournaments"))
            }
        />
    }
}
