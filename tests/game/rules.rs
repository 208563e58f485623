//! Rules files, right and wrong.

use ringfort::Art;
use ringfort::map::Layout;
use ringfort::sim::*;
use ringfort::view::PlayerView;
use serde_json::{Value, json};

use crate::support::*;

#[test]
fn a_wrong_field_is_named() {
    let cases: [(&str, Value, &[&str]); 11] = [
        ("/version", json!(2), &["version", "2"]),
        ("/units/archer/health", json!("lots"), &["units.archer.health"]),
        ("/units/archer/health", json!(0), &["units.archer.health", "from 1"]),
        ("/units/archer/speed", json!(-1), &["units.archer.speed", "-1"]),
        ("/units/archer/sight", json!(40), &["units.archer.sight", "31"]),
        ("/units/archer/cost", json!({"stone": 1}), &["units.archer.cost", "stone", "gold"]),
        ("/units/archer/attack/reload", json!(0.001), &["units.archer.attack.reload"]),
        ("/units/rider/attack/percent_against", json!({"dragon": 5}), &["percent_against", "dragon"]),
        ("/buildings/barracks/trains", json!(["knight"]), &["buildings.barracks.trains", "knight", "spearman"]),
        ("/start/building", json!("house"), &["start.building", "vital"]),
        ("/defence/waves/2", json!({}), &["defence.waves[2]"]),
    ];
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("mine.json");
    for (pointer, value, words) in cases {
        std::fs::write(&path, rules_text(|rules| *rules.pointer_mut(pointer).unwrap() = value)).unwrap();
        let message = Rules::open(&path).unwrap_err().to_string();
        assert!(words.iter().chain(&["mine.json"]).all(|word| message.contains(word)), "{message}");
    }
}

#[test]
fn the_ai_wins_under_rules_with_other_names_and_a_view_says_what_art_they_lack() {
    let text = Rules::bundled().text().replace("worker", "serf").replace("barracks", "hall").replace('\n', "\r\n");
    let setup = Setup { seed: 1, mode: Mode::Skirmish, seats: Seat::rivals([Some(Strength::Hard), None]) };
    let mut game =
        Game::new(country(1, 64, Layout::Skirmish), Rules::parse(&format!("\u{feff}{text}")).unwrap(), &setup).unwrap();
    game.run_until(20_000, |game| game.world().outcome().is_some());
    assert!(game.known(US).is_out(THEM));
    assert!(PlayerView::new(&game.known(US), &Art::bundled()).err().unwrap().to_string().contains("serf"));
}
