//! The nature sheet: trees, small plants, rocks and ore.

mod trees;

pub use trees::bush;

use crate::model::{Model, aimed, paint::*};
use crate::random::even_in_disc;
use crate::render::Style;
use crate::sprite::{Role, Sprite, Stance, Traits};
use glam::{Vec2, Vec3, vec3};

/// Flatter than the buildings' camera, so that trunks show under their crowns.
const PLANT: Style = Style { pitch_degrees: 38.0, outline: 0.16, shadow_length: 1.0 };
const MINERAL: Style = Style { pitch_degrees: 45.0, outline: 0.25, shadow_length: 1.0 };

pub fn sprites() -> Vec<Sprite> {
    let tree = Traits { role: Some(Role::Cover), ..Traits::default() };
    let (low, leaning) = (Traits::default(), Traits { stance: Some(Stance::Leans), ..Traits::default() });
    let mut sprites = Vec::new();
    let mut add = |kind: &str, variants: usize, style, traits: &Traits, build: fn(&mut Model, usize)| {
        for variant in 0..variants {
            let seed = kind.bytes().map(u32::from).sum::<u32>() * 16 + variant as u32;
            let model = move || Model::build(seed, |m| build(m, variant));
            sprites.push(
                Sprite::modelled(format!("{kind}/{variant}"), style, model).with(traits).default_if(variant == 0),
            );
        }
    };
    add("oak", 6, PLANT, &tree, trees::oak);
    add("pine", 6, PLANT, &tree, trees::pine);
    add("birch", 6, PLANT, &tree, trees::birch);
    add("bush", 4, PLANT, &low, trees::bush);
    add("reeds", 4, PLANT, &low, reeds);
    add("flowers", 5, PLANT, &low, flowers);
    add("rock", 5, MINERAL, &leaning, rock);
    add("gold_ore", 3, MINERAL, &leaning, |m, _| ore(m, Paint::new(0x80766a, Finish::Craggy), GOLD));
    add("iron_ore", 3, MINERAL, &leaning, |m, _| {
        ore(m, Paint::new(0x8a5e46, Finish::Craggy), Paint::new(0x9aa6b6, Finish::Metal))
    });
    sprites
}

/// A few blades of grass, to seat things in the ground.
pub fn tuft(m: &mut Model, root: Vec2, height: f32) {
    for _ in 0..7 {
        let (tip, paint) = (root + m.dice.in_disc(height * 0.6), m.vary(Paint::new(0x79a23c, Finish::Leafy), 0.15));
        let height = height * m.dice.between(0.6, 1.1);
        m.spindle(root.extend(-0.03), tip.extend(height), [0.015; 2], paint).lit_as = Some(Vec3::Z);
    }
}

/// A large boulder among smaller ones, about `radius` in all. Returns each one's centre and radii.
fn outcrop(m: &mut Model, radius: f32, boulders: usize, paint: Paint) -> Vec<(Vec3, Vec3)> {
    let spin = Vec2::from_angle(m.dice.angle());
    let add_boulder = |index: usize| {
        let size = radius * 0.72 / (1.0 + index as f32 * 0.42);
        let place = spin.rotate(even_in_disc(index, boulders)).normalize()
            * (radius - size)
            * (index as f32 + 0.3).min(1.0)
            * 1.2;
        let (centre, radii) = (place.extend(size * 0.35), vec3(1.1, 1.0, m.dice.between(1.0, 1.55)) * size);
        let paint = m.vary(paint, 0.08);
        m.rock(centre, radii, paint);
        (centre, radii)
    };
    (0..boulders).map(add_boulder).collect()
}

fn rock(m: &mut Model, variant: usize) {
    let (radius, boulders) = [(0.46, 5), (0.34, 3), (0.54, 7), (0.24, 4), (0.42, 2)][variant];
    outcrop(m, radius, boulders, CRAG);
    for _ in 0..3 {
        let root = Vec2::from_angle(m.dice.between(0.2, 3.0)) * radius * 0.85;
        tuft(m, root, 0.16);
    }
}

/// Dark rock from which a few clusters of crystals grow.
fn ore(m: &mut Model, stone: Paint, metal: Paint) {
    for (centre, radii) in outcrop(m, 0.48, 6, stone).into_iter().take(4) {
        let outward = (m.dice.in_cube(0.35) + vec3(-0.1, 0.5, 0.7)).normalize();
        for index in 0..7 {
            let splay = even_in_disc(index, 7).extend(0.0);
            let size = (0.045 + radii.x * 0.24) * (1.15 - 0.65 * splay.length());
            let (root, paint) = (centre + (outward * 0.62 + splay * 0.5) * radii, m.vary(metal, 0.07));
            m.place(aimed(root, Vec3::Z + outward * 0.3 + splay * 0.8), |m| {
                m.rock(Vec3::Z * size * 0.7, vec3(1.0, 1.0, 1.8) * size, paint);
            });
        }
    }
}

fn reeds(m: &mut Model, variant: usize) {
    for stalk in 0..34 + variant * 6 {
        let root = m.dice.in_disc(0.2 + 0.03 * variant as f32);
        let tip = (root * 1.5 + m.dice.in_disc(0.12)).extend(m.dice.between(0.4, 0.85));
        let paint = LEAF.shaded(0.85).towards(Paint::matte(0xb4b45c), m.dice.between(0.0, 0.8));
        m.spindle(root.extend(-0.2), tip, [0.022, 0.016], paint).lit_as = Some(vec3(-0.3, 0.4, 0.87));
        if stalk % 8 == 0 {
            m.limb(&[(tip - Vec3::Z * 0.06, 0.024), (tip + Vec3::Z * 0.06, 0.024)], LEATHER);
        }
    }
}

fn flowers(m: &mut Model, variant: usize) {
    const BLOOMS: usize = 9;
    let petals = Paint::new([0xfaf5e6, 0xf6d23c, 0xdc4632, 0x8a8ae6, 0xee9cc0][variant], Finish::Leafy);
    for index in 0..BLOOMS {
        let root = even_in_disc(index, BLOOMS) * 0.32 + m.dice.in_disc(0.08);
        let head = root.extend(m.dice.between(0.12, 0.2));
        tuft(m, root, 0.12);
        for petal in 0..5 {
            let outward = Vec2::from_angle(petal as f32 * std::f32::consts::TAU / 5.0) * 0.026;
            m.egg(head + outward.extend(-outward.y * 0.5), vec3(0.021, 0.021, 0.012), petals);
        }
        m.ball(head + Vec3::Z * 0.008, 0.014, Paint::matte(0xe8a820));
    }
}
