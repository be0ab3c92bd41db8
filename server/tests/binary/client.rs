//! A visitor that speaks plain JSON, so that these tests also hold the wire format still.

use std::net::TcpStream;
use std::sync::Mutex;
use std::sync::mpsc::{RecvTimeoutError, Sender, channel};
use std::thread;
use std::time::Duration;

use serde_json::{Value, json};
use tungstenite::client::IntoClientRequest;
use tungstenite::protocol::Role;
use tungstenite::{Message, WebSocket};
use ureq::http::{Request, Response};

pub const PASSWORD: &str = "correct horse";

pub struct Client {
    pub address: String,
    cookie: Mutex<String>,
    agent: ureq::Agent,
}

pub fn one_screen() -> Value {
    json!({"boards": [{"white": "me", "black": "me"}]})
}

pub fn timed(mut setup: Value, base: u32, increment: u32) -> Value {
    let each = json!({"base": base, "increment": increment});
    setup["time_control"] = json!({"white": each, "black": each});
    setup
}

pub fn action(game: &str, color: &str, revision: usize, action: Value) -> Value {
    json!({"game": game, "command": {"act": {"seat": {"board": 0, "color": color}, "revision": revision, "action": action}}})
}

/// The move at `ply`, in a game from the usual start with no takebacks.
pub fn ply(game: &str, ply: usize, uci: &str) -> Value {
    action(game, ["white", "black"][ply % 2], ply, json!({"move": {"uci": uci}}))
}

impl Client {
    /// A new guest.
    pub fn new(address: &str) -> Self {
        let client = Self::with_cookie(address, "");
        client.ok("play/overview", &json!({}));
        client
    }

    /// Makes no request. Like a browser, it keeps each cookie that it is given from then on.
    pub fn with_cookie(address: &str, cookie: &str) -> Self {
        let agent = ureq::Agent::config_builder()
            .http_status_as_error(false)
            .max_redirects(0)
            // The server may close a connection whose body it refused unread.
            .max_idle_connections(0)
            .proxy(None)
            .build()
            .into();
        Self { address: address.to_owned(), cookie: cookie.to_owned().into(), agent }
    }

    pub fn cookie(&self) -> String {
        self.cookie.lock().expect("no test has panicked").clone()
    }

    /// With [`PASSWORD`].
    pub fn signed_up(self, name: &str) -> Self {
        self.ok("people/sign-up", &json!({"name": name, "password": PASSWORD}));
        self
    }

    pub fn me(&self) -> Value {
        self.ok("people/me", &json!({}))["me"].take()
    }

    pub fn try_request(
        &self,
        method: &str,
        path: &str,
        headers: &[(&str, &str)],
        body: &str,
    ) -> Result<Response<String>, ureq::Error> {
        let request =
            Request::builder().method(method).uri(format!("http://{}{path}", self.address));
        let (own, uses_own) = (self.cookie(), headers.iter().all(|(name, _)| *name != "cookie"));
        let cookie = [("cookie", own.as_str())];
        let headers = headers.iter().chain(cookie.iter().filter(|_| uses_own));
        let request = headers.fold(request, |request, (name, value)| request.header(*name, *value));
        let response = match method {
            "GET" => self.agent.run(request.body(())?),
            _ => self.agent.run(request.body(body)?),
        };
        let (head, mut body) = response?.into_parts();
        if let Some(set) = head.headers.get("set-cookie").filter(|_| uses_own) {
            let value = set.to_str().expect("ASCII").split(';').next().expect("a value");
            value.clone_into(&mut self.cookie.lock().expect("no test has panicked"));
        }
        Ok(Response::from_parts(head, String::from_utf8_lossy(&body.read_to_vec()?).into_owned()))
    }

    pub fn request(
        &self,
        method: &str,
        path: &str,
        headers: &[(&str, &str)],
        body: &str,
    ) -> Response<String> {
        self.try_request(method, path, headers, body).expect("the server answers")
    }

    pub fn call(&self, endpoint: &str, arguments: &Value) -> (u16, Value) {
        let response =
            self.request("POST", &format!("/api/{endpoint}"), &[], &arguments.to_string());
        (response.status().as_u16(), serde_json::from_str(response.body()).expect("JSON"))
    }

    pub fn ok(&self, endpoint: &str, arguments: &Value) -> Value {
        let (status, answer) = self.call(endpoint, arguments);
        assert_eq!(status, 200, "{answer}");
        answer
    }

    pub fn create(&self, setup: Value) -> String {
        self.ok("play/create", &json!({"setup": setup})).as_str().expect("an id").to_owned()
    }

    pub fn play(&self, game: &str, moves: &str) {
        for (number, uci) in (self.moves(game).len()..).zip(moves.split(' ')) {
            self.ok("play/command", &ply(game, number, uci));
        }
    }

    pub fn snapshot(&self, game: &str) -> Value {
        self.ok("play/snapshot", &json!({"game": game}))
    }

    pub fn moves(&self, game: &str) -> Vec<String> {
        let snapshot = self.snapshot(game);
        let records = snapshot["moves"][0].as_array().expect("a list");
        records.iter().map(|record| record["uci"].as_str().expect("text").to_owned()).collect()
    }

    pub fn connect(&self, origin: &str) -> Option<Socket> {
        self.connect_to("/api/socket", origin)
    }

    pub fn feed(&self, path: &str) -> Socket {
        self.connect_to(path, &format!("http://{}", self.address)).expect("the socket opens")
    }

    fn connect_to(&self, path: &str, origin: &str) -> Option<Socket> {
        let mut request = format!("ws://{}{path}", self.address).into_client_request().ok()?;
        request.headers_mut().insert("origin", origin.parse().ok()?);
        request.headers_mut().insert("cookie", self.cookie().parse().ok()?);
        let stream = TcpStream::connect(&self.address).ok()?;
        stream.set_read_timeout(Some(Duration::from_secs(60))).ok()?;
        tungstenite::client(request, stream).ok().map(|(socket, _)| Socket::kept_alive(socket))
    }

    pub fn watch(&self, game: &str) -> Socket {
        let mut socket =
            self.connect(&format!("http://{}", self.address)).expect("the socket opens");
        socket.send(&json!({"watch": game}).to_string());
        socket
    }
}

pub struct Socket {
    wire: WebSocket<TcpStream>,
    /// Dropping it ends the pongs.
    _alive: Sender<()>,
}

impl Socket {
    /// A browser answers pings whatever its page is doing, and the server drops whoever does not.
    fn kept_alive(wire: WebSocket<TcpStream>) -> Self {
        let stream = wire.get_ref().try_clone().expect("a free descriptor");
        let mut ponger = WebSocket::from_raw_socket(stream, Role::Client, None);
        let (alive, dropped) = channel();
        thread::spawn(move || {
            while dropped.recv_timeout(Duration::from_secs(3)) == Err(RecvTimeoutError::Timeout)
                && ponger.send(Message::Pong(Default::default())).is_ok()
            {}
        });
        Self { wire, _alive: alive }
    }

    pub fn send(&mut self, text: &str) {
        self.wire.send(Message::text(text)).expect("it is open");
    }

    /// Whether the server hangs up before it has sent a few more messages.
    pub fn closes(&mut self) -> bool {
        (0..8).any(|_| self.wire.read().is_err())
    }

    /// The next message that is no heartbeat.
    pub fn next(&mut self) -> Value {
        let messages = std::iter::repeat_with(|| self.wire.read().expect("it is open"));
        let mut messages = messages
            .filter(Message::is_text)
            .map(|message| serde_json::from_slice(&message.into_data()).expect("JSON"))
            .take(12);
        messages
            .find(|message: &Value| message != "heartbeat")
            .expect("something happens within a minute")
    }
}
