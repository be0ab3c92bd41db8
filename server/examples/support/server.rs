//! The binary under test, on a free loopback port. Its measures are Linux's.

use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};
use std::{fs, thread};

use super::Fallible;

const PATIENCE: Duration = Duration::from_secs(120);

/// Dropping it is `kill -9`.
pub struct Server {
    process: Child,
    output: Receiver<String>,
    pub address: String,
}

impl Server {
    pub fn start(binary: &str, data: &Path) -> Fallible<Self> {
        Self::start_with(binary, data, &[])
    }

    pub fn start_with(binary: &str, data: &Path, variables: &[(&str, &str)]) -> Fallible<Self> {
        let mut command = Command::new(binary);
        command.envs(variables.iter().copied());
        command.args(["--listen", "127.0.0.1:0", "--data"]).arg(data).stdout(Stdio::piped());
        let mut process = command.spawn()?;
        let lines = BufReader::new(process.stdout.take().ok_or("no output")?).lines();
        let (printed, output) = mpsc::channel();
        thread::spawn(move || lines.map_while(Result::ok).try_for_each(|line| printed.send(line)));
        let mut server = Self { process, output, address: String::new() };
        server.address =
            server.words_after("ready at http://").or(Err("the server did not start"))?;
        Ok(server)
    }

    /// A field of its `/proc` status, such as `VmRSS`.
    pub fn megabytes(&self, field: &str) -> Fallible<f64> {
        let status = fs::read_to_string(format!("/proc/{}/status", self.process.id()))?;
        let size =
            status.lines().find_map(|line| line.strip_prefix(field)?.split_whitespace().nth(1));
        Ok(size.ok_or("no such measure")?.parse::<f64>()? * 1024.0 / 1e6)
    }

    /// The entries of one of its `/proc` folders, such as `fd`.
    pub fn count(&self, folder: &str) -> Fallible<usize> {
        Ok(fs::read_dir(format!("/proc/{}/{folder}", self.process.id()))?.count())
    }

    pub fn async_tasks(&self) -> Fallible<usize> {
        self.signal("USR1")?;
        Ok(self.words_after("Tasks: ")?.parse()?)
    }

    /// The `/proc` folders of its children, which are engines, dead or alive.
    pub fn engines(&self) -> Fallible<Vec<PathBuf>> {
        let parent = format!("\nPPid:\t{}\n", self.process.id());
        let is_child = |process: &PathBuf| {
            fs::read_to_string(process.join("status")).is_ok_and(|status| status.contains(&parent))
        };
        Ok(fs::read_dir("/proc")?.flatten().map(|entry| entry.path()).filter(is_child).collect())
    }

    /// Fails unless SIGTERM stops it cleanly.
    pub fn terminate(mut self) -> Fallible<()> {
        self.signal("TERM")?;
        let deadline = Instant::now() + PATIENCE;
        while Instant::now() < deadline {
            match self.process.try_wait()? {
                Some(status) if status.success() => return Ok(()),
                Some(status) => {
                    return Err(format!("SIGTERM ended the server with {status}").into());
                }
                None => thread::sleep(Duration::from_millis(10)),
            }
        }
        Err("SIGTERM did not end the server".into())
    }

    fn signal(&self, name: &str) -> Fallible<()> {
        Command::new("sh").arg("-c").arg(format!("kill -{name} {}", self.process.id())).status()?;
        Ok(())
    }

    fn words_after(&self, start: &str) -> Fallible<String> {
        loop {
            if let Some((_, rest)) = self.output.recv_timeout(PATIENCE)?.split_once(start) {
                return Ok(rest.to_owned());
            }
        }
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.process.kill().and_then(|()| self.process.wait()).ok();
    }
}
