//! Another host, on loopback.

use std::io::{BufRead, BufReader, Write};
use std::net::TcpListener;
use std::sync::{Arc, Mutex};
use std::thread;

#[derive(Clone)]
pub struct Answer(Vec<u8>);

impl Answer {
    /// `headers` are whole lines.
    pub fn new(status: u16, headers: &str, body: impl AsRef<[u8]>) -> Self {
        let length = body.as_ref().len();
        let head = format!(
            "HTTP/1.1 {status} Mock\r\nConnection: close\r\nContent-Length: {length}\r\n{headers}\r\n"
        );
        Self([head.as_bytes(), body.as_ref()].concat())
    }

    pub fn ok(body: impl AsRef<[u8]>) -> Self {
        Self::new(200, "", body)
    }

    pub fn status(status: u16) -> Self {
        Self::new(status, "", "")
    }

    /// The connection breaks after this many bytes, the head included.
    pub fn cut_at(mut self, bytes: usize) -> Self {
        self.0.truncate(bytes);
        self
    }
}

pub struct Mock {
    pub url: String,
    requests: Arc<Mutex<Vec<String>>>,
}

impl Mock {
    /// `answer` is given each request's path, with its headers on the lines after it.
    pub fn start(mut answer: impl FnMut(&str) -> Answer + Send + 'static) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").expect("a free port");
        let url = format!("http://{}", listener.local_addr().expect("it is bound"));
        let requests = Arc::<Mutex<Vec<_>>>::default();
        let heard = Arc::clone(&requests);
        thread::spawn(move || {
            for mut stream in listener.incoming().flatten() {
                let lines = BufReader::new(&stream).lines().map_while(Result::ok);
                let head = lines
                    .take_while(|line| !line.is_empty())
                    .filter(|line| !line.starts_with("host:"));
                let request = head.collect::<Vec<_>>().join("\n").replacen("GET ", "", 1);
                heard.lock().expect("no test has panicked").push(request.clone());
                stream.write_all(&answer(&request).0).ok();
            }
        });
        Self { url, requests }
    }

    pub fn requests(&self) -> Vec<String> {
        self.requests.lock().expect("no test has panicked").clone()
    }
}
