//! The one place that says what is going on, and asks when the game needs an answer.

use std::time::Duration;

use app::play::{Command, Control};
use leptos::prelude::*;
use model::live::{LiveGame, Remark, Situation};
use model::replay::Step;
use rules::Rules;
use rules::clock::Millis;
use rules::game::{Action, Seat};

use super::company::Company;
use super::controller::Controller;
use super::ending::{ReviewLink, tournament_link, verdict};
use crate::browser;
use crate::socket::Socket;
use crate::sound::Sound;
use crate::text::t;
use crate::ui::Button;

const COUNTDOWN_REDRAW: Duration = Duration::from_millis(250);

fn headline(controller: Controller, situation: &Situation) -> String {
    let (text, game) = (&t().game, controller.live.read());
    match *situation {
        Situation::Over(ending) if game.is_match() && ending.loser().is_some() => {
            text.ending_and_verdict(ending.reason, &verdict(controller, ending))
        }
        Situation::Over(ending) => text.ending_in_full(ending),
        Situation::Undelivered => text.undelivered.into(),
        Situation::Held(ref played, reason, _) => text.would_draw(played, reason),
        Situation::Offline => text.reconnecting.into(),
        Situation::Trouble(ref error) => t().errors.describe(error),
        Situation::Warned(ref reply, _) => text.blunder_warning(reply),
        Situation::Deserted { gone, .. } => text.has_left(&controller.name(gone)),
        Situation::DrawOffered { by, .. } => text.offers_draw(&controller.name(by)),
        Situation::TakebackAsked(seat) => text.asks_takeback(&controller.name(seat.opposite())),
        Situation::LookingBack => text.looking_back.into(),
        Situation::Claimable(reason) => text.claimable(reason, game.line().position().is_check()),
        Situation::Starting(_) if game.is_match() => text.get_ready.into(),
        Situation::Starting(_) => text.about_to_resume.into(),
        Situation::Paused if game.state.held => text.held.into(),
        Situation::Paused => text.paused.into(),
        Situation::Touched(duty) => text.obligation(duty),
        Situation::Awaiting(role, to) => text.awaiting(role, to),
        Situation::Stuck => text.stuck.into(),
        Situation::ToMove(color) => {
            let in_check = game.line().position().is_check();
            match game.own_color() {
                Some(own) if own == color => text.your_move(in_check),
                Some(_) if game.info.is_between_people() => {
                    text.waiting_for(&controller.name(game.seat(color)))
                }
                Some(_) => text.thinking.into(),
                None => text.to_move(color, in_check),
            }
        }
    }
}

fn remark(controller: Controller) -> Option<String> {
    let (text, game) = (&t().game, controller.live.read());
    if let Some((fixture, own)) = game.info.fixture.as_ref().zip(game.own_color())
        && game.played() <= usize::from(own.is_black())
        && game.state.status.ending.is_none()
    {
        return Some(text.first_move_due(fixture.wait_seconds, own));
    }
    Some(match game.remark()? {
        Remark::Watching => text.watching.into(),
        Remark::DrawPending => text.draw_pending.into(),
        Remark::TakebackPending => text.takeback_pending.into(),
        Remark::DrawDeclined => text.draw_declined.into(),
        Remark::TakebackDeclined => text.takeback_declined.into(),
        Remark::Penalised(offender) => text.penalised(offender, game.info.time_control),
        Remark::ClocksWait => text.clocks_wait.into(),
        Remark::StrictRules => text.strict_rules.into(),
    })
}

/// An opponent who has left, and the whole seconds until the game can be claimed.
fn deserter(controller: Controller, company: Company) -> Memo<Option<(Seat, u32)>> {
    let own = controller
        .memo(|game| game.own_seat().filter(|_| game.game().has_begun() && !game.is_over()));
    let at = move |now| company.attendance.read().deserter(own.get()?, now);
    let now =
        browser::ticking(COUNTDOWN_REDRAW, Signal::derive(move || at(browser::now()).is_some()));
    Memo::new(move |_| at(now()).map(|(gone, Millis(wait))| (gone, wait.div_ceil(1000))))
}

#[component]
fn Countdown(wait: Millis) -> impl IntoView {
    let (began, now) = (browser::now(), browser::ticking(COUNTDOWN_REDRAW, Signal::stored(true)));
    view! {
        <p class="countdown" role="timer">
            {move || (wait - now().since(began)).0.div_ceil(1000)}
        </p>
    }
}

#[component]
pub fn Prompt(controller: Controller, company: Company) -> impl IntoView {
    let (text, online, deserter) = (&t().game, Socket::get().online, deserter(controller, company));
    let now = Memo::new(move |_| {
        let gone = deserter.get().and_then(|(gone, wait)| (wait == 0).then_some(gone));
        controller.live.read().situation(online.get(), controller.cursor.get().is_some(), gone)
    });
    let countdown = move || {
        let (gone, wait) = deserter.get().filter(|&(_, wait)| wait > 0 && online.get())?;
        Some(text.claim_soon(&controller.name(gone), wait))
    };
    let headline = Memo::new(move |_| headline(controller, &now.get()));
    let remark = Memo::new(move |_| remark(controller));
    let is_routine = move || matches!(now.get(), Situation::ToMove(_) | Situation::LookingBack);
    let is_pressing = Memo::new(move |_| {
        matches!(
            now.get(),
            Situation::Starting(_)
                | Situation::Deserted { .. }
                | Situation::DrawOffered { .. }
                | Situation::TakebackAsked(_)
        )
    });
    Effect::new(move |_| is_pressing.get().then(|| controller.room.speaker.play(Sound::Notice)));
    let announcer = controller.room.announcer;
    Effect::watch(
        move || headline.get(),
        move |words, _, _| (!untrack(is_routine)).then(|| announcer.say(words)),
        false,
    );
    Effect::watch(
        move || remark.get(),
        move |words, _, _| words.as_ref().map(|words| announcer.say(words)),
        false,
    );
    let busy = controller.submitter.busy;
    let act = move |label, look, seat, action| {
        let on_press = move || controller.press_for(seat, action);
        view! { <Button label look busy on_press /> }
    };
    let claim = controller.memo(LiveGame::claim);
    let claim_button = move || {
        let with = claim
            .get()?
            .with
            .map(|legal| controller.live.read_untracked().line().position().san(legal));
        let label = with.map_or(text.claim_draw.into(), |played| text.claim_draw_with(&played));
        let make = move || _ = controller.submit(|game| game.make_claim(browser::now()));
        Some(view! { <Button label look="primary" on_press=make /> })
    };
    let is_undelivered = controller.memo(LiveGame::is_move_undelivered);
    let link_note = move || {
        let is_timed = controller.info.read().time_control.is_some();
        match is_undelivered.get() {
            true => Some(text.still_sending(is_timed)),
            false => (is_timed && !online.get() && !controller.is_over.get())
                .then(|| text.clocks_unconfirmed.into()),
        }
    };
    let awaits_entrant = |game: &LiveGame| game.info.fixture.is_some() && !game.game().has_begun();
    let review_link = move || view! { <ReviewLink controller look="primary" /> }.into_any();
    let answers = move || {
        match now.get() {
            Situation::Warned(_, seat) | Situation::Held(.., seat) => view! {
                {act(text.try_again, "primary", seat, Action::TakeBack)}
                <Button
                    label=text.play_on
                    busy
                    on_press=move || controller.press(Command::Control(Control::Resume))
                />
            }
            .into_any(),
            Situation::Starting(wait) => view! { <Countdown wait /> }.into_any(),
            Situation::Over(_) => tournament_link(controller).unwrap_or_else(review_link),
            // The tournament says how long to wait for someone who has not come.
            Situation::Deserted { .. } if controller.live.with(awaits_entrant) => ().into_any(),
            Situation::Deserted { seat, .. } => {
                act(text.claim_game, "primary", seat, Action::ClaimVictory).into_any()
            }
            Situation::TakebackAsked(seat) => [
                act(text.accept, "primary", seat, Action::OfferTakeback),
                act(text.decline, "", seat, Action::DeclineTakeback),
            ]
            .into_any(),
            Situation::DrawOffered { seat, .. } => [
                act(text.accept, "primary", seat, Action::OfferDraw),
                act(text.decline, "", seat, Action::DeclineDraw),
            ]
            .into_any(),
            Situation::Claimable(_) | Situation::ToMove(_) | Situation::Paused => {
                claim_button.into_any()
            }
            Situation::LookingBack => {
                let on_press = move || controller.step(Step::Last);
                view! { <Button label=text.back_to_game on_press /> }.into_any()
            }
            _ => ().into_any(),
        }
    };
    let is_alarming = move || {
        matches!(
            now.get(),
            Situation::Undelivered
                | Situation::Offline
                | Situation::Trouble(_)
                | Situation::Warned(..)
                | Situation::Held(..)
        )
    };
    view! {
        <div class="prompt" class:alarming=is_alarming class:pressing=is_pressing>
            <div>
                <p class="headline">{headline}</p>
                <p class="notice">
                    {move || match (controller.room.notice.get(), remark.get()) {
                        (Some(notice), Some(remark)) if controller.live.read().is_strict() => {
                            Some(format!("{notice} {remark}"))
                        }
                        (notice, remark) => link_note().or(notice).or_else(countdown).or(remark),
                    }}
                </p>
            </div>
            {answers}
        </div>
    }
}
