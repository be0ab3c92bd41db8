//! The score sheet, and the tools for the line that is being followed.

use icondata_lu as icons;
use leptos::prelude::*;
use model::analysis::guess::solution;
use model::replay::Replay;
use model::sheet;
use rules::GameResult;
use rules::tree::NodeId;

use super::reviewed::Reviewed;
use super::study::{Study, Tab};
use crate::library::score;
use crate::room::{MoveList, OpeningName, opening_moves};
use crate::text::t;
use crate::ui::{Button, IconButton, Show};

#[component]
pub fn Moves(study: Study, reviewed: Option<Reviewed>) -> impl IntoView {
    let (text, Study { room, replay, node, edits, .. }) = (&t().analysis, study);
    let blocks = Memo::new(move |_| {
        edits.track();
        let overruled = reviewed.map(|game| game.overruled.get()).unwrap_or_default();
        let is_judged = |node: NodeId| overruled.contains(&node.index());
        sheet::of_tree(replay.read_untracked().tree(), |glyph| t().glyphs.name(glyph), &is_judged)
    });
    let badge = Callback::new(move |node| reviewed.map(|game| game.sheet_badge(node)).into_any());
    let result = Memo::new(move |_| {
        study.retagged.track();
        let result = edits.with(|_| replay.read_untracked().result());
        (result != GameResult::Unknown).then(|| score(result).to_owned())
    });
    let opening = Memo::new(move |_| {
        replay.with(|replay| opening_moves(replay.tree().start(), replay.moves()))
    });
    let can_guess = !solution(&study.game.read_value()).plies().is_empty();
    let on_main_line = Memo::new(move |_| replay.read().is_on_main_line());
    let can_undo = Memo::new(move |_| replay.read().can_undo_deletion());
    let delete = move || {
        study.change(Replay::delete);
        room.announcer.say(text.deleted);
    };
    view! {
        <div class="score-sheet">
            <div class="sheet-head">
                <OpeningName moves=opening />
                <Show when=move || can_guess>
                    <Button
                        icon=icons::LuEyeOff
                        look="quiet"
                        label=text.guess
                        on_press=move || study.open_tab(Tab::Guess)
                    />
                </Show>
            </div>
            <Show when=move || blocks.read().is_empty()>
                <p class="muted no-moves">{text.no_moves}</p>
            </Show>
            <MoveList
                room
                blocks
                badge
                current=Memo::new(move |_| node.get().index())
                on_pick=Callback::new(move |index| study.change(|replay| replay.pick(index)))
                result
            />
            <div class="line-tools" role="group" aria-label=text.line_tools>
                <Show when=move || can_undo.get()>
                    <Button
                        label=text.undo_deletion
                        look="quiet"
                        on_press=move || study.change(Replay::undo_deletion)
                    />
                </Show>
                <IconButton
                    icon=icons::LuCornerUpLeft
                    label=text.main_line
                    idle=on_main_line
                    on_press=move || study.change(Replay::leave_variation)
                />
                <IconButton
                    icon=icons::LuChevronsUp
                    label=text.promote
                    idle=on_main_line
                    on_press=move || study.change(Replay::promote)
                />
                <IconButton
                    icon=icons::LuTrash2
                    label=text.delete
                    idle=Signal::derive(move || replay.read().depth() == 0)
                    on_press=delete
                />
            </div>
        </div>
    }
}
