//! One connection, inside its encryption: renet's reliable messages, and beside them the pipe.

use std::net::{IpAddr, Ipv4Addr, SocketAddr};
use std::time::Duration;

use renet::{ChannelConfig, ConnectionConfig, RenetClient, SendType};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::message::{Breach, encode};
use super::meter::{Meter, Stamp};
use super::pipe::Pipe;
use crate::input::packed;

/// It must never change, or two versions could not tell each other that they differ.
pub const NETCODE_ID: u64 = u64::from_le_bytes(*b"Ringfort");
/// netcode has a guest name the host's address, which behind a port forward the two do not agree on. Both name this.
pub const ANY_HOST: SocketAddr = SocketAddr::new(IpAddr::V4(Ipv4Addr::LOCALHOST), 1);
pub const TIMEOUT: Duration = Duration::from_secs(10);

/// The first bytes of renet's packets. Its sliced ones are refused: no message needs them, and it trusts their indices.
const RELIABLE: u8 = 0;
const ACKNOWLEDGEMENT: u8 = 4;
const BEAT: u8 = 255;
const SIGNATURE_BYTES: usize = 16;
const CHANNEL: u8 = 0;
const CHANNEL_BYTES: usize = 512 << 10;
const BETWEEN_BEATS: Duration = Duration::from_millis(55);
/// renet acknowledges acknowledgements for ever, so when it has nothing to say it is seldom asked.
const BETWEEN_FLUSHES: [Duration; 2] = [Duration::from_millis(30), Duration::from_millis(500)];

/// Whether a packet has room for the sequence number that its first byte promises, and that number is
/// far from overflowing. renetcode assumes both before it has checked the key, and panics otherwise.
pub fn is_well_framed(packet: &[u8]) -> bool {
    let digits = packet.first().map_or(0, |prefix| usize::from(prefix >> 4));
    digits <= 8 && packet.len() > digits + SIGNATURE_BYTES && (digits < 8 || packet[8] < u8::MAX)
}

#[derive(Serialize, Deserialize)]
struct Beat<'a> {
    stamp: Stamp,
    acknowledged: u64,
    offset: u64,
    bytes: &'a [u8],
}

pub struct Link {
    pub pipe: Pipe,
    pub meter: Meter,
    /// Something new is in the pipe.
    pub is_urgent: bool,
    /// Of reliable packets, in all.
    pub bytes_heard: usize,
    pub has_heard: bool,
    reliable: RenetClient,
    now: Duration,
    heard_at: Duration,
    beat_at: Duration,
    flushed_at: Duration,
    owes_answer: bool,
}

impl Link {
    pub fn new() -> Self {
        let send_type = SendType::ReliableOrdered { resend_time: Duration::from_millis(300) };
        let channels = vec![ChannelConfig { channel_id: CHANNEL, max_memory_usage_bytes: CHANNEL_BYTES, send_type }];
        let mut reliable = RenetClient::new(ConnectionConfig {
            available_bytes_per_tick: 48_000,
            server_channels_config: channels.clone(),
            client_channels_config: channels,
        });
        reliable.set_connected();
        let (pipe, meter, now, heard_at, beat_at, flushed_at) = Default::default();
        Self {
            pipe,
            meter,
            is_urgent: false,
            bytes_heard: 0,
            has_heard: false,
            reliable,
            now,
            heard_at,
            beat_at,
            flushed_at,
            owes_answer: false,
        }
    }

    pub fn age(&self) -> Duration {
        self.now
    }

    pub fn silence(&self) -> Duration {
        self.now - self.heard_at
    }

    pub fn receive(&mut self, payload: &[u8]) -> Result<(), Breach> {
        (self.heard_at, self.has_heard) = (self.now, true);
        match payload {
            [BEAT, beat @ ..] => {
                let Beat { stamp, acknowledged, offset, bytes } = packed::value(beat)?;
                self.meter.note(stamp, self.now);
                return self.pipe.take_in(acknowledged, offset, bytes);
            }
            [RELIABLE, ..] => (self.owes_answer, self.bytes_heard) = (true, self.bytes_heard + payload.len()),
            [ACKNOWLEDGEMENT, ..] => {}
            _ => return Err(Breach),
        }
        self.reliable.process_packet(payload);
        Ok(())
    }

    pub fn send(&mut self, message: &impl Serialize) {
        self.reliable.send_message(CHANNEL, encode(message));
    }

    /// What the other end has not taken may fill only a part of what it can hold, since it holds what comes early.
    pub fn has_room(&self) -> bool {
        self.reliable.channel_available_memory(CHANNEL) > CHANNEL_BYTES * 3 / 4
    }

    pub fn is_drained(&self) -> bool {
        self.reliable.channel_available_memory(CHANNEL) == CHANNEL_BYTES
    }

    pub fn next_message<T: DeserializeOwned>(&mut self) -> Result<Option<T>, Breach> {
        if self.reliable.is_disconnected() {
            return Err(Breach);
        }
        Ok(self.reliable.receive_message(CHANNEL).map(|bytes| packed::value(&bytes)).transpose()?)
    }

    /// Lets time pass, and returns the payloads to send.
    pub fn advance(&mut self, elapsed: Duration) -> Vec<Vec<u8>> {
        self.now += elapsed;
        self.reliable.update(elapsed);
        let mut payloads = Vec::new();
        if self.now - self.flushed_at >= BETWEEN_FLUSHES[usize::from(self.is_drained() && !self.owes_answer)] {
            (payloads, self.flushed_at, self.owes_answer) = (self.reliable.get_packets_to_send(), self.now, false);
        }
        if std::mem::take(&mut self.is_urgent) || self.now - self.beat_at >= BETWEEN_BEATS {
            let acknowledged = self.pipe.received;
            let beat = |(offset, bytes)| {
                encode(&(BEAT, Beat { stamp: self.meter.stamp(self.now), acknowledged, offset, bytes }))
            };
            payloads.extend(self.pipe.slices().into_iter().map(beat));
            self.beat_at = self.now;
        }
        payloads
    }
}
