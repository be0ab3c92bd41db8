//! What follows by itself when the game changes: sound, speech, premoves and claims.

use leptos::prelude::*;
use model::live::LiveGame;
use rules::game::Action;

use super::controller::Controller;
use crate::browser;
use crate::text::t;

pub fn follow(controller: Controller) {
    Effect::new(move |before: Option<usize>| {
        let shown = controller.shown.get();
        let game = controller.live.read_untracked();
        match before {
            // A premove can follow its cue within one update.
            Some(before) if (before + 1..=before + 2).contains(&shown) => {
                for (position, played) in game.line().moves().take(shown).skip(before) {
                    controller.room.voice(position, played);
                }
            }
            Some(_) => controller
                .room
                .announcer
                .say(t().game.position_after(game.line().moves().take(shown).last())),
            None => {}
        }
        shown
    });

    let due_premove = Memo::new(move |_| {
        let game = controller.live.read();
        game.is_premove_due().then(|| game.board().revision())
    });
    let turn = controller.memo(LiveGame::confirmed_turn);
    Effect::new(move |turn_before: Option<(usize, bool)>| {
        // What was said of the last turn, such as that it was not the player's, no longer holds.
        if turn_before.is_some_and(|before| before != turn.get()) {
            controller.room.hush();
        }
        let play =
            |_| controller.live.write().play_premove(controller.claims_draws(), browser::now());
        let played = due_premove.get().and_then(play);
        match played {
            Some(Ok(command)) => _ = controller.submit(|_| Ok(command)),
            Some(Err(error)) => {
                controller.room.tell(t().game.premove_dropped(&t().errors.describe(&error)))
            }
            None => {}
        }
        turn.get()
    });

    let claimant = controller.memo(|game| {
        let seat =
            game.own_seat().filter(|_| !game.is_over() && game.line().claimable_draw().is_some());
        seat.map(|seat| (seat, game.board().revision()))
    });
    Effect::new(move || {
        if let Some((seat, _)) = claimant.get().filter(|_| controller.settings.read().auto_claim) {
            controller.act(seat, Action::ClaimDraw);
        }
    });
}
