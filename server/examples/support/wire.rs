//! The least HTTP that a browser's calls need. The benchmark shares its cores with the server, so
//! its own work is kept small.

use std::error::Error;
use std::path::Path;
use std::process::Command;
use std::time::Duration;

use serde_json::Value;
use tokio::io::{AsyncBufReadExt, AsyncReadExt, AsyncWriteExt, BufReader};
use tokio::net::TcpStream;
use tokio::time::timeout;
use tokio_tungstenite::tungstenite::client::IntoClientRequest;
use tokio_tungstenite::tungstenite::protocol::WebSocketConfig;
use tokio_tungstenite::{WebSocketStream, client_async_with_config};

pub type Fallible<T> = Result<T, Box<dyn Error + Send + Sync>>;
pub type Socket = WebSocketStream<TcpStream>;

/// A server that has hung holds its memory steady too, so silence must be a failure.
const PATIENCE: Duration = Duration::from_secs(30);

/// The server's answer, as opposed to a connection that failed.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct Refusal(String);

/// A guest with one kept-alive connection.
pub struct Browser {
    address: String,
    cookie: String,
    stream: BufReader<TcpStream>,
}

async fn connect(address: &str) -> Fallible<TcpStream> {
    let stream = TcpStream::connect(address).await?;
    stream.set_nodelay(true)?;
    Ok(stream)
}

impl Browser {
    pub async fn open(address: &str) -> Fallible<Self> {
        let stream = BufReader::new(connect(address).await?);
        let mut browser = Self { address: address.to_owned(), cookie: String::new(), stream };
        browser.call("play/overview", "{}").await?;
        Ok(browser)
    }

    pub async fn organiser(binary: &str, data: &Path, address: &str) -> Fallible<Self> {
        let link =
            Command::new(binary).args(["organiser-link", "--json", "--data"]).arg(data).output()?;
        let link: Value = serde_json::from_slice(&link.stdout)?;
        let mut browser = Self::open(address).await?;
        browser.request(&format!("GET {}", link["path"].as_str().ok_or("no link")?), "").await?;
        Ok(browser)
    }

    pub async fn person(&mut self) -> Fallible<u64> {
        Ok(self.call("people/me", "{}").await?["me"]["id"].as_u64().ok_or("no id")?)
    }

    /// The same person, at a server that has started again.
    pub async fn reconnect(&mut self, address: &str) -> Fallible<()> {
        self.stream = BufReader::new(connect(address).await?);
        address.clone_into(&mut self.address);
        Ok(())
    }

    pub async fn call(&mut self, endpoint: &str, body: &str) -> Fallible<Value> {
        let answer = timeout(PATIENCE, self.request(&format!("POST /api/{endpoint}"), body)).await;
        let (status, answer) =
            answer.map_err(|_| format!("{endpoint}: no answer in {PATIENCE:?}"))??;
        if !status.contains(" 200 ") {
            let (status, answer) = (status.trim_end(), String::from_utf8_lossy(&answer));
            return Err(Refusal(format!("{endpoint}: {status}: {answer}")).into());
        }
        Ok(serde_json::from_slice(&answer)?)
    }

    /// The answer's first line, and its body.
    async fn request(&mut self, target: &str, body: &str) -> Fallible<(String, Vec<u8>)> {
        let Self { address, cookie, stream } = self;
        let length = body.len();
        let request = format!(
            "{target} HTTP/1.1\r\nhost: {address}\r\ncookie: {cookie}\r\ncontent-length: {length}\r\n\r\n{body}"
        );
        stream.write_all(request.as_bytes()).await?;
        let (mut status, mut line, mut answer) = (String::new(), String::new(), Vec::new());
        if stream.read_line(&mut status).await? == 0 {
            return Err(format!("{target}: the connection closed").into());
        }
        while stream.read_line(&mut line).await? > "\r\n".len() {
            match line.trim_end().split_once(": ") {
                Some(("content-length", length)) => answer.resize(length.parse()?, 0),
                Some(("set-cookie", value)) => *cookie = value.split(';').take(1).collect(),
                _ => {}
            }
            line.clear();
        }
        stream.read_exact(&mut answer).await?;
        Ok((status, answer))
    }

    pub async fn socket(&self) -> Fallible<Socket> {
        self.feed("socket").await
    }

    pub async fn feed(&self, endpoint: &str) -> Fallible<Socket> {
        let mut request = format!("ws://{}/api/{endpoint}", self.address).into_client_request()?;
        request.headers_mut().insert("cookie", self.cookie.parse()?);
        request.headers_mut().insert("origin", format!("http://{}", self.address).parse()?);
        let config = WebSocketConfig::default().read_buffer_size(2048);
        let opening =
            client_async_with_config(request, connect(&self.address).await?, Some(config));
        let (socket, _) = timeout(PATIENCE, opening).await??;
        Ok(socket)
    }
}
