//! A server with its visitors and its host, who take the steps of a script.
//!
//! A step is `WHO REQUEST`, then optionally `->` and some of these words:
//!
//! | Word | Meaning |
//! |---|---|
//! | `404` | The status or exit code. Without it the step must succeed. |
//! | `$name=/pointer` | Keeps that part of the answer for later steps. |
//! | `?/pointer`, `?/pointer=JSON` | Repeats the step until the answer has that part. |
//! | `~`, `~field` | Promises only the shape of the answer, or of the fields of that name. |
//!
//! A request is one of [`crate::script`]'s, or:
//!
//! | Request | Meaning |
//! |---|---|
//! | `A,B PLAY GAME MOVE...` | A and B move in turn on the first board. |
//! | `COOKIE VALUE` | The visitor is the browser that holds this. |
//! | `OPEN PATH`, `SEND MESSAGE`, `HEAR` | The visitor's socket; `?` says which message to hear. |
//! | `host RUN ["WORD",...]` | A command, in a scratch folder. |
//! | `host WRITE FILE "TEXT"` | A file in that folder. |
//! | `host NET RATING` | A made-up Maia net in the data folder. |
//! | `host STOP`, `host START [FLAG...]` | The server. |
//! | `host GAMES`, `host FLAGS` | The files in `games/`, and the command line's grammar. |

use std::collections::BTreeMap;
use std::path::Path;
use std::{fmt, fs};

use serde_json::{Value, json};
use tempfile::TempDir;

use super::{BACKUP, DATA, flags};
use crate::client::{Client, Socket, ply};
use crate::personas::put_sample_net;
use crate::script::{Names, json_or_text, send};
use crate::server::{Server, eventually, folder, rookery, run};

/// So that the review queue stands still until a script starts the server again.
const NO_ENGINE: [&str; 2] = ["--engine", "/no/such/engine"];

pub fn is_step(line: &str) -> bool {
    !line.is_empty() && !line.starts_with('#')
}

pub struct Step {
    who: String,
    pub request: String,
    pub words: Vec<String>,
}

impl Step {
    pub fn parse(line: &str) -> Self {
        let (step, words) = line.split_once(" -> ").unwrap_or((line, ""));
        let (who, request) = step.split_once(' ').expect("someone and their request");
        let words = words.split_whitespace().map(str::to_owned).collect();
        Self { who: who.to_owned(), request: request.to_owned(), words }
    }

    pub fn status(&self) -> u16 {
        let success = if self.who == "host" { 0 } else { 200 };
        self.words.iter().find_map(|word| word.parse().ok()).unwrap_or(success)
    }

    fn is_answered_by(&self, answer: &Value) -> bool {
        let mut conditions = self.words.iter().filter_map(|word| word.strip_prefix('?'));
        conditions.all(|condition| match condition.split_once('=') {
            Some((pointer, value)) => answer.pointer(pointer) == Some(&json_or_text(value)),
            None => answer.pointer(condition).is_some_and(|part| !part.is_null()),
        })
    }
}

impl fmt::Display for Step {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{} {}", self.who, self.request)?;
        if self.words.is_empty() { Ok(()) } else { write!(out, " -> {}", self.words.join(" ")) }
    }
}

pub struct Visitor {
    pub client: Client,
    socket: Option<Socket>,
    /// Messages that came while another was awaited.
    unheard: Vec<Value>,
}

impl Visitor {
    fn socket(&mut self) -> &mut Socket {
        self.socket.as_mut().expect("an OPEN step came first")
    }

    fn hear(&mut self, step: &Step) -> Value {
        loop {
            if let Some(at) = self.unheard.iter().position(|one| step.is_answered_by(one)) {
                return self.unheard.remove(at);
            }
            let message = self.socket().next();
            self.unheard.push(message);
        }
    }
}

pub struct Stage {
    pub server: Server,
    pub names: Names,
    pub visitors: BTreeMap<String, Visitor>,
    scratch: TempDir,
}

impl Stage {
    pub fn on(data: TempDir) -> Self {
        let server = Server::on(data, &NO_ENGINE);
        Self { server, names: Names::default(), visitors: BTreeMap::new(), scratch: folder() }
    }

    /// Works on copies.
    pub fn of_release(release: &Path) -> Self {
        let data = folder();
        copy_folder(&release.join(DATA), data.path());
        let stage = Self::on(data);
        fs::copy(release.join(BACKUP), stage.scratch.path().join(BACKUP)).expect("a backup");
        stage
    }

    /// Returns the answer. Any other status than the step's fails the test.
    pub fn take(&mut self, step: &Step) -> Value {
        // A step that panics or never ends is then the last line of the test's output.
        println!("{step}");
        let request = self.names.fill(&step.request);
        let answer = eventually(|| {
            let (status, answer) = match step.who.as_str() {
                "host" => self.as_host(&request),
                _ => self.as_visitor(step, &request),
            };
            assert_eq!(status, step.status(), "{request}: {answer}");
            step.is_answered_by(&answer).then_some(answer)
        });
        let kept = step.words.iter().filter(|word| word.starts_with('$'));
        for (name, pointer) in kept.filter_map(|word| word.split_once('=')) {
            let part = answer.pointer(pointer).unwrap_or_else(|| panic!("{pointer} in {answer}"));
            self.names.set(name, part.clone());
        }
        answer
    }

    fn visitor(&mut self, who: &str) -> &mut Visitor {
        self.visitors.entry(who.to_owned()).or_insert_with(|| Visitor {
            client: Client::with_cookie(&self.server.address, ""),
            socket: None,
            unheard: Vec::new(),
        })
    }

    fn as_visitor(&mut self, step: &Step, request: &str) -> (u16, Value) {
        let who = step.who.as_str();
        let (verb, rest) = request.split_once(' ').unwrap_or((request, ""));
        match verb {
            "PLAY" => self.play(who, rest),
            "COOKIE" => self.visitor(who).client = Client::with_cookie(&self.server.address, rest),
            "OPEN" => {
                let visitor = self.visitor(who);
                visitor.socket = Some(visitor.client.feed(&format!("/api/{rest}")));
                visitor.unheard.clear();
            }
            "SEND" => self.visitor(who).socket().send(rest),
            "HEAR" => return (200, self.visitor(who).hear(step)),
            _ => return send(&self.visitor(who).client, request),
        }
        (200, Value::Null)
    }

    fn play(&mut self, players: &str, game_and_moves: &str) {
        let (white, black) = players.split_once(',').expect("two players");
        let mut words = game_and_moves.split(' ');
        let game = words.next().expect("a game").trim_matches('"');
        for (number, uci) in (self.visitor(white).client.moves(game).len()..).zip(words) {
            let mover = self.visitor([white, black][number % 2]);
            mover.client.ok("play/command", &ply(game, number, uci));
        }
    }

    fn as_host(&mut self, request: &str) -> (u16, Value) {
        let (verb, rest) = request.split_once(' ').unwrap_or((request, ""));
        match verb {
            "RUN" => return self.command(serde_json::from_str(rest).expect("a list of words")),
            "GAMES" => return (0, texts(&self.server.data.path().join("games"))),
            "FLAGS" => return (0, flags::all()),
            "WRITE" => {
                let (name, text) = rest.split_once(' ').expect("a name and a text");
                let text: String = serde_json::from_str(text).expect("a JSON string");
                fs::write(self.scratch.path().join(name), text).expect("a writable folder");
            }
            "NET" => put_sample_net(self.server.data.path(), rest.parse().expect("a rating")),
            "STOP" => {
                self.visitors.values_mut().for_each(|visitor| visitor.socket = None);
                assert!(self.server.terminate());
            }
            "START" => {
                self.server.flags = rest.split_whitespace().map(str::to_owned).collect();
                self.server.restart(self.visitors.values_mut().map(|visitor| &mut visitor.client));
            }
            _ => panic!("no such step: {request}"),
        }
        (0, Value::Null)
    }

    fn command(&self, words: Vec<String>) -> (u16, Value) {
        let mut command = rookery(self.server.data.path());
        let (code, out, err) = run(command.args(words).current_dir(self.scratch.path()));
        print!("{err}");
        (code.expect("it was not killed") as u16, json_or_text(&out))
    }
}

fn texts(folder: &Path) -> Value {
    let files = fs::read_dir(folder).expect("a folder").flatten().map(|file| {
        let text = fs::read_to_string(file.path()).expect("UTF-8");
        (file.file_name().to_string_lossy().into_owned(), json!(text))
    });
    files.collect()
}

pub fn copy_folder(from: &Path, to: &Path) {
    fs::create_dir_all(to).expect("a writable folder");
    for entry in fs::read_dir(from).expect("a folder").flatten() {
        let (from, to) = (entry.path(), to.join(entry.file_name()));
        if from.is_dir() {
            copy_folder(&from, &to);
        } else {
            fs::copy(from, to).expect("a readable file");
        }
    }
}
