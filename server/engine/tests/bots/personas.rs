//! What the personas do beside choosing moves. Their net is a made-up one.

use app::{Bot, Persona};
use rookery_engine::{Action, Bots, Nets, Pool, PoolConfig};
use rules::{Line, Role};

use crate::common::{START, line};
use crate::lone_king;

fn bots() -> (tempfile::TempDir, Bots) {
    let folder = tempfile::tempdir().expect("a folder");
    let nets = Nets::in_folder(folder.path().into());
    for persona in Persona::all() {
        std::fs::write(nets.path(persona.net()), maia::sample::net(1)).expect("a writable folder");
    }
    (folder, Bots::new(Pool::new(PoolConfig::default()), nets))
}

async fn actions(bots: &Bots, rating: u16, line: &Line) -> Vec<Action> {
    let (bot, mut all) = (Bot::try_from(rating).expect("a persona"), Vec::new());
    for seed in 0..30 {
        all.push(bots.choose(bot, line, None, seed).await.expect("an answer").action);
    }
    all
}

#[tokio::test]
async fn games_vary_by_their_seed_alone() {
    let (_folder, bots) = bots();
    let first = actions(&bots, 1000, &Line::default()).await;
    assert!(first.iter().any(|action| *action != first[0]));
    assert_eq!(first, actions(&bots, 1000, &Line::default()).await);
}

#[tokio::test]
async fn a_strong_one_gives_up_a_lost_game_but_a_beginner_and_a_set_position_go_on() {
    let (_folder, bots) = bots();
    let lost = line(START, "e4 e5 Nf3 Qh4 Nxh4 a6 Nf3 a5 Nc3 a4 d3");
    let set = line(&lost.position().fen(), "h6 h3 h5 g3");
    let level = line(START, "e4 e5 Nf3");
    for (rating, line, resigns) in
        [(2000, &lost, true), (800, &lost, false), (2000, &set, false), (2000, &level, false)]
    {
        assert_eq!(
            actions(&bots, rating, line).await.contains(&Action::Resign),
            resigns,
            "{rating}"
        );
    }
}

#[tokio::test]
async fn even_the_weakest_finishes_with_a_rook() {
    let (_folder, bots) = bots();
    for persona in Persona::all().step_by(2).take(2) {
        let mut line = Line::new(lone_king::start(Role::Rook, 4));
        while line.forced_ending().is_none() && line.plies().len() < 100 {
            let Action::Move(played) = bots.choose(persona, &line, None, 3).await.unwrap().action
            else {
                break;
            };
            line.push(played);
            lone_king::defend(line.position()).into_iter().for_each(|reply| line.push(reply));
        }
        assert!(
            line.forced_ending().is_some_and(|ending| ending.result.winner().is_some()),
            "{}",
            line.position().fen()
        );
    }
}
