//! The minimap follows the game by small changes.

use image::{RgbaImage, imageops};
use ringfort::Art;
use ringfort::map::{Basis, Layout};
use ringfort::sim::*;
use ringfort::view::{Minimap, team};

use crate::support::*;

#[test]
fn its_changes_add_up_to_a_fresh_picture() {
    for basis in [Basis::SQUARE, Basis::ISOMETRIC] {
        let (mut map, art) = (country(2, 96, Layout::Skirmish), Art::bundled());
        map.set_basis(basis);
        let setup = Setup { seed: 1, mode: Mode::Skirmish, seats: Seat::rivals([Some(Strength::Hard); 2]) };
        let mut game = Game::new(map, Rules::bundled(), &setup).unwrap();
        let (mut minimap, mut shown) = (Minimap::new(game.world().map(), &art, 150), RgbaImage::new(150, 150));
        for round in 0..40 {
            minimap.update(&game.known(US));
            let (corner, pixels) = minimap.take_changes().unwrap();
            assert!(round == 0 || pixels.len() < shown.len());
            imageops::replace(&mut shown, &pixels, corner.x.into(), corner.y.into());
            let mut fresh = Minimap::new(game.world().map(), &art, 150);
            fresh.update(&game.known(US));
            assert!(fresh.take_changes().unwrap().1 == shown);
            minimap.update(&game.known(US));
            assert!(minimap.take_changes().is_none());
            game.run(100);
        }
        let keep = minimap.px_from_tile().transform_point2(game.world().map().landmarks.starts[0].as_vec2()).as_uvec2();
        assert!((keep.y - 3..keep.y + 3).any(|y| shown[(keep.x, y)].0 == team(US).color().to_array()));
    }
}
