use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Output, Stdio};
use std::thread;
use std::time::{Duration, Instant};

use tempfile::TempDir;

use crate::client::Client;

/// Set where a test has a network of its own, in which alone a server may announce itself.
pub const IN_NAMESPACE: &str = "ROOKERY_TEST_NAMESPACE";

const MIRRORS: [&str; 4] =
    ["ROOKERY_MAIA_FROM", "ROOKERY_PUZZLES_FROM", "ROOKERY_LICHESS_FROM", "ROOKERY_CHESS_COM_FROM"];

pub fn rookery(data: &Path) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_rookery"));
    command.arg("--data").arg(data).env("TZ", "UTC").stdin(Stdio::null());
    // Nothing listens there, so no test can reach an add-on's makers.
    command.envs(MIRRORS.map(|name| (name, "http://127.0.0.1:1"))).env("NO_PROXY", "*");
    if std::env::var_os(IN_NAMESPACE).is_none() {
        command.env("ROOKERY_NO_MDNS", "true");
    }
    command
}

pub fn run(command: &mut Command) -> (Option<i32>, String, String) {
    let Output { status, stdout, stderr } = command.output().expect("the program starts");
    let text = |bytes| String::from_utf8(bytes).expect("UTF-8");
    (status.code(), text(stdout), text(stderr))
}

pub fn signal(name: &str, pid: u32) {
    run(Command::new("sh").args(["-c", &format!("kill -{name} {pid}")]));
}

pub fn folder() -> TempDir {
    TempDir::new().expect("a temporary folder")
}

/// Waits for what another process does in its own time.
pub fn eventually<T>(mut attempt: impl FnMut() -> Option<T>) -> T {
    let began = Instant::now();
    loop {
        match attempt() {
            Some(value) => return value,
            None => assert!(began.elapsed() < Duration::from_secs(60), "it never happened"),
        }
        // Each attempt takes time from what is waited for, so a long wait makes fewer.
        thread::sleep(Duration::from_millis(5) + began.elapsed() / 50);
    }
}

pub struct Server {
    pub data: TempDir,
    pub address: String,
    child: Child,
    pub flags: Vec<String>,
}

impl Server {
    pub fn start() -> Self {
        Self::with(&[])
    }

    pub fn with(flags: &[&str]) -> Self {
        Self::on(folder(), flags)
    }

    pub fn on(data: TempDir, flags: &[&str]) -> Self {
        let flags: Vec<_> = flags.iter().map(|&flag| flag.to_owned()).collect();
        let (child, address) = spawn(rookery(data.path()), &flags);
        Self { data, address, child, flags }
    }

    /// With one of the [`MIRRORS`] at a mock, until it restarts.
    pub fn with_mirror(variable: &str, url: &str) -> Self {
        let data = folder();
        let mut command = rookery(data.path());
        command.env(variable, url);
        let (child, address) = spawn(command, &[]);
        Self { data, address, child, flags: Vec::new() }
    }

    pub fn visitor(&self) -> Client {
        Client::new(&self.address)
    }

    pub fn pid(&self) -> u32 {
        self.child.id()
    }

    pub fn kill(&mut self) {
        self.child.kill().expect("the server is ours");
        self.child.wait().expect("it ends");
    }

    /// Returns whether it stopped cleanly.
    pub fn terminate(&mut self) -> bool {
        signal("TERM", self.pid());
        self.child.wait().expect("it ends").success()
    }

    /// Starts again on the same data, and points `clients` at the new port.
    pub fn restart<'a>(&mut self, clients: impl IntoIterator<Item = &'a mut Client>) {
        (self.child, self.address) = spawn(rookery(self.data.path()), &self.flags);
        clients.into_iter().for_each(|client| client.address.clone_from(&self.address));
    }

    pub fn pgn_file(&self, game: &str) -> PathBuf {
        eventually(|| {
            let files = std::fs::read_dir(self.data.path().join("games")).ok()?;
            files
                .flatten()
                .map(|file| file.path())
                .find(|path| path.to_string_lossy().ends_with(&format!("{game}.pgn")))
        })
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.kill();
    }
}

fn spawn(mut command: Command, flags: &[String]) -> (Child, String) {
    let mut child = command
        .args(["--listen", "127.0.0.1:0"])
        .args(flags)
        .stdout(Stdio::piped())
        .spawn()
        .expect("it starts");
    let mut lines =
        BufReader::new(child.stdout.take().expect("piped")).lines().map_while(Result::ok);
    let address = lines.find_map(|line| Some(line.split_once("ready at http://")?.1.to_owned()));
    thread::spawn(move || lines.count());
    (child, address.expect("it says where it listens"))
}
