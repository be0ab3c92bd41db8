//! Starting and stopping the server.

use std::io::{self, ErrorKind, IsTerminal};
use std::net::{Ipv4Addr, SocketAddr};
use std::sync::Arc;
use std::time::Duration;

use app::organiser::LINK_MINUTES;
use axum::serve::ListenerExt;
use engine::PoolConfig;
use tokio::net::TcpListener;
use tokio::sync::oneshot;
use tokio::time::timeout;

use super::engines::EngineArgs;
use super::{Fatal, addresses, front_end, launch, without_stockfish};
use crate::data::DataFolder;
use crate::features::Features;
use crate::http::{self, ServerNames};
use crate::network::Network;
use crate::people::Admission;

/// How long requests in flight get to finish when the server is told to stop.
const DRAIN: Duration = Duration::from_secs(3);

#[derive(Debug, clap::Args)]
pub struct ServeArgs {
    /// The address and port to serve on
    #[arg(
        long,
        env = "ROOKERY_LISTEN",
        value_name = "ADDR:PORT",
        default_value = "127.0.0.1:8064",
        value_parser = socket_address
    )]
    listen: SocketAddr,
    /// Serve other devices too: listen on every interface, and print the addresses and a QR code
    #[arg(long, env = "ROOKERY_LAN", value_parser = clap::builder::FalseyValueParser::new())]
    lan: bool,
    /// Do not announce rookery.local to other devices
    #[arg(long, env = "ROOKERY_NO_MDNS", value_parser = clap::builder::FalseyValueParser::new())]
    no_mdns: bool,
    /// Open the club in this machine's browser, as its organiser if it has none
    #[arg(long)]
    open: bool,
    #[command(flatten)]
    engines: EngineArgs,
    /// Another host name to answer to; repeat it or separate names with commas
    #[arg(long, env = "ROOKERY_ALLOW_HOST", value_name = "NAME", value_delimiter = ',')]
    allow_host: Vec<String>,
    #[command(flatten)]
    admission: Admission,
}

impl ServeArgs {
    /// What the flags ask for.
    fn configured(&self) -> SocketAddr {
        if self.lan { (Ipv4Addr::UNSPECIFIED, self.listen.port()).into() } else { self.listen }
    }

    /// The same, unless an organiser has let other devices in.
    pub fn address(&self, data: &DataFolder) -> SocketAddr {
        match self.configured() {
            local if local.ip().is_loopback() && data.is_network_remembered() => {
                (Ipv4Addr::UNSPECIFIED, local.port()).into()
            }
            address => address,
        }
    }

    fn opens_browser(&self) -> bool {
        self.open || launch::is_double_click()
    }

    pub fn engines(&self) -> PoolConfig {
        self.engines.config()
    }
}

fn socket_address(text: &str) -> Result<SocketAddr, &'static str> {
    text.parse().or(Err("give an IP address and a port, such as 127.0.0.1:8080"))
}

pub fn run(args: ServeArgs, data: &DataFolder) -> Result<(), Fatal> {
    if args.opens_browser() && data.is_served() {
        println!("Rookery is running already.");
        launch::open_browser(&addresses::own(args.configured()));
        return Ok(());
    }
    // A player takes two connections, and many systems start a program with 1,024 files.
    rlimit::increase_nofile_limit(u64::MAX).ok();
    let runtime = tokio::runtime::Runtime::new()?;
    let outcome = runtime.block_on(serve(args, data));
    runtime.shutdown_timeout(DRAIN);
    outcome.inspect(|()| data.fold_logs())
}

async fn serve(args: ServeArgs, data: &DataFolder) -> Result<(), Fatal> {
    // The folder first: a second server on it usually wants the same port too, and another port
    // would not help it.
    let _lock = data.lock_for_server()?;
    let listener = bind(args.configured()).await?;
    data.check_before_serving()?;
    let (network, door) = Network::new(listener)?;
    let features =
        Arc::new(Features::start(data, network.clone(), args.engines(), args.admission).await?);
    let router = http::router(Arc::clone(&features), ServerNames::new(&args.allow_host));
    let stop_signal = stop_signal()?;
    #[cfg(unix)]
    count_tasks_on_signal()?;

    if let Err(problem) = front_end::describe() {
        println!("The browser app is missing: {problem}.");
    }
    println!("Games are kept in {}", data.path().display());
    match engine::locate(args.engines().engine.as_deref()) {
        Ok(path) => println!("Stockfish: {}", path.display()),
        Err(cause) => println!("Note: {}.", without_stockfish(cause)),
    }
    if args.admission.private {
        println!("The club is private: `rookery user invite` makes a code to sign up with.");
    }

    // A move is one small packet, which must not wait for the last one's acknowledgement.
    let listener = door.tap_io(|stream| drop(stream.set_nodelay(true)));
    let (stop, stopped) = oneshot::channel::<()>();
    let server = axum::serve(listener, router.into_make_service_with_connect_info::<SocketAddr>())
        .with_graceful_shutdown(async { drop(stopped.await) });
    let server = tokio::spawn(server.into_future());
    if data.is_network_remembered() && !network.is_fixed() {
        network
            .set_open(true)
            .await
            .unwrap_or_else(|cause| println!("Other devices cannot be let in: {cause}."));
    }
    if !args.no_mdns {
        network.announce();
    }
    welcome(&args, network.bound(), &features).await?;
    stop_signal.await;
    drop(stop);
    let (_, ()) = tokio::join!(timeout(DRAIN, server), features.library.imports.shutdown());
    features.shutdown().await;
    Ok(())
}

/// The organiser's link is a secret, and so never goes to a log or a pipe.
async fn welcome(args: &ServeArgs, bound: SocketAddr, features: &Features) -> Result<(), Fatal> {
    let (origin, is_terminal) = (addresses::own(bound), io::stdout().is_terminal());
    let link = if is_terminal || args.opens_browser() {
        features.people.first_organiser_link(args.opens_browser()).await?
    } else {
        None
    };
    addresses::announce(bound);
    if let Some(path) = link.as_ref().filter(|_| !args.opens_browser()) {
        println!(
            "The club has no organiser yet. To become one, open this within {LINK_MINUTES} minutes:\n{origin}{path}"
        );
    }
    if args.opens_browser() {
        println!("Leave this window open while the club is in use.");
        std::thread::spawn(move || {
            launch::open_browser(&(origin + link.as_deref().unwrap_or("/")))
        });
    }
    Ok(())
}

pub async fn bind(address: SocketAddr) -> Result<TcpListener, Fatal> {
    TcpListener::bind(address).await.map_err(|cause| {
        let advice = "choose another with --listen ADDR:PORT";
        match cause.kind() {
            ErrorKind::AddrInUse => {
                format!("port {} is already in use; stop what uses it, or {advice}", address.port())
            }
            _ => format!("cannot listen on {address}: {cause}; {advice}"),
        }
        .into()
    })
}

#[cfg(unix)]
pub fn stop_signal() -> io::Result<impl Future<Output = ()>> {
    use tokio::signal::unix::{SignalKind, signal};
    let (mut interrupt, mut terminate) =
        (signal(SignalKind::interrupt())?, signal(SignalKind::terminate())?);
    Ok(async move {
        tokio::select! {
            _ = interrupt.recv() => {}
            _ = terminate.recv() => {}
        }
    })
}

/// The one sign of a leak that the operating system cannot show.
#[cfg(unix)]
fn count_tasks_on_signal() -> io::Result<()> {
    use tokio::signal::unix::{SignalKind, signal};
    let mut asked = signal(SignalKind::user_defined1())?;
    tokio::spawn(async move {
        let metrics = tokio::runtime::Handle::current().metrics();
        while asked.recv().await.is_some() {
            println!("Tasks: {}", metrics.num_alive_tasks());
        }
    });
    Ok(())
}

/// Closing the window is how most people there stop it.
#[cfg(windows)]
pub fn stop_signal() -> io::Result<impl Future<Output = ()>> {
    use tokio::signal::windows::{ctrl_c, ctrl_close};
    let (mut interrupt, mut close) = (ctrl_c()?, ctrl_close()?);
    Ok(async move {
        tokio::select! {
            _ = interrupt.recv() => {}
            _ = close.recv() => {}
        }
    })
}
