//! `kill -9` while the rounds of rated tournaments are paired, started and scored.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::path::Path;
use std::time::Duration;

use futures::future::try_join_all;
use serde_json::{Value, json};
use tokio::time::{sleep, timeout};

use crate::audit::audit;
use crate::ensure;
use crate::support::{Browser, Fallible, Server, row};

const PLAYERS: usize = 8;
const ROUNDS: u64 = 3;
const LIFE_MICROS: std::ops::Range<u64> = 1000..120_000;

struct Night {
    director: Browser,
    /// By their person's id.
    players: HashMap<u64, Browser>,
    tournaments: Vec<Value>,
    /// Each board of the latest tournament, as the server last vouched for it.
    vouched: HashMap<u64, Value>,
    doing: &'static str,
}

fn list(value: &Value) -> impl Iterator<Item = &Value> {
    value.as_array().into_iter().flatten()
}

impl Night {
    async fn view(&mut self, id: &Value) -> Fallible<Value> {
        self.director.call("tournament/get", &json!({"tournament": id}).to_string()).await
    }

    async fn act(&mut self, doing: &'static str, id: &Value, action: Value) -> Fallible<()> {
        self.doing = doing;
        let body = json!({"tournament": id, "action": action}).to_string();
        self.director.call("tournament/act", &body).await.map(drop)
    }

    /// Every other tournament is played on real boards.
    async fn open(&mut self) -> Fallible<()> {
        let on_screens = self.tournaments.len().is_multiple_of(2);
        let settings = json!({"rated": true, "rounds": ROUNDS, "on_screens": on_screens});
        let id = self
            .director
            .call("tournament/create", &json!({"settings": settings}).to_string())
            .await?;
        let people: Vec<_> = self.players.keys().collect();
        self.act("opening", &id, json!({"enter": {"people": people}})).await?;
        self.tournaments.push(id);
        self.vouched.clear();
        Ok(())
    }

    /// Checks the latest tournament against what was vouched for, and takes its next step.
    /// Returns whether it goes on.
    async fn step(&mut self) -> Fallible<bool> {
        let id = self.tournaments.last().ok_or("no tournament")?.clone();
        self.doing = "looking";
        let view = self.view(&id).await?;
        let boards: HashMap<_, _> =
            list(&view["boards"]).filter_map(|it| Some((it["id"].as_u64()?, it))).collect();
        for (board, was) in &self.vouched {
            let is_kept = |field| {
                was[field].is_null()
                    || boards.get(board).is_some_and(|now| now[field] == was[field])
            };
            ensure(["white", "black", "game", "result"].into_iter().all(is_kept), || {
                format!("board {was} has changed: {view}")
            })?;
        }
        self.vouched = boards.iter().map(|(&board, &now)| (board, now.clone())).collect();

        let round = view["round"].as_u64().ok_or("no round")?;
        match (view["stage"].as_str(), list(&view["boards"]).find(|it| it["result"].is_null())) {
            (Some("ended"), _) => return Ok(false),
            (Some("draft"), _) => {
                self.act("starting", &id, json!({"start": {"round": round}})).await?
            }
            (_, None) if round == ROUNDS => self.act("ending", &id, json!("end")).await?,
            (_, None) => self.act("pairing", &id, json!({"pair": {"round": round + 1}})).await?,
            (_, Some(board)) if board["on_screen"] == false => {
                self.act("scoring", &id, json!({"score": {"board": board["id"], "result": "1-0"}}))
                    .await?;
                self.vouched.entry(board["id"].as_u64().ok_or("no id")?).or_default()["result"] =
                    json!("1-0");
            }
            // The server is still making the games that a kill left it owing.
            (_, Some(board)) if board["game"].is_null() => sleep(Duration::from_millis(5)).await,
            (_, Some(board)) => self.play(&view, board).await?,
        }
        Ok(true)
    }

    /// The next of two moves and Black's resignation.
    async fn play(&mut self, view: &Value, board: &Value) -> Fallible<()> {
        let game = self
            .director
            .call("play/snapshot", &json!({"game": board["game"]}).to_string())
            .await?;
        let plies = list(&game["moves"][0]).count();
        let (side, action) = match plies {
            0 => ("white", json!({"move": {"uci": "e2e4"}})),
            1 => ("black", json!({"move": {"uci": "e7e5"}})),
            _ => ("black", json!("resign")),
        };
        self.doing = if action.is_string() { "scoring" } else { "playing" };
        let entrant = list(&view["entrants"]).find(|one| one["id"] == board[side]);
        let player =
            entrant.and_then(|one| self.players.get_mut(&one["who"]["person"]["id"].as_u64()?));
        let act = json!({"seat": {"board": 0, "color": side}, "revision": plies, "action": action});
        let body = json!({"game": board["game"], "command": {"act": act}}).to_string();
        player.ok_or("no such player")?.call("play/command", &body).await.map(drop)
    }

    async fn run_on(&mut self) -> Fallible<()> {
        while self.step().await? {}
        Ok(())
    }

    /// The number of its games, once each has one place in its collection.
    async fn expect_whole(&mut self, id: &Value) -> Fallible<usize> {
        let wanted = PLAYERS / 2 * ROUNDS as usize;
        loop {
            let view = self.view(id).await?;
            let games: HashSet<_> =
                list(&view["boards"]).filter_map(|it| it["game"].as_str()).collect();
            let points: f64 =
                list(&view["standings"]).filter_map(|it| it["values"][0].as_f64()).sum();
            let filter = json!({"filter": {"collection": view["collection"]}}).to_string();
            let filed = self.director.call("library/page", &filter).await?["total"].take();
            ensure(games.len() <= wanted && points == wanted as f64, || {
                format!("{points} points in {view}")
            })?;
            if games.len() == wanted && !view["collection"].is_null() && filed == wanted {
                return Ok(wanted);
            }
            sleep(Duration::from_millis(200)).await;
        }
    }
}

pub async fn run(binary: &str, data: &Path, kills: u32) -> Fallible<bool> {
    let mut server = Server::start(binary, data)?;
    let mut players = HashMap::new();
    for number in 0..PLAYERS {
        let mut player = Browser::open(&server.address).await?;
        let account =
            json!({"name": format!("Player {number}"), "password": "long enough to pass"});
        player.call("people/sign-up", &account.to_string()).await?;
        players.insert(player.person().await?, player);
    }
    let director = Browser::organiser(binary, data, &server.address).await?;
    let mut night =
        Night { director, players, tournaments: Vec::new(), vouched: HashMap::new(), doing: "" };
    night.open().await?;

    let mut amid = BTreeMap::<_, u32>::new();
    while amid.values().sum::<u32>() < kills {
        let life = Duration::from_micros(fastrand::u64(LIFE_MICROS) / fastrand::u64(1..20));
        match timeout(life, night.run_on()).await {
            Ok(ended) => ended.map(|()| night.open())?.await?,
            Err(_) => {
                drop(server);
                *amid.entry(night.doing).or_default() += 1;
                audit(data)?;
                server = Server::start(binary, data)?;
                let all = night.players.values_mut().chain([&mut night.director]);
                try_join_all(all.map(|browser| browser.reconnect(&server.address))).await?;
            }
        }
    }
    night.run_on().await?;

    let mut games = 0;
    for id in night.tournaments.clone() {
        let whole = timeout(Duration::from_secs(60), night.expect_whole(&id)).await;
        games += whole.map_err(|_| format!("tournament {id} does not have each game once"))??;
    }
    drop(server);
    let rated = audit(data)?.games_rated as usize;
    let stored: u32 = rusqlite::Connection::open(data.join("rookery.sqlite"))?.query_row(
        "SELECT count(*) FROM game",
        [],
        |row| row.get(0),
    )?;
    ensure(rated == games && stored as usize == games, || {
        format!("{games} boards have {stored} games, of which {rated} are rated")
    })?;
    let met = ["pairing", "starting", "scoring"].iter().all(|step| amid.contains_key(step));
    let steps: Vec<_> = amid.iter().map(|(step, count)| format!("{count} {step}")).collect();
    row("Kills in tournaments", &steps.join(", "), "some while pairing, starting and scoring", met);
    row(
        "Boards with one game, one result, one rating and one library entry",
        &games.to_string(),
        "all",
        true,
    );
    Ok(met)
}
