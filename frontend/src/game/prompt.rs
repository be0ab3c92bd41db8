//! The one place that says what is going on, and asks when the game needs an answer.

use app::Error;
use app::play::Control;
use leptos::prelude::*;
use model::live::LiveGame;
use model::replay::Step;
use rules::game::{Action, Seat};
use rules::touch::Obligation;
use rules::{Color, Ending, Reason, Rules};

use super::table::Table;
use crate::socket::Socket;
use crate::text::t;
use crate::ui::Button;

/// In order of urgency.
#[derive(Debug, Clone, PartialEq)]
enum Situation {
    Over(Ending),
    Offline,
    Trouble(Error),
    /// With the punishing reply, and the seat that may try again.
    Warned(String, Seat),
    LookingBack,
    /// With the seat that may answer.
    DrawOffered(Seat),
    Claimable(Reason, Seat),
    Paused,
    Touched(Obligation),
    ToMove(Color),
}

fn situation(game: &LiveGame, online: bool, looking_back: bool) -> Situation {
    let (status, position, seat) = (&game.state.status, game.line().position(), game.own_seat());
    let warning = game.state.warning.and_then(|reply| position.judge(reply).ok());
    let answerer = status.draw_offer.map(Seat::opposite).filter(|seat| game.holds(seat.color));
    None.or(status.ending.map(Situation::Over))
        .or((!online).then_some(Situation::Offline))
        .or(game.state.trouble.clone().map(Situation::Trouble))
        .or(warning.zip(seat).map(|(reply, seat)| Situation::Warned(position.san(reply), seat)))
        .or(looking_back.then_some(Situation::LookingBack))
        .or(answerer.map(Situation::DrawOffered))
        .or(game
            .line()
            .claimable_draw()
            .zip(seat)
            .map(|(reason, seat)| Situation::Claimable(reason, seat)))
        .or(status.paused.then_some(Situation::Paused))
        .or(game.board().obligation().map(Situation::Touched))
        .unwrap_or(Situation::ToMove(position.turn()))
}

fn headline(game: &LiveGame, situation: &Situation) -> String {
    let text = &t().game;
    match *situation {
        Situation::Over(ending) => text.ending_in_full(ending),
        Situation::Offline => text.reconnecting.into(),
        Situation::Trouble(ref error) => t().errors.describe(error),
        Situation::Warned(ref reply, _) => text.blunder_warning(reply),
        Situation::LookingBack => text.looking_back.into(),
        Situation::DrawOffered(seat) => text.offers_draw(!seat.color),
        Situation::Claimable(reason, _) => text.claimable(reason),
        Situation::Paused => text.paused.into(),
        Situation::Touched(duty) => text.obligation(duty),
        Situation::ToMove(color) => {
            let in_check = game.line().position().is_check();
            match game.own_color() {
                Some(own) if own == color => text.your_move(in_check),
                Some(_) => text.thinking.into(),
                None => text.to_move(color, in_check),
            }
        }
    }
}

/// What else is worth knowing, when nothing has just gone wrong.
fn remark(game: &LiveGame) -> Option<String> {
    let (text, status) = (&t().game, &game.state.status);
    let offender = Color::ALL.into_iter().find(|&color| status.boards[0].illegal_moves[color] > 0);
    let offender = offender.map(|first| {
        let turn = game.board().turn();
        if status.boards[0].illegal_moves[turn] > 0 { turn } else { first }
    });
    match game.info.time_control {
        _ if game.is_over() => None,
        _ if game.state.draw_declined => Some(text.draw_declined.into()),
        _ if game.own_seat().is_none() && !game.info.is_run_by(game.viewer) => {
            Some(text.watching.into())
        }
        control if offender.is_some() => offender.map(|color| text.penalised(color, control)),
        Some(_) if !game.board().both_have_moved() => Some(text.clocks_wait.into()),
        _ => game.is_tournament().then(|| text.tournament_rules.into()),
    }
}

#[component]
pub fn Prompt(table: Table) -> impl IntoView {
    let (text, online) = (&t().game, Socket::get().online);
    let now = Memo::new(move |_| {
        situation(&table.live.read(), online.get(), table.cursor.get().is_some())
    });
    let headline = Memo::new(move |_| headline(&table.live.read(), &now.get()));
    let remark = table.memo(remark);
    let is_routine = move || matches!(now.get(), Situation::ToMove(_) | Situation::LookingBack);
    let announcer = table.room.announcer;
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
    let act = move |label, look, seat, action| view! { <Button label look on_press=move || table.act(seat, action) /> };
    let answers = move || match now.get() {
        Situation::Warned(_, seat) => view! {
            {act(text.try_again, "primary", seat, Action::TakeBack)}
            <Button label=text.play_on on_press=move || table.control(Control::Resume) />
        }
        .into_any(),
        Situation::DrawOffered(seat) => [
            act(text.accept, "primary", seat, Action::OfferDraw),
            act(text.decline, "", seat, Action::DeclineDraw),
        ]
        .into_any(),
        Situation::Claimable(_, seat) => {
            act(text.claim_draw, "primary", seat, Action::ClaimDraw).into_any()
        }
        Situation::LookingBack => {
            view! { <Button label=text.back_to_game on_press=move || table.step(Step::Last) /> }
                .into_any()
        }
        _ => ().into_any(),
    };
    let is_alarming = move || {
        matches!(now.get(), Situation::Offline | Situation::Trouble(_) | Situation::Warned(..))
    };
    view! {
        <div class="prompt" class:alarming=is_alarming>
            <div>
                <p class="headline">{headline}</p>
                <p class="notice">
                    {move || match (table.room.notice.get(), remark.get()) {
                        (Some(notice), Some(remark)) if table.live.read().is_tournament() => {
                            Some(format!("{notice} {remark}"))
                        }
                        (notice, remark) => notice.or(remark),
                    }}
                </p>
            </div>
            {answers}
        </div>
    }
}
