//! The name `rookery.local`, which stays the same when the machine's address changes. Browsers keep
//! their cookies by name.

use std::net::SocketAddr;
use std::sync::Arc;

use mdns_sd::{DaemonEvent, IfKind, ServiceDaemon, ServiceInfo};
use tokio::sync::watch;

const HOST: &str = "rookery.local.";

type Name = watch::Sender<Option<String>>;

/// Whether a host name is one that a club announces: `rookery.local`, `rookery-2.local` and so on.
pub fn is_ours(host: &str) -> bool {
    let between = host.strip_prefix("rookery").and_then(|rest| rest.strip_suffix(".local"));
    between.is_some_and(|between| between.chars().all(|c| c == '-' || c.is_ascii_digit()))
}

pub async fn announce(mut bound: watch::Receiver<SocketAddr>, name: Arc<Name>) {
    loop {
        let address = *bound.borrow_and_update();
        let answering = async {
            if !address.ip().is_loopback()
                && let Err(cause) = answer(address, &name).await
            {
                tracing::warn!("cannot announce {HOST}: {cause}");
            }
            std::future::pending().await
        };
        tokio::select! {
            () = answering => {}
            changed = bound.changed() => if changed.is_err() { return },
        }
        name.send_replace(None);
    }
}

struct Responder(ServiceDaemon);

impl Drop for Responder {
    fn drop(&mut self) {
        drop(self.0.shutdown());
    }
}

/// If another club on the network has the name, this one gets another, such as `rookery-2.local`.
async fn answer(address: SocketAddr, name: &Name) -> mdns_sd::Result<()> {
    let responder = Responder(ServiceDaemon::new()?);
    let (daemon, ip, port) = (&responder.0, address.ip(), address.port());
    let mut service =
        ServiceInfo::new("_http._tcp.local.", "Rookery", HOST, (), port, None)?.enable_addr_auto();
    service.set_interfaces(vec![match ip {
        ip if !ip.is_unspecified() => IfKind::Addr(ip),
        ip if ip.is_ipv4() => IfKind::IPv4,
        _ => IfKind::All,
    }]);
    let (events, mut host) = (daemon.monitor()?, HOST.to_owned());
    daemon.register(service)?;
    while let Ok(event) = events.recv_async().await {
        match event {
            DaemonEvent::NameChange(change) if change.original == HOST => host = change.new_name,
            DaemonEvent::Announce(..) => {}
            _ => continue,
        }
        name.send_replace(Some(format!("{}:{port}", host.trim_end_matches('.'))));
    }
    Ok(())
}
