//! The convex solids that every model is made of, each in its own space.

use glam::{Vec3, Vec3A, vec3a};

#[derive(Clone, Copy)]
pub struct Ray {
    pub origin: Vec3A,
    pub direction: Vec3A,
}

impl Ray {
    pub fn at(&self, distance: f32) -> Vec3A {
        self.origin + self.direction * distance
    }
}

/// One flat side of a hull: the points where `normal.dot(point) == offset`.
#[derive(Clone, Copy)]
pub struct Face {
    pub normal: Vec3A,
    pub offset: f32,
}

#[derive(Clone)]
pub enum Shape {
    /// The unit sphere.
    Ball,
    Block {
        half: Vec3A,
    },
    /// A cut cone along z, with one radius at each end.
    Rod {
        half_length: f32,
        radii: [f32; 2],
    },
    /// What lies behind all of `faces`, which must fit within `half` of the origin.
    Hull {
        faces: Vec<Face>,
        half: Vec3A,
        bevel: f32,
    },
}

/// Edges are sharp in outline and only lit as if rounded, which at this size looks the same and costs far less.
pub struct Normals {
    pub flat: Vec3A,
    pub bevelled: Vec3A,
}

const BLOCK_BEVEL: f32 = 0.03;

impl Shape {
    /// Half the size of a box around the origin that holds the shape.
    pub fn half_size(&self) -> Vec3A {
        match self {
            Self::Ball => Vec3A::ONE,
            Self::Block { half } | Self::Hull { half, .. } => *half,
            Self::Rod { half_length, radii } => Vec3A::splat(radii[0].max(radii[1])).with_z(*half_length),
        }
    }

    /// How far along `ray` it enters the shape, if it does so ahead of its origin.
    pub fn entry(&self, ray: Ray) -> Option<f32> {
        let Ray { origin, direction } = ray;
        let distance = match self {
            Self::Ball => {
                // Measured from the closest approach, since tiny leaves seen from afar would lose all precision.
                let closest = -origin.dot(direction) / direction.length_squared();
                let depth = 1.0 - ray.at(closest).length_squared();
                (depth > 0.0).then(|| closest - (depth / direction.length_squared()).sqrt())?
            }
            Self::Block { half } => {
                let (a, b) = ((-*half - origin) / direction, (*half - origin) / direction);
                Some(a.min(b).max_element()).filter(|&near| near <= a.max(b).min_element())?
            }
            Self::Rod { half_length, radii } => rod_entry(ray, *half_length, *radii)?,
            Self::Hull { faces, .. } => hull_entry(ray, faces)?,
        };
        (distance > 0.0).then_some(distance)
    }

    pub fn normals(&self, point: Vec3A) -> Normals {
        match self {
            Self::Ball => Normals { flat: point, bevelled: point },
            Self::Block { half } => {
                let sides = (0..3).map(|i| (Vec3A::AXES[i] * point[i].signum(), half[i] - point[i].abs()));
                blend_sides(sides, BLOCK_BEVEL.min(half.min_element()))
            }
            Self::Rod { half_length, radii } => {
                let slope = (radii[1] - radii[0]) / (2.0 * half_length);
                let (radius, outward) = (radii[0] + slope * (point.z + half_length), point.with_z(0.0));
                let side = (outward.normalize_or_zero().with_z(-slope).normalize(), radius - outward.length());
                let cap = (vec3a(0.0, 0.0, point.z.signum()), half_length - point.z.abs());
                blend_sides([side, cap].into_iter(), (BLOCK_BEVEL * 0.6).min(*half_length))
            }
            Self::Hull { faces, bevel, .. } => {
                blend_sides(faces.iter().map(|face| (face.normal, face.offset - face.normal.dot(point))), *bevel)
            }
        }
    }
}

impl Face {
    pub fn through(point: Vec3, normal: Vec3) -> Self {
        let normal = normal.normalize();
        Self { normal: normal.into(), offset: normal.dot(point) }
    }
}

/// Takes each side's normal with the point's distance from that side.
fn blend_sides(sides: impl Iterator<Item = (Vec3A, f32)>, bevel: f32) -> Normals {
    let (mut nearest, mut normals) = (f32::MAX, Normals { flat: Vec3A::Z, bevelled: Vec3A::ZERO });
    for (normal, distance) in sides {
        normals.bevelled += normal * (1.0 - distance / bevel).max(0.0);
        if distance < nearest {
            (nearest, normals.flat) = (distance, normal);
        }
    }
    normals.bevelled = normals.bevelled.normalize_or(normals.flat);
    normals
}

fn rod_entry(ray: Ray, half_length: f32, radii: [f32; 2]) -> Option<f32> {
    let closest = -ray.origin.dot(ray.direction) / ray.direction.length_squared();
    let (origin, direction) = (ray.at(closest), ray.direction);
    let facing_end = usize::from(direction.z < 0.0);
    let to_cap = (-half_length.copysign(direction.z) - origin.z) / direction.z;
    if (origin + direction * to_cap).truncate().length_squared() <= radii[facing_end].powi(2) {
        return Some(closest + to_cap);
    }
    let slope = (radii[1] - radii[0]) / (2.0 * half_length);
    let (radius, growth) = (radii[0] + slope * (origin.z + half_length), slope * direction.z);
    let a = direction.truncate().length_squared() - growth * growth;
    let half_b = origin.truncate().dot(direction.truncate()) - radius * growth;
    let c = origin.truncate().length_squared() - radius * radius;
    let to_side = (-half_b - (half_b * half_b - a * c).sqrt()) / a;
    ((origin.z + direction.z * to_side).abs() <= half_length).then_some(closest + to_side)
}

fn hull_entry(ray: Ray, faces: &[Face]) -> Option<f32> {
    let (mut near, mut far) = (f32::MIN, f32::MAX);
    for face in faces {
        let approach = face.normal.dot(ray.direction);
        let crossing = (face.offset - face.normal.dot(ray.origin)) / approach;
        if approach.is_sign_negative() { near = near.max(crossing) } else { far = far.min(crossing) }
    }
    (near <= far).then_some(near)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rays_enter_at_the_surface() {
        let from_east = Ray { origin: vec3a(5.0, 0.0, 0.0), direction: Vec3A::NEG_X };
        let cone = Shape::Rod { half_length: 1.0, radii: [2.0, 0.0] };
        for shape in [Shape::Ball, Shape::Block { half: Vec3A::ONE }, cone] {
            assert!((shape.entry(from_east).unwrap() - 4.0).abs() < 1e-5);
            assert_eq!(shape.entry(Ray { direction: Vec3A::X, ..from_east }), None);
        }
    }
}
