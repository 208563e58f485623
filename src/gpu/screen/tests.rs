//! Every outcome of asking for a frame, fed to a real window's surface.

use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};
use std::sync::Arc;

use glam::{UVec2, uvec2};
use wgpu::CurrentSurfaceTexture::{Lost, Occluded, Outdated, Suboptimal, Success, Timeout, Validation};
use winit::event_loop::EventLoop;
use winit::platform::x11::EventLoopBuilderExtX11;
use winit::window::Window;

use super::Screen;

const SIZE: UVec2 = uvec2(800, 600);
const IS_CHILD: &str = "RINGFORT_HAS_TEST_DISPLAY";

/// The display is named by the environment, so the test runs itself again with one of its own.
#[test]
fn every_outcome_is_survived() {
    if std::env::var_os(IS_CHILD).is_some() {
        return try_every_outcome();
    }
    let mut server = Command::new("Xvfb");
    server.args(["-displayfd", "1", "-nolisten", "tcp"]).stdout(Stdio::piped()).stderr(Stdio::null());
    let mut server = server.spawn().expect("Xvfb must be installed");
    let number = BufReader::new(server.stdout.take().unwrap()).lines().next().unwrap().unwrap();
    let mut child = Command::new(std::env::current_exe().unwrap());
    let output =
        child.arg("every_outcome_is_survived").env(IS_CHILD, "1").env("DISPLAY", format!(":{number}")).output();
    server.kill().and_then(|()| server.wait()).unwrap();
    let said = String::from_utf8(output.unwrap().stdout).unwrap();
    assert!(said.contains("ok. 1 passed"), "{said}");
}

fn try_every_outcome() {
    let event_loop = EventLoop::builder().with_x11().with_any_thread(true).build().unwrap();
    #[expect(deprecated, reason = "no events are needed")]
    let window = Arc::new(event_loop.create_window(Window::default_attributes()).unwrap());
    let show = |screen: &mut Screen| {
        let frame = screen.next_frame(SIZE).unwrap().expect("a frame comes");
        screen.present(frame);
    };
    let mut screen = Screen::open(window.clone()).unwrap();
    assert!(screen.next_frame(UVec2::ZERO).unwrap().is_none());
    for outcome in [Timeout, Occluded, Outdated, Lost] {
        assert!(screen.acquire(SIZE, |_| outcome).unwrap().is_none());
        show(&mut screen);
    }
    let suboptimal = screen.acquire(SIZE, |surface| match surface.get_current_texture() {
        Success(frame) => Suboptimal(frame),
        other => other,
    });
    screen.present(suboptimal.unwrap().expect("it is still drawn"));
    show(&mut screen);

    assert!(screen.acquire(SIZE, |_| Validation).is_err() && screen.is_lost());
    drop(screen);
    let mut screen = Screen::open(window.clone()).unwrap();
    show(&mut screen);
    screen.gpu().device.destroy();
    assert!(screen.next_frame(SIZE).is_err() && screen.is_lost());
    drop(screen);
    show(&mut Screen::open(window).unwrap());
}
