//! Files of soldiers that march out from a town and back. Where they are depends only on the time.

use glam::{IVec2, Vec2};
use ringfort::{Art, Map, Sprite, Team};

use super::ways::Ways;
use super::{Gait, Piece};

const SPACING_TILES: f32 = 1.1;

struct Company {
    kind: &'static str,
    soldiers: u32,
    tiles_per_second: f32,
    range: Option<f32>,
    goal: [i32; 2],
}

const COMPANIES: [Company; 6] = [
    Company { kind: "archer", soldiers: 6, tiles_per_second: 1.4, range: Some(5.0), goal: [22, 6] },
    Company { kind: "spearman", soldiers: 8, tiles_per_second: 1.2, range: None, goal: [6, 20] },
    Company { kind: "archer", soldiers: 4, tiles_per_second: 1.3, range: Some(5.0), goal: [-22, 3] },
    Company { kind: "rider", soldiers: 4, tiles_per_second: 2.2, range: None, goal: [19, -13] },
    Company { kind: "worker", soldiers: 3, tiles_per_second: 1.0, range: None, goal: [-12, -13] },
    Company { kind: "catapult", soldiers: 1, tiles_per_second: 0.7, range: Some(8.0), goal: [-12, 16] },
];

pub struct Patrol {
    company: &'static Company,
    team: Team,
    gait: Gait,
    /// A closed loop, with a point for each tile walked.
    route: Vec<Vec2>,
}

pub fn around(map: &Map, art: &Art, site: IVec2, team: Team) -> Vec<Patrol> {
    let ways = Ways::from(map, site);
    let patrol = |company: &'static Company| {
        let out = ways.towards(site + IVec2::from(company.goal));
        let route = lanes(&out);
        (out.len() > 3).then(|| Patrol { company, team, gait: Gait::of(art, company.kind), route })
    };
    COMPANIES.iter().filter_map(patrol).collect()
}

impl Patrol {
    pub fn at(&self, time: f64) -> impl Iterator<Item = Piece> {
        let length = self.route.len() as f64;
        (0..self.company.soldiers).map(move |rank| {
            let ahead = f64::from(rank as f32 * SPACING_TILES) + length * 0.2;
            let walked = ((time * f64::from(self.company.tiles_per_second) + ahead) % length) as f32;
            let [from, to] = [0, 1].map(|next| self.route[(walked as usize + next) % self.route.len()]);
            let sprite = Sprite::new(self.gait.walking(to - from, walked), from.lerp(to, walked.fract()));
            Piece { sprite: sprite.of_team(self.team), range: self.company.range, is_unit: true }
        })
    }
}

/// Out along one side of a way and back along the other, with its corners rounded.
fn lanes(way: &[IVec2]) -> Vec<Vec2> {
    let tiles: Vec<Vec2> = way.iter().chain(way.iter().rev()).map(|tile| tile.as_vec2() + 0.5).collect();
    let near = |index: usize, step: usize| tiles[(index + step) % tiles.len()];
    let point = |index| {
        let middle = (near(index, 0) + near(index, 1) * 2.0 + near(index, 2)) / 4.0;
        middle + (near(index, 2) - near(index, 0)).normalize_or_zero().perp() * 0.25
    };
    (0..tiles.len()).map(point).collect()
}
