//! The other board of a bughouse match, and what partners tell each other.

use std::time::Duration;

use app::play::Command;
use leptos::prelude::*;
use model::clock::lead;
use rules::game::{Seat, Signal as Message};
use rules::shakmaty::ByRole;
use rules::{Color, Role, Rules};

use super::company::Company;
use super::controller::Controller;
use super::seat::SeatBar;
use crate::board::{BoardHandle, piece_class};
use crate::browser;
use crate::room::SideBoard;
use crate::sound::Sound;
use crate::text::t;
use crate::ui::Button;

/// A message is soon out of date.
const MESSAGE_LIFE: Duration = Duration::from_secs(12);
const LEAD_REDRAW: Duration = Duration::from_millis(250);

#[component]
pub fn PartnerBoard(
    controller: Controller,
    company: Company,
    orientation: Memo<Color>,
) -> impl IntoView {
    let game = controller.live.read_untracked();
    let (board, own) = (game.seat(Color::White).partner().board, game.own_seat());
    let bar = move |color| {
        let seat = Seat { board, color };
        view! { <SeatBar controller company seat board=BoardHandle::default() /> }.into_any()
    };
    let scene = Memo::new(move |_| controller.live.read().picture(board, controller.cursor.get()));
    let label = if own.is_some() { t().game.partners_board } else { t().board.second_board };
    view! {
        <SideBoard label scene main=orientation bar=Callback::new(bar)>
            {move || {
                own.filter(|_| !controller.is_over.get())
                    .map(|own| view! { <Teamwork controller company own /> })
            }}
        </SideBoard>
    }
}

#[component]
fn Teamwork(controller: Controller, company: Company, own: Seat) -> impl IntoView {
    let (text, heard, said) = (&t().game, RwSignal::new(None), RwSignal::new(None));
    Effect::new(move |_| {
        company
            .teamwork
            .get()
            .map(|(from, message)| if from == own { said } else { heard }.set(Some(message)))
    });
    for message in [heard, said] {
        Effect::new(move |_| {
            message.get().map(|_| browser::after(MESSAGE_LIFE, move || message.set(None)))
        });
    }
    let words = move || {
        heard.get().map(|message| text.says(&controller.name(own.partner()), &text.signal(message)))
    };
    Effect::new(move || {
        if let Some(words) = heard.get().and_then(|_| untrack(words)) {
            controller.room.speaker.play(Sound::Notice);
            controller.room.announcer.say(words);
        }
    });
    announce_arrivals(controller, own.color);
    let tell = move |message| controller.send(Command::Signal(message));
    let pieces = move |label, message: fn(Role) -> Message, color: Color| {
        let buttons =
            [Role::Pawn, Role::Knight, Role::Bishop, Role::Rook, Role::Queen].map(|role| {
                let (message, words) = (message(role), text.signal(message(role)));
                view! {
                    <button
                        type="button"
                        class:lit=move || said.get() == Some(message)
                        aria-label=words.clone()
                        title=words
                        on:click=move |_| tell(message)
                    >
                        <i class=piece_class(role.of(color))></i>
                    </button>
                }
            });
        view! {
            <div class="wishes">
                <span>{label}</span>
                {buttons}
            </div>
        }
    };
    let order = move |message| {
        view! {
            <Button
                class:lit=move || said.get() == Some(message)
                label=text.signal(message)
                on_press=move || tell(message)
            />
        }
    };
    view! {
        <div class="teamwork" role="group" aria-label=text.tell_partner>
            <TimeLead controller own />
            <p class="heard" class:fresh=move || heard.get().is_some()>
                {move || words().unwrap_or_else(|| text.tell_partner.into())}
            </p>
            {pieces(text.need, Message::Need, own.color)}
            {pieces(text.withhold, Message::Withhold, !own.color)}
            <div class="orders">{[Message::Hold, Message::Go].map(order)}</div>
        </div>
    }
}

/// Whoever is ahead of their partner's opponent can afford to wait.
#[component]
fn TimeLead(controller: Controller, own: Seat) -> impl IntoView {
    let now = browser::ticking(LEAD_REDRAW, Signal::stored(true));
    let seconds = Memo::new(move |_| {
        controller.live.read().game().time_lead(own, now()).map(|millis| millis / 1000)
    });
    let rival = move || t().game.lead_over(&controller.name(own.partner().opposite()));
    move || {
        seconds.get().map(|seconds| {
            view! {
                <p class="time-lead" class:behind={seconds < 0}>
                    <strong>{lead(seconds * 1000)}</strong>
                    " "
                    {rival()}
                </p>
            }
        })
    }
}

/// Speaks each piece that the partner passes.
fn announce_arrivals(controller: Controller, own: Color) {
    let pocket = Memo::new(move |_| {
        controller.live.read().line().position().pockets().map(|pockets| pockets[own])
    });
    Effect::new(move |before: Option<Option<ByRole<u8>>>| {
        if let Some((before, now)) = before.flatten().zip(pocket.get()) {
            for role in Role::ALL.into_iter().filter(|&role| now[role] > before[role]) {
                controller.room.announcer.say(t().game.piece_arrived(role));
            }
        }
        pocket.get()
    });
}
