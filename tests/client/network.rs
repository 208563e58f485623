//! Real processes on loopback, with a lossy relay between them that stands for a port forward.

use std::io::{BufRead, BufReader, Read};
use std::net::{SocketAddr, UdpSocket};
use std::process::{Child, ChildStderr, Stdio};
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;
use ringfort::net::{Identity, Lockstep, Node};
use ringfort::sim::{Action, Point};
use serde_json::Value;

use crate::support::*;

/// Returns it with its address, its code and the rest of what it says.
fn host(folder: &Folder, options: &str) -> (Child, SocketAddr, String, BufReader<ChildStderr>) {
    let mut host = folder
        .command(&format!("simulate --host 127.0.0.1:0 {options}"))
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    let (mut said, mut line) = (BufReader::new(host.stderr.take().unwrap()), String::new());
    said.read_line(&mut line).unwrap();
    let (address, code) =
        line.trim().strip_prefix("ringfort: hosting on ").unwrap().split_once(", with the join code ").unwrap();
    (host, address.parse().unwrap(), code.into(), said)
}

/// Loses 30% each way, takes 50 to 150 ms, and sends some twice.
fn relay(socket: &UdpSocket, host: SocketAddr, is_done: &AtomicBool) {
    socket.set_read_timeout(Some(Duration::from_millis(2))).unwrap();
    let (mut rng, mut guest, mut flying, mut buffer) = (Pcg32::seed_from_u64(1), host, Vec::new(), [0; 1500]);
    while !is_done.load(Ordering::Relaxed) {
        if let Ok((length, from)) = socket.recv_from(&mut buffer) {
            guest = if from == host { guest } else { from };
            for _ in 0..[0, 0, 0, 1, 1, 1, 1, 1, 1, 2][rng.random_range(0..10)] {
                let due = Instant::now() + Duration::from_millis(rng.random_range(50..150));
                flying.push((due, if from == host { guest } else { host }, buffer[..length].to_vec()));
            }
        }
        flying
            .extract_if(.., |(due, ..)| *due <= Instant::now())
            .for_each(|(_, to, bytes)| drop(socket.send_to(&bytes, to)));
    }
}

#[test]
fn two_processes_end_on_one_hash_through_a_lossy_relay() {
    let (folder, socket, is_done) = (Folder::new(), UdpSocket::bind("127.0.0.1:0").unwrap(), AtomicBool::new(false));
    let (mut host, address, code, _said) = host(&folder, "--ticks 200 --seed 7 --ai hard --json");
    let join = format!(
        "simulate --join {} --code {code} --ticks 5 --record guest.rfplay --json",
        socket.local_addr().unwrap()
    );
    let (guest, host) = std::thread::scope(|scope| {
        scope.spawn(|| relay(&socket, address, &is_done));
        let guest = folder.command(&join).output().unwrap();
        if !guest.status.success() {
            host.kill().unwrap();
        }
        let host = host.wait_with_output().unwrap();
        is_done.store(true, Ordering::Relaxed);
        (guest, host)
    });
    assert!(guest.status.success() && host.status.success(), "{}", String::from_utf8_lossy(&guest.stderr));
    let [guest, host] = [guest, host].map(|output| serde_json::from_slice::<Value>(&output.stdout).unwrap());
    assert_eq!((&guest["hash"], &guest["ticks"]), (&host["hash"], &200.into()));
    assert_eq!(folder.json("replay guest.rfplay --verify --json")["hash"], host["hash"]);
}

#[test]
fn a_desync_is_named_and_leaves_a_replay() {
    let folder = Folder::new();
    let (mut host, address, code, mut said) = host(&folder, "--ticks 200");
    let pump = Node::join_at(&address.to_string(), &Identity::new("Astray", code.parse().unwrap())).unwrap();
    let mut lockstep = None;
    while host.try_wait().unwrap().is_none() {
        lockstep = lockstep.or_else(|| {
            let mut lockstep = Lockstep::arrived(&pump.node)?;
            let game = &mut lockstep.game;
            let (building, _) = game.world().known_to(game.own_seat)?.own_buildings().next()?;
            game.order(game.own_seat, Action::Rally { building, to: Point::middle_of(glam::ivec2(5, 5)) });
            Some(lockstep)
        });
        lockstep.iter_mut().for_each(|lockstep| drop(lockstep.step()));
        std::thread::sleep(Duration::from_millis(2));
    }
    let mut message = String::new();
    said.read_to_string(&mut message).unwrap();
    assert!(
        message.contains("Astray's game differs from the host's from tick") && message.contains("buildings"),
        "{message}"
    );
    let kept = message.lines().find_map(|line| line.strip_prefix("ringfort: the game so far is in ")).unwrap();
    assert_eq!(std::fs::read_dir(format!("{kept}/replays")).unwrap().count(), 1);
}

#[test]
fn a_port_that_is_taken_and_a_missing_code_are_named() {
    let (folder, taken) = (Folder::new(), UdpSocket::bind("127.0.0.1:0").unwrap());
    let address = taken.local_addr().unwrap().to_string();
    folder.assert_fails(&format!("simulate --host {address}"), &["cannot host on", &address]);
    assert_eq!(folder.command(&format!("simulate --join {address}")).output().unwrap().status.code(), Some(2));
}
