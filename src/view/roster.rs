//! Draws what a map has standing ready, with no game: for an editor.

use glam::Vec2;
use rustc_hash::FxHashSet;

use super::buildings::joins;
use super::looks::Looks;
use super::{MissingArt, team};
use crate::art::Art;
use crate::map::{Map, Rect};
use crate::scene::{Ring, Scene, Sprite};
use crate::sim::{Kind, PlayerId, Point, Rules};

/// The pictures of every kind in some rules.
pub struct Roster(Looks);

impl Roster {
    /// # Errors
    /// If the rules name a sprite that `art` lacks.
    pub fn new(rules: &Rules, art: &Art) -> Result<Self, MissingArt> {
        Looks::new(rules, art).map(Self)
    }

    /// Adds the first building of each start, all that is placed, and if asked their weapons' rings in each seat's colour.
    pub fn show(&self, map: &Map, rules: &Rules, with_rings: bool, scene: &mut Scene) {
        let keeps = map
            .landmarks
            .starts
            .iter()
            .zip(0..8)
            .map(|(&start, seat)| (Kind::Building(rules.start.building), seat, rules.plot_at_start(start)));
        let placed = map
            .landmarks
            .placed
            .iter()
            .filter_map(|one| Some((rules.kind_named(&one.kind)?, one.seat, rules.plot_of(one))));
        let pieces =
            Vec::from_iter(keeps.chain(placed).filter(|(_, _, plot)| !map.bounds().intersect(*plot).is_empty()));
        let taken = FxHashSet::from_iter(pieces.iter().map(|&(kind, _, plot)| (kind, plot.min)));
        for (kind, seat, plot) in pieces {
            let (team, neighbours) = (team(PlayerId(seat)), joins(plot.min, |tile| taken.contains(&(kind, tile))));
            scene.sprites.extend(self.sprite(rules, kind, plot, neighbours).map(|sprite| sprite.of_team(team)));
            let (center, attack) = (Point::center_of(plot).in_tiles(), rules[kind].attack.as_ref());
            let range =
                attack.filter(|attack| with_rings && attack.missile.is_some()).map(|attack| attack.range.in_tiles());
            scene.rings.extend(range.map(|radius| Ring { center, radius, color: team.color().with_alpha(224) }));
        }
    }

    /// In no team's colour. A road has none. `neighbours` numbers a joining piece.
    pub fn sprite(&self, rules: &Rules, kind: Kind, plot: Rect, neighbours: usize) -> Option<Sprite> {
        let image = match kind {
            Kind::Unit(kind) => self.0.units.get(&kind)?.stand.towards(Vec2::ONE).at(0.0),
            Kind::Building(kind) => self.0.buildings.get(&kind)?.finished(&rules[kind], plot, neighbours),
        };
        Some(Sprite::new(image, Point::center_of(plot).in_tiles()))
    }
}
