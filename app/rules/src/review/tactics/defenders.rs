//! Patterns that leave a man without its defender.

use super::Blow;
use crate::review::exchange::{is_defended, taken, worth};
use crate::review::{Man, Tactic};
use crate::{Role, Rules};

/// A man is taken, and then the piece that it alone guarded.
pub(super) fn removed(blow: &Blow) -> Option<Tactic> {
    let (before, (reply, next)) = (blow.before(), blow.payoff()?);
    let (defender, guarded) = (Man::on(before, blow.played.to())?, Man::on(before, next.to())?);
    let is_removed = before.board().attacks_from(defender.square).contains(guarded.square)
        && !blow.after.is_check()
        && reply.to() == defender.square
        && (guarded.role != Role::Pawn || defender.role != Role::Queen)
        && next.from() != Some(defender.square)
        && worth(guarded.role) <= worth(next.role())
        && !is_defended(blow.line.position_at(blow.index + 2), guarded.square, next.from()?);
    is_removed.then_some(Tactic::RemovedDefender { defender, guarded })
}

/// A man has to take the winner's piece or to answer a check, and so stops guarding another, which
/// is then taken.
pub(super) fn overloaded(blow: &Blow) -> Option<Tactic> {
    let (reply, next) = blow.payoff()?;
    let (defender, guarded) = (blow.man(reply.from()?)?, blow.man(next.to())?);
    let later = blow.line.position_at(blow.index + 2);
    let is_drawn_away = (reply.to() == blow.played.to() || blow.after.is_check())
        && blow.attacks(defender.square, guarded.square)
        && !later.board().attacks_from(reply.to()).contains(guarded.square)
        && ![reply.to(), blow.played.to()].contains(&guarded.square)
        && worth(guarded.role) <= worth(next.role())
        && (guarded.role != Role::Pawn || blow.gain.is_mate())
        && !blow.attacks(blow.played.to(), guarded.square)
        && taken(blow.played) < worth(blow.played.role());
    is_drawn_away.then_some(Tactic::OverloadedDefender { defender, guarded })
}
