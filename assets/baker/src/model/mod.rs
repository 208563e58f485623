//! A model is a heap of painted convex parts: every stone, roof tile and leaf is one.
//!
//! Model space is x east, y south, z up, in tile widths. Things face south until they are turned.

pub mod paint;
pub mod shape;

use crate::random::{Dice, even_on_sphere};
use glam::{Affine3A, Mat3, Quat, Vec2, Vec3, Vec3A, vec3};
use paint::Paint;
use shape::{Face, Shape};

/// What a part is for, which decides when it is seen.
#[derive(Clone, Copy, PartialEq, Default)]
pub enum Layer {
    /// Only on the finished thing.
    #[default]
    Trim,
    /// The trodden ground under a building.
    Site,
    /// Timbers, which go up first.
    Frame,
    /// Walls and roofs.
    Shell,
    /// Only while building.
    Scaffold,
    /// Stands in for the next tile's wall or fence: never seen, but it shades, so that light matches across the join.
    Neighbour,
}

impl Layer {
    /// Trodden ground lies below this height, and casts no shadow.
    pub const SITE_HEIGHT: f32 = 0.012;
}

#[derive(Clone)]
pub struct Part {
    pub shape: Shape,
    pub model_from_part: Affine3A,
    pub paint: Paint,
    pub layer: Layer,
    /// Lights the part as if it faced mostly this way, so that many leaves shade as one round mass.
    pub lit_as: Option<Vec3>,
    /// Below 1 the part shows the terrain through it; other parts never show through.
    pub opacity: f32,
}

impl Part {
    /// Turns the part about its own centre and axes.
    pub fn turn(&mut self, rotation: Quat) -> &mut Self {
        self.model_from_part *= Affine3A::from_quat(rotation);
        self
    }

    /// The lowest and highest corners of a box that holds the part.
    pub fn bounds(&self) -> (Vec3A, Vec3A) {
        let (axes, centre) = (self.model_from_part.matrix3, self.model_from_part.translation);
        let reach = match self.shape {
            Shape::Ball => (axes.x_axis.powf(2.0) + axes.y_axis.powf(2.0) + axes.z_axis.powf(2.0)).map(f32::sqrt),
            _ => axes.abs() * self.shape.half_size(),
        };
        (centre - reach, centre + reach)
    }
}

#[derive(Clone, Default)]
pub struct Model {
    pub parts: Vec<Part>,
    pub dice: Dice,
    placement: Affine3A,
    layer: Layer,
}

/// A placement at a point, turned clockwise on screen by `yaw` radians.
pub fn at(x: f32, y: f32, z: f32, yaw: f32) -> Affine3A {
    Affine3A::from_rotation_translation(Quat::from_rotation_z(yaw), vec3(x, y, z))
}

/// A placement at `origin` whose z runs `along` and whose x stays level.
pub fn aimed(origin: Vec3, along: Vec3) -> Affine3A {
    let z = along.normalize();
    let x = z.cross(Vec3::Z).normalize_or(Vec3::X);
    Affine3A::from_mat3_translation(Mat3::from_cols(x, z.cross(x), z), origin)
}

/// The middles of `count` equal steps from 0 to 1.
pub fn steps(count: usize) -> impl Iterator<Item = f32> + Clone {
    (0..count).map(move |index| (index as f32 + 0.5) / count as f32)
}

/// How many things about `size` long fill `length`.
pub fn fitting(length: f32, size: f32) -> usize {
    (length / size).round().max(1.0) as usize
}

impl Model {
    pub fn build(seed: u32, build: impl FnOnce(&mut Self)) -> Self {
        let mut model = Self { dice: Dice::new(seed), ..Self::default() };
        build(&mut model);
        model
    }

    /// Adds parts in a space of their own.
    pub fn place(&mut self, placement: Affine3A, build: impl FnOnce(&mut Self)) {
        let outer = self.placement;
        self.placement = outer * placement;
        build(self);
        self.placement = outer;
    }

    pub fn scaled(&mut self, scale: f32, build: impl FnOnce(&mut Self)) {
        self.place(Affine3A::from_scale(Vec3::splat(scale)), build);
    }

    /// Adds parts to `layer`, unless an enclosing call has already chosen one.
    pub fn on(&mut self, layer: Layer, build: impl FnOnce(&mut Self)) {
        let outer = self.layer;
        self.layer = if outer == Layer::Trim { layer } else { outer };
        build(self);
        self.layer = outer;
    }

    /// `paint`, a little lighter or darker and warmer or cooler, as if mixed afresh.
    pub fn vary(&mut self, paint: Paint, amount: f32) -> Paint {
        let warmth = self.dice.spread(amount * 0.3);
        Paint { color: paint.color * (1.0 + self.dice.spread(amount)) * vec3(1.0 + warmth, 1.0, 1.0 - warmth), ..paint }
    }

    fn add(&mut self, shape: Shape, placement: Affine3A, paint: Paint) -> &mut Part {
        let model_from_part = self.placement * placement;
        self.parts.push_mut(Part { shape, model_from_part, paint, layer: self.layer, lit_as: None, opacity: 1.0 })
    }

    pub fn block(&mut self, centre: Vec3, size: Vec3, paint: Paint) -> &mut Part {
        self.add(Shape::Block { half: (size / 2.0).into() }, Affine3A::from_translation(centre), paint)
    }

    pub fn ball(&mut self, centre: Vec3, radius: f32, paint: Paint) -> &mut Part {
        self.egg(centre, Vec3::splat(radius), paint)
    }

    pub fn egg(&mut self, centre: Vec3, radii: Vec3, paint: Paint) -> &mut Part {
        self.add(Shape::Ball, Affine3A::from_translation(centre) * Affine3A::from_scale(radii), paint)
    }

    /// An egg from one point to another, with a level and an upright radius: a leaf, a blade, a muscle.
    pub fn spindle(&mut self, from: Vec3, to: Vec3, radii: [f32; 2], paint: Paint) -> &mut Part {
        let scale = Affine3A::from_scale(vec3(radii[0], radii[1], from.distance(to) / 2.0));
        self.add(Shape::Ball, aimed(from.midpoint(to), to - from) * scale, paint)
    }

    pub fn beam(&mut self, from: Vec3, to: Vec3, section: [f32; 2], paint: Paint) -> &mut Part {
        let half = Vec3A::new(section[0], section[1], from.distance(to)) / 2.0;
        self.add(Shape::Block { half }, aimed(from.midpoint(to), to - from), paint)
    }

    pub fn cone(&mut self, from: Vec3, to: Vec3, radii: [f32; 2], paint: Paint) -> &mut Part {
        let shape = Shape::Rod { half_length: from.distance(to) / 2.0, radii };
        self.add(shape, aimed(from.midpoint(to), to - from), paint)
    }

    pub fn rod(&mut self, from: Vec3, to: Vec3, radius: f32, paint: Paint) -> &mut Part {
        self.cone(from, to, [radius; 2], paint)
    }

    /// An upright cone around the z axis, between two heights.
    pub fn drum(&mut self, heights: [f32; 2], radii: [f32; 2], paint: Paint) -> &mut Part {
        self.cone(Vec3::Z * heights[0], Vec3::Z * heights[1], radii, paint)
    }

    /// Cones with rounded joints through points, each with its radius.
    pub fn limb(&mut self, joints: &[(Vec3, f32)], paint: Paint) {
        for pair in joints.windows(2) {
            self.cone(pair[0].0, pair[1].0, [pair[0].1, pair[1].1], paint);
        }
        for &(centre, radius) in joints {
            self.ball(centre, radius, paint);
        }
    }

    /// A south-facing slab with a convex `outline` of (x, z) offsets from `origin`.
    pub fn plate(&mut self, origin: Vec3, outline: &[[f32; 2]], thickness: f32, paint: Paint) -> &mut Part {
        let middle = outline.iter().map(|&point| Vec2::from(point)).sum::<Vec2>() / outline.len() as f32;
        let corners: Vec<_> = outline.iter().map(|[x, z]| vec3(x - middle.x, 0.0, z - middle.y)).collect();
        let rim = corners.iter().zip(corners.iter().cycle().skip(1)).map(|(&from, &to)| {
            let normal = (to - from).cross(Vec3::Y);
            Face::through(from, normal * normal.dot(from).signum())
        });
        let faces = rim.chain([Vec3::Y, Vec3::NEG_Y].map(|side| Face::through(side * thickness / 2.0, side))).collect();
        let half = corners.iter().fold(Vec3::Y * thickness / 2.0, |half, corner| half.max(corner.abs())).into();
        let shape = Shape::Hull { faces, half, bevel: (thickness / 2.0).min(0.02) };
        self.add(shape, Affine3A::from_translation(origin + vec3(middle.x, 0.0, middle.y)), paint)
    }

    /// A boulder with random facets.
    pub fn rock(&mut self, centre: Vec3, radii: Vec3, paint: Paint) -> &mut Part {
        const FACETS: usize = 16;
        let mut faces: Vec<_> =
            Vec3::AXES.iter().flat_map(|&axis| [axis, -axis]).map(|n| Face::through(n, n)).collect();
        for index in 0..FACETS {
            let normal = (even_on_sphere(index, FACETS) + self.dice.in_cube(0.3)).normalize();
            faces.push(Face::through(normal * self.dice.between(0.72, 0.95), normal));
        }
        let placement = Affine3A::from_translation(centre) * Affine3A::from_scale(radii);
        let yaw = Quat::from_rotation_z(self.dice.angle());
        self.add(Shape::Hull { faces, half: Vec3A::ONE, bevel: 0.09 }, placement, paint).turn(yaw)
    }
}
