//! One endgame against the engine.

use app::training::TrainingFault;
use app::training::course::{ENDGAMES, EndgameReply, Goal, HOLD_MOVES, Outlook};
use app::{Error, calls};
use futures::FutureExt;
use icondata_lu as icons;
use leptos::prelude::*;
use leptos_router::hooks::use_params_map;
use model::training::solving::scene_of;
use rules::{Position, Rules, Variant};

use crate::addresses::endgame_address;
use crate::navigation::{Navigator, address, moves_parameter, rewrite_address};
use crate::room::Room;
use crate::text::t;
use crate::train::outbox::Outbox;
use crate::train::practice::{Practice, Prompt};
use crate::ui::{Button, Failed, For, LinkButton, Show};

#[component]
pub fn EndgamePage() -> impl IntoView {
    let params = use_params_map();
    let room = |key: String| match ENDGAMES.iter().position(|task| task.key == key) {
        Some(number) => view! { <EndgameRoom number /> }.into_any(),
        None => view! { <Failed error=TrainingFault::NotFound.into() /> }.into_any(),
    };
    view! { <For each=move || params.read().get("key") key=Clone::clone children=room /> }
}

#[component]
fn EndgameRoom(number: usize) -> impl IntoView {
    let (text, task, room) = (&t().course, ENDGAMES[number], Room::new());
    let start = Position::from_fen(task.fen, Variant::Standard).unwrap_or_default();
    let (side, (title, method)) = (start.turn(), text.endgames[number]);
    let (mut resumed, outbox) = (untrack(|| Navigator::get().line_from(start)), Outbox::new());
    resumed.truncate(resumed.plies().len() / 2 * 2);
    // With no outlook, the engine is thinking.
    let (line, outlook) = (RwSignal::new(resumed), RwSignal::new(Some(Outlook::Going)));
    // A reload goes on from the last position that was still in hand.
    Effect::new(move |earlier_run: Option<()>| {
        let moves = moves_parameter(line.read().uci_moves());
        if outlook.get() == Some(Outlook::Going) && earlier_run.is_some() {
            rewrite_address(&address(&endgame_address(task.key), &[moves]));
        }
    });
    let go_back = move |plies| {
        line.write().truncate(plies);
        outlook.set(Some(Outlook::Going));
    };
    let last_turn = move || line.read_untracked().plies().len().saturating_sub(1) / 2 * 2;
    let on_move = move |uci| {
        if outlook.get_untracked() != Some(Outlook::Going) {
            return Ok(None);
        }
        let before = line.read_untracked().position().clone();
        let played = before.judge(uci)?;
        line.write().push(played);
        outlook.set(None);
        let moves: Vec<_> = line.read_untracked().uci_moves().collect();
        // Only a server that is away is asked again.
        let ask = move || {
            calls::training::play_endgame(task.key.into(), moves.clone()).map(|answer| match answer
            {
                Err(Error::Unreachable) => Err(Error::Unreachable),
                answer => Ok(answer),
            })
        };
        outbox.send(ask, move |answer| match answer {
            Ok(EndgameReply { reply, outlook: found }) => {
                let position = line.read_untracked().position().clone();
                if let Some(reply) = reply.and_then(|reply| position.judge(reply).ok()) {
                    line.write().push(reply);
                    room.voice(&position, reply);
                }
                outlook.set(Some(found));
            }
            Err(error) => {
                go_back(last_turn());
                room.tell(t().errors.describe(&error));
            }
        });
        Ok(Some((before, played)))
    };
    let prompt = Memo::new(move |_| {
        let last = || {
            line.read()
                .moves()
                .nth(last_turn())
                .map(|(before, played)| before.san(played))
                .unwrap_or_default()
        };
        let (headline, sentence, verdict) = match outlook.get() {
            Some(Outlook::Done) => (text.achieved(task.goal), method.into(), Some(true)),
            Some(Outlook::Slipped) => (
                text.slipped(task.goal),
                text.slip(
                    task.goal,
                    &last(),
                    line.read()
                        .forced_ending()
                        .map(|ending| ending.reason)
                        .or(line.read().claimable_draw()),
                ),
                Some(false),
            ),
            _ => (text.goal(task.goal, side), method.into(), None),
        };
        Prompt { headline, sentence, verdict, is_over: verdict.is_some() }
    });
    let next = ENDGAMES
        .get(number + 1)
        .map_or_else(|| "/endgames".into(), |next| endgame_address(next.key));
    let next = StoredValue::new(next);
    let buttons = move || {
        view! {
            <Show when=move || outlook.get() == Some(Outlook::Done)>
                <LinkButton
                    look="primary"
                    icon=icons::LuArrowRight
                    label=text.next
                    href=next.get_value()
                />
            </Show>
            <Show when=move || outlook.get() == Some(Outlook::Slipped)>
                <Button
                    look="primary"
                    icon=icons::LuUndo2
                    label=text.take_back
                    on_press=move || go_back(last_turn())
                />
            </Show>
            <Button
                look="quiet"
                label=text.start_again
                busy=Signal::derive(move || outlook.get().is_none())
                on_press=move || go_back(0)
            />
        }
    };
    let held = move || {
        (task.goal == Goal::Hold).then(|| text.held(line.read().plies().len() / 2, HOLD_MOVES))
    };
    view! {
        <Practice
            room
            title=title.to_owned()
            scene=Memo::new(move |_| scene_of(&line.read(), outlook.get() == Some(Outlook::Going)))
            side=Signal::stored(side)
            prompt
            on_move=Callback::new(on_move)
            buttons
        >
            {outbox.notice()}
            <h2>{title}</h2>
            <p class="muted">{held}</p>
            <p class="links">
                <a href="/endgames">{text.all_endgames}</a>
                <a href=move || address(
                    "/analysis",
                    &[("fen", line.read().position().fen())],
                )>{text.analyse}</a>
            </p>
        </Practice>
    }
}
