// Fills the target from a rectangle of the source, which may wrap around.

struct Source {
    min: vec2f,
    size: vec2f,
}

@group(0) @binding(3) var<uniform> params: Source;
@group(1) @binding(0) var source: texture_2d<f32>;

struct Fragment {
    @builtin(position) position: vec4f,
    @location(0) uv: vec2f,
}

@vertex
fn cover(@builtin(vertex_index) vertex: u32) -> Fragment {
    let corner = quad_corner(vertex);
    return Fragment(clip_from_unit(corner), params.min + params.size * corner);
}

@fragment
fn exact(in: Fragment) -> @location(0) vec4f {
    return textureSample(source, crisp_sampler, in.uv);
}

@fragment
fn stretched(in: Fragment) -> @location(0) vec4f {
    return textureSample(source, smooth_sampler, in.uv);
}

@fragment
fn to_linear(in: Fragment) -> @location(0) vec4f {
    let gamma = textureSample(source, crisp_sampler, in.uv);
    let curve = pow((gamma.rgb + 0.055) / 1.055, vec3f(2.4));
    return vec4f(select(curve, gamma.rgb / 12.92, gamma.rgb <= vec3f(0.04045)), gamma.a);
}
