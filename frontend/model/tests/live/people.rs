//! What each viewer of a game between people is shown.

use app::PersonId;
use app::play::{Lineup, Rematch};
use rookery_model::live::{Remark, RematchTalk, Situation};
use rules::game::Action;
use rules::{Color, Rules, Square, Variant};

use crate::server::{ADA, BO, CY, DI, Server, holder};

const ONLOOKER: PersonId = PersonId(9);

impl Server {
    fn told(&self, viewer: PersonId) -> (Situation, Option<Remark>) {
        let live = self.seen_by(viewer);
        (live.situation(true, false, None), live.remark())
    }
}

#[test]
fn an_offer_is_a_question_for_the_opponent_alone() {
    let mut server = Server::new(Variant::Standard);
    server.play(ADA, "e2e4 e7e5");
    server.act(BO, Action::OfferTakeback);
    let routine = Situation::ToMove(Color::White);
    assert_eq!(server.told(holder(ADA)), (Situation::TakebackAsked(ADA), None));
    assert_eq!(server.told(holder(BO)), (routine.clone(), Some(Remark::TakebackPending)));
    assert_eq!(server.told(ONLOOKER), (routine, Some(Remark::Watching)));
}

#[test]
fn in_a_match_either_opponent_may_answer_a_draw_offer() {
    let mut server = Server::new(Variant::Bughouse);
    server.play(ADA, "e2e4 e7e5");
    server.act(ADA, Action::OfferDraw);
    for seat in [BO, CY] {
        assert_eq!(server.told(holder(seat)).0, Situation::DrawOffered { by: ADA, seat });
    }
    assert_eq!(server.told(holder(DI)).1, Some(Remark::DrawPending));
}

#[test]
fn a_wish_for_a_rematch_is_a_question_for_the_other_player_alone() {
    let mut server = Server::new(Variant::Standard);
    let (by, lineup) = (holder(ADA), Lineup::SwapColors);
    assert_eq!(server.seen_by(by).rematch_talk(), None);
    server.act(ADA, Action::Resign);
    server.rematch = Some(Rematch::Wanted { lineup, by: vec![by] });
    let talks = [by, holder(BO), ONLOOKER].map(|viewer| server.seen_by(viewer).rematch_talk());
    assert_eq!(talks, [Some(RematchTalk::Waiting), Some(RematchTalk::Asked { by, lineup }), None]);
    assert_eq!([ADA, BO].map(|seat| server.seen_by(by).half_points(seat)), [0, 2]);
}

#[test]
fn a_match_is_stepped_through_on_one_timeline_from_either_board() {
    let mut server = Server::new(Variant::Bughouse);
    server.play(ADA, "e2e4 d7d5");
    server.play(CY, "g1f3");
    server.play(ADA, "e4d5");
    let live = server.seen_by(holder(DI));
    assert_eq!((live.own_seat(), live.played()), (Some(DI), 4));
    let pawns = |moment| live.position_at(DI.board, moment).pockets().map(|held| held.black.pawn);
    assert_eq!([Some(3), None].map(pawns), [Some(0), Some(1)]);
    assert_eq!([Some(2), Some(3)].map(|moment| live.plies_at(moment)), [0, 1]);
    assert!(live.picture(ADA.board, Some(3)).last_move.contains(Square::D7));
}
