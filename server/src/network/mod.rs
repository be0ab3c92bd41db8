//! Where the server listens, and how other devices find it.

mod addresses;
mod mdns;
mod share;

use std::io;
use std::net::{Ipv4Addr, SocketAddr};
use std::sync::Arc;

use app::Result;
use app::club::Share;
use app::organiser::OrganiserFault;
use axum::serve::Listener;
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::{mpsc, oneshot, watch};

pub use addresses::origins;

type Move = (SocketAddr, oneshot::Sender<io::Result<()>>);

#[derive(Clone)]
pub struct Network {
    /// What the flags asked for, with the port that it got.
    configured: SocketAddr,
    bound: watch::Receiver<SocketAddr>,
    moves: mpsc::Sender<Move>,
    local_name: Arc<watch::Sender<Option<String>>>,
}

/// A listener that can move to another address. Connections that it has accepted stay.
pub struct Door {
    /// `None` only if an address that it has just left was taken at once.
    listener: Option<TcpListener>,
    bound: watch::Sender<SocketAddr>,
    moves: mpsc::Receiver<Move>,
}

impl Network {
    pub fn new(listener: TcpListener) -> io::Result<(Self, Door)> {
        let configured = listener.local_addr()?;
        let ((bound, is_bound), (ask, moves)) = (watch::channel(configured), mpsc::channel(1));
        let network = Self { configured, bound: is_bound, moves: ask, local_name: Arc::default() };
        Ok((network, Door { listener: Some(listener), bound, moves }))
    }

    pub fn bound(&self) -> SocketAddr {
        *self.bound.borrow()
    }

    pub fn is_open(&self) -> bool {
        !self.bound().ip().is_loopback()
    }

    /// Whether the flags have let other devices in, which no page undoes.
    pub const fn is_fixed(&self) -> bool {
        !self.configured.ip().is_loopback()
    }

    /// Completes when someone at this address is no longer let in.
    pub async fn shuts_out(&self, is_remote: bool) {
        let mut bound = self.bound.clone();
        if !is_remote || bound.wait_for(|bound| bound.ip().is_loopback()).await.is_err() {
            std::future::pending().await
        }
    }

    /// Lets other devices in, or shuts them out again.
    pub async fn set_open(&self, is_open: bool) -> Result<()> {
        if self.is_fixed() {
            return Err(OrganiserFault::FixedAddress.into());
        }
        let address = if is_open {
            (Ipv4Addr::UNSPECIFIED, self.configured.port()).into()
        } else {
            self.configured
        };
        let (reply, outcome) = oneshot::channel();
        self.moves.send((address, reply)).await.or(Err(app::Error::Unreachable))?;
        let moved = outcome.await.or(Err(app::Error::Unreachable))?;
        Ok(moved.map_err(|cause| OrganiserFault::CannotListen(cause.to_string()))?)
    }

    /// Answers to `rookery.local` whenever other devices are let in.
    pub fn announce(&self) {
        tokio::spawn(mdns::announce(self.bound.clone(), Arc::clone(&self.local_name)));
    }

    /// The name and the port, while they are announced.
    pub fn local_name(&self) -> Option<String> {
        self.local_name.borrow().clone()
    }

    pub fn share(&self, origin: &str, path: &str) -> Result<Option<Share>> {
        share::share(self.bound(), origin, path)
    }
}

impl Door {
    /// The port is given up first, since one socket on all addresses excludes another on one.
    async fn move_to(&mut self, address: SocketAddr) -> io::Result<()> {
        let before = *self.bound.borrow();
        self.listener = None;
        match TcpListener::bind(address).await {
            Ok(listener) => {
                self.listener = Some(listener);
                self.bound.send_replace(address);
                Ok(())
            }
            Err(cause) => {
                let back = TcpListener::bind(before).await;
                self.listener = back
                    .inspect_err(|cause| {
                        tracing::error!("cannot listen on {before} again: {cause}")
                    })
                    .ok();
                Err(cause)
            }
        }
    }
}

impl Listener for Door {
    type Io = TcpStream;
    type Addr = SocketAddr;

    async fn accept(&mut self) -> (TcpStream, SocketAddr) {
        loop {
            let Self { listener, moves, .. } = self;
            tokio::select! {
                Some(caller) = async { Some(Listener::accept(listener.as_mut()?).await) } => return caller,
                Some((address, reply)) = moves.recv() => drop(reply.send(self.move_to(address).await)),
                else => std::future::pending().await,
            }
        }
    }

    fn local_addr(&self) -> io::Result<SocketAddr> {
        Ok(*self.bound.borrow())
    }
}
