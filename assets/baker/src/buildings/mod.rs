//! The buildings sheet: every building in every state, walls, fences and props.

mod barracks;
mod barriers;
mod castle;
pub mod fittings;
mod hall;
mod houses;
mod masonry;
mod mine;
mod props;
mod roof;
mod stages;

use crate::icons::{self, Outline};
use crate::model::Model;
use crate::render::Style;
use crate::sprite::{Role, Sprite, Stance, Traits};
use barriers::Joins;
use glam::{Vec2, vec2};
use std::f32::consts::SQRT_2;

const STYLE: Style = Style { pitch_degrees: 45.0, outline: 0.22, shadow_length: 1.0 };
/// An outline would draw a line across every join.
const JOINING: Style = Style { outline: 0.0, ..STYLE };
/// The piece of model ground that this camera shows as one square tile.
const TILE: Vec2 = vec2(1.0, SQRT_2);
/// The turn that shows one sunlit and one shaded wall; square on, a building looks flat.
const ASKEW: f32 = 0.46;

type Build = fn(&mut Model);

#[derive(Clone, Copy)]
struct Kind {
    name: &'static str,
    tiles: u8,
    icon: Outline,
    /// The first look is the usual one, from which the other states are made.
    looks: &'static [Build],
}

const WALL: Kind = Kind { name: "wall", tiles: 1, icon: icons::SQUARE, looks: &[|m| barriers::wall(m, Joins(0))] };
const KINDS: [Kind; 6] = [
    Kind { name: "keep", tiles: 4, icon: icons::CASTLE, looks: &[castle::keep] },
    Kind { name: "barracks", tiles: 3, icon: icons::HALL, looks: &[barracks::barracks] },
    Kind {
        name: "house",
        tiles: 2,
        icon: icons::COTTAGE,
        looks: &[houses::tiled_house, houses::thatched_house, houses::winged_house],
    },
    Kind { name: "mine", tiles: 2, icon: icons::MOUND, looks: &[mine::mine] },
    Kind { name: "tower", tiles: 1, icon: icons::TURRET, looks: &[castle::tower] },
    WALL,
];

pub fn sprites() -> Vec<Sprite> {
    let mut sprites: Vec<_> = KINDS.into_iter().flat_map(Kind::sprites).collect();
    let joining = Traits { stance: Some(Stance::Joins), ..Traits::default() };
    for bits in 0..16 {
        let piece = |kind: &str, build: fn(&mut Model, Joins)| {
            let model = move || stages::finished(Model::build(bits.into(), |m| build(m, Joins(bits))));
            Sprite::modelled(format!("{kind}/{bits}"), JOINING, model)
        };
        sprites.push(piece("wall", barriers::wall).with(&Traits { stance: Some(Stance::Joins), ..WALL.traits() }));
        sprites.push(piece("fence", barriers::fence).with(&joining).default_if(bits == 0));
    }
    let prop = |name, style, build: Build| Sprite::modelled(name, style, move || Model::build(7, build));
    sprites.extend([
        prop("well", STYLE, props::well),
        prop("cart", STYLE, props::cart).with(&Traits { stance: Some(Stance::Leans), ..Traits::default() }),
        prop("haystack", STYLE, props::haystack),
        prop("barrels", STYLE, props::barrels),
        prop("wheat", JOINING, props::wheat).with(&joining),
    ]);
    sprites
}

impl Kind {
    fn traits(self) -> Traits {
        Traits { role: Some(Role::Cover), icon: Some(icons::name(self.name)), stance: None }
    }

    fn sprites(self) -> Vec<Sprite> {
        let (name, footprint) = (self.name, TILE * f32::from(self.tiles));
        let model = move |look: usize| stages::on_site(look as u32 + 1, footprint, self.looks[look]);
        let mut sprites = vec![
            icons::sprite(name, self.icon, 14 + 6 * i32::from(self.tiles)),
            Sprite::modelled(format!("{name}/rubble"), STYLE, move || stages::ruined(model(0), footprint)),
            Sprite::modelled(format!("{name}/plan"), STYLE, move || Model::build(1, |m| stages::plan(m, footprint))),
        ];
        for look in 0..self.looks.len() {
            let name = if look == 0 { name.into() } else { format!("{name}/{look}") };
            sprites.push(Sprite::modelled(name, STYLE, move || stages::finished(model(look))).with(&self.traits()));
        }
        for (stage, progress) in [0.2, 0.62].into_iter().enumerate() {
            let model = move || stages::rising(model(0), footprint, progress);
            sprites.push(Sprite::modelled(format!("{name}/stage/{stage}"), STYLE, model).with(&self.traits()));
        }
        sprites
    }
}
