//! Two clients on loopback.

use std::net::UdpSocket;
use std::time::{Duration, Instant};

use egui::{Event, Key};
use ringfort::sim::PlayerId;

use super::rig::*;

#[track_caller]
fn until(rigs: &mut [&mut Rig], is_done: impl Fn(&mut [&mut Rig]) -> bool) {
    let patience = Instant::now() + Duration::from_secs(60);
    while !is_done(rigs) {
        assert!(Instant::now() < patience, "{:?}", Vec::from_iter(rigs.iter_mut().map(|rig| rig.texts())));
        // As in a window, one that has gone to sleep gets no more frames.
        rigs.iter_mut().filter(|rig| rig.next_frame < Duration::MAX).for_each(|rig| rig.send([]));
        std::thread::sleep(Duration::from_millis(10));
    }
}

fn retype(rig: &mut Rig, field: &str, text: &str) {
    rig.press(field);
    rig.key(Key::End);
    field.chars().for_each(|_| rig.key(Key::Backspace));
    rig.send([Event::Text(text.into())]);
}

#[test]
fn two_meet_through_the_menus_chat_play_and_the_guest_gets_a_save_when_the_host_leaves() {
    let address = UdpSocket::bind("127.0.0.1:0").unwrap().local_addr().unwrap().to_string();
    let (host, guest) = (&mut Rig::new(), &mut Rig::new());
    ["Menu", "Host a game"].into_iter().for_each(|words| host.press(words));
    retype(host, "0.0.0.0:7417", &address);
    assert!(host.says(&address) && !host.says("0.0.0.0"));
    host.press("Open lobby");
    let texts = host.texts();
    let code = texts.iter().map(|(text, _)| text).find(|text| text.len() == 19 && text.matches('-').count() == 3);
    let code = code.unwrap_or_else(|| panic!("no join code among {texts:?}"));
    ["Menu", "Join a game"].into_iter().for_each(|words| guest.press(words));
    retype(guest, "Player", "Visitor");
    retype(guest, "Address or name, and any :port", &address);
    retype(guest, "From the host's lobby", &code.to_lowercase());
    guest.key(Key::Enter);
    let both = &mut [host, guest];
    until(both, |both| both[0].says("Visitor has joined") && both[1].says("Waiting for the host"));
    both[0].press("Start");
    until(both, |both| {
        both.iter().all(|rig| rig.client.session.network.is_some() && rig.client.session.status.tick.0 > 2)
    });
    assert!(both[1].client.session.status.viewer == Some(PlayerId(1)) && both[1].says("% lost"));

    both[1].key(Key::Enter);
    both[1].settle();
    both[1].send([both[1].key_event(Key::T, true), Event::Text("truce?".into())]);
    both[1].key(Key::Enter);
    until(both, |both| both[0].says("Visitor: truce?"));
    assert!(!both[1].client.session.keeps_ranges, "typing gives no commands");
    both[1].click(glam::Vec2::new(600.0, 380.0));
    both[1].key(Key::Q);
    until(both, |both| both[1].client.session.census.in_training == 1);

    both[0].client.session.network = None;
    until(both, |both| both[1].says("The host has closed the connection"));
    both[1].press("Go on with the AI");
    let session = &both[1].client.session;
    assert!(
        session.network.is_none() && session.status.viewer == Some(PlayerId(1)) && session.status.stock.gold == 200
    );
}
