//! Gives a node a socket and the real clock, on a thread of its own.

use std::io;
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr, ToSocketAddrs, UdpSocket};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use super::lobby::Lobby;
use super::node::{Datagram, Identity, Node};

/// For an address that names none.
pub const DEFAULT_PORT: u16 = 7417;
const PERIOD: Duration = Duration::from_millis(4);
/// After the machine has slept, the game does not rush to make the time up.
const LONGEST_STEP: Duration = Duration::from_millis(250);

/// An address that cannot be used.
#[derive(Debug, thiserror::Error)]
#[error("cannot {verb} {address}: {cause}")]
pub struct SocketError {
    verb: &'static str,
    address: String,
    cause: io::Error,
}

/// The thread that carries a node's packets. Dropping it says goodbye and closes the port.
pub struct Pump {
    /// The node.
    pub node: Node,
    /// The socket's own.
    pub address: SocketAddr,
    stop: Arc<AtomicBool>,
    thread: Option<JoinHandle<()>>,
}

impl Node {
    /// Hosts at `ADDRESS:PORT`, or at an address alone with [`DEFAULT_PORT`].
    ///
    /// # Errors
    /// If that is not an address of this machine, or the port is taken.
    pub fn host_on(address: &str, identity: &Identity, lobby: Lobby) -> Result<Pump, SocketError> {
        let open = || Pump::start(UdpSocket::bind(resolve(address)?)?, Self::host(identity, lobby));
        open().map_err(|cause| SocketError { verb: "host on", address: address.into(), cause })
    }

    /// Begins to look for a host, by its address or its name.
    ///
    /// # Errors
    /// If there is no such name.
    pub fn join_at(address: &str, identity: &Identity) -> Result<Pump, SocketError> {
        let open = || {
            let host = resolve(address)?;
            let own = match host.ip() {
                loopback if loopback.is_loopback() => loopback,
                IpAddr::V4(_) => Ipv4Addr::UNSPECIFIED.into(),
                IpAddr::V6(_) => Ipv6Addr::UNSPECIFIED.into(),
            };
            Pump::start(UdpSocket::bind((own, 0))?, Self::guest(identity, host))
        };
        open().map_err(|cause| SocketError { verb: "join", address: address.into(), cause })
    }
}

/// Where a name has both kinds of address, as `localhost` does, both ends take IPv4.
fn resolve(address: &str) -> io::Result<SocketAddr> {
    let address = address.trim();
    let has_port = address.contains(':') && address.parse::<IpAddr>().is_err();
    let found = if has_port { address.to_socket_addrs() } else { (address, DEFAULT_PORT).to_socket_addrs() };
    found?.min_by_key(SocketAddr::is_ipv6).ok_or(io::ErrorKind::NotFound.into())
}

impl Pump {
    fn start(socket: UdpSocket, node: Node) -> io::Result<Self> {
        socket.set_nonblocking(true)?;
        let (address, stop) = (socket.local_addr()?, Arc::<AtomicBool>::default());
        let (pumped, stopped) = (node.clone(), Arc::clone(&stop));
        let thread =
            std::thread::Builder::new().name("network".into()).spawn(move || run(&socket, &pumped, &stopped))?;
        Ok(Self { node, address, stop, thread: Some(thread) })
    }
}

impl Drop for Pump {
    fn drop(&mut self) {
        self.stop.store(true, Ordering::Relaxed);
        self.thread.take().map(JoinHandle::join);
    }
}

fn run(socket: &UdpSocket, node: &Node, stop: &AtomicBool) {
    // A packet that cannot be sent is as good as lost, and the protocol allows for that.
    let send = |datagrams: Vec<Datagram>| datagrams.iter().for_each(|(to, bytes)| drop(socket.send_to(bytes, to)));
    let (mut buffer, mut last) = ([0; 1500], Instant::now());
    while !stop.load(Ordering::Relaxed) {
        let began = Instant::now();
        while began.elapsed() < PERIOD {
            match socket.recv_from(&mut buffer) {
                Ok((length, from)) => node.receive(from, &mut buffer[..length]),
                Err(error) if error.kind() == io::ErrorKind::WouldBlock => break,
                Err(_) => {}
            }
        }
        send(node.advance(std::mem::replace(&mut last, Instant::now()).elapsed().min(LONGEST_STEP)));
        std::thread::sleep(PERIOD.saturating_sub(began.elapsed()));
    }
    send(node.leave());
}
