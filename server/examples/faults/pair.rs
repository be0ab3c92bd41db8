//! Two accounts who play rated games against each other, and remember what they were promised.

use std::ops::Range;

use serde_json::{Value, json};

use crate::ensure;
use crate::support::{Browser, Fallible, random_moves};

/// Short, so that many games end, and are rated, filed and reviewed.
const PLIES: Range<usize> = 4..40;

pub struct Game {
    pub id: String,
    /// The player to move resigns after these.
    moves: Vec<String>,
    has_begun: bool,
    /// How many of the moves the server has acknowledged, or has shown after a restart.
    pub kept: usize,
    pub is_over: bool,
}

pub struct Pair {
    /// They take White in turn.
    players: [Browser; 2],
    pub games: Vec<Game>,
    /// The games before this one were found complete after a restart.
    verified: usize,
    random: fastrand::Rng,
}

impl Pair {
    pub async fn sign_up(address: &str, number: u64) -> Fallible<Self> {
        let mut players = [Browser::open(address).await?, Browser::open(address).await?];
        for (player, name) in players.iter_mut().zip(["Anna", "Bo"]) {
            let account = json!({"name": format!("{name} {number}"), "password": "knights first"});
            player.call("people/sign-up", &account.to_string()).await?;
        }
        Ok(Self {
            players,
            games: Vec::new(),
            verified: 0,
            random: fastrand::Rng::with_seed(number),
        })
    }

    /// Makes one call: to open a table, sit down at it, move or resign.
    pub async fn step(&mut self) -> Fallible<()> {
        let number = self.games.len();
        let Some(game) = self.games.last_mut().filter(|game| !game.is_over) else {
            return self.open_table().await;
        };
        let white = (number - 1) % 2;
        if !game.has_begun {
            self.players[1 - white]
                .call("club/join-table", &json!({"table": game.id}).to_string())
                .await?;
            game.has_begun = true;
            return Ok(());
        }
        let (ply, next) = (game.kept, game.moves.get(game.kept));
        let action = next.map_or(json!("resign"), |uci| json!({"move": {"uci": uci}}));
        let color = ["white", "black"][ply % 2];
        let seat = json!({"board": 0, "color": color});
        let act = json!({"seat": seat, "revision": ply, "action": action});
        let command = json!({"game": game.id, "command": {"act": act}}).to_string();
        self.players[(white + ply) % 2].call("play/command", &command).await?;
        game.is_over = next.is_none();
        game.kept += usize::from(next.is_some());
        Ok(())
    }

    pub async fn steps(&mut self, count: usize) -> Fallible<()> {
        for _ in 0..count {
            self.step().await?;
        }
        Ok(())
    }

    async fn open_table(&mut self) -> Fallible<()> {
        let each = json!({"base": 3600, "increment": 0});
        let terms = json!({"rated": true, "time_control": {"white": each, "black": each}});
        let table = json!({"setup": {"terms": terms, "seats": ["me", "anyone"]}}).to_string();
        let id = self.players[self.games.len() % 2].call("club/open-table", &table).await?;
        self.games.push(Game {
            id: id.as_str().ok_or("no id")?.to_owned(),
            moves: random_moves(self.random.u64(..), self.random.usize(PLIES)),
            has_begun: false,
            kept: 0,
            is_over: false,
        });
        Ok(())
    }

    /// Checks the latest games at a server that has started again. A call that got no answer may
    /// or may not have taken effect.
    pub async fn recover(&mut self, address: &str) -> Fallible<()> {
        for player in &mut self.players {
            player.reconnect(address).await?;
        }
        for game in self.games[self.verified..].iter_mut().filter(|game| game.has_begun) {
            let id = &game.id;
            let wanted = json!({"game": id}).to_string();
            let stored = self.players[0].call("play/snapshot", &wanted).await?;
            let moves = stored["moves"][0].as_array().ok_or("no moves")?;
            let is_over = stored["state"]["status"]["ending"] != Value::Null;
            let agree = moves.iter().zip(&game.moves).all(|(one, uci)| one["uci"] == *uci);
            ensure(agree && (game.kept..=game.kept + 1).contains(&moves.len()), || {
                format!("game {id} had {:?}, and came back as {stored}", &game.moves[..game.kept])
            })?;
            ensure(is_over == game.is_over || is_over && game.kept == game.moves.len(), || {
                format!("game {id} has lost or gained an ending: {stored}")
            })?;
            (game.kept, game.is_over) = (moves.len(), is_over);
        }
        self.verified = self.games.iter().filter(|game| game.is_over).count();
        Ok(())
    }

    /// Like [`Self::recover`], for every game since the first.
    pub async fn recover_all(&mut self, address: &str) -> Fallible<()> {
        self.verified = 0;
        self.recover(address).await
    }
}
