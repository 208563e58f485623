// The shadows of sprites. Those of scenery go into the terrain's light; the rest are carved into the frame's alpha.

const STRENGTH = 0.47;
const COLOR = vec3f(0.0, 0.04, 0.08);

@group(1) @binding(2) var light: texture_2d<f32>;

struct Shadow {
    @builtin(position) position: vec4f,
    // In the atlas, then in the terrain's light.
    @location(0) uvs: vec4f,
    @location(1) opacity: f32,
}

@vertex
fn place(@builtin(vertex_index) vertex: u32, quad: Quad) -> Shadow {
    let texel = quad_corner(vertex) * vec2f(quad.area.zw);
    let px = px_from_texel(quad, texel);
    let uv = (vec2f(quad.area.xy) + texel) / vec2f(textureDimensions(atlas));
    return Shadow(clip_from_px(px), vec4f(uv, cache_uv(px)), quad.tint.a);
}

// The share of the ground's colour that is left, given how far it is shaded already.
fn left_after(shade: f32, in: Shadow) -> vec4f {
    let already = textureSample(light, crisp_sampler, in.uvs.zw).a;
    return vec4f((1.0 - shade * in.opacity * STRENGTH) / (1.0 - already * STRENGTH));
}

@fragment
fn carve_crisp(in: Shadow) -> @location(0) vec4f {
    return left_after(textureSample(atlas, crisp_sampler, in.uvs.xy).a, in);
}

@fragment
fn carve_smooth(in: Shadow) -> @location(0) vec4f {
    return left_after(textureSample(atlas, smooth_sampler, in.uvs.xy).a, in);
}

@fragment
fn resolve() -> @location(0) vec4f {
    return vec4f(COLOR, 1.0);
}

struct Still {
    @builtin(position) position: vec4f,
    @location(0) texel: vec2f,
    @location(1) first_texel_and_opacity: vec3f,
}

@vertex
fn place_still(@builtin(vertex_index) vertex: u32, quad: Quad) -> Still {
    let texel = padded_corner(quad.area, vertex);
    return Still(clip_from_cache_px(px_from_texel(quad, texel)), texel, vec3f(vec2f(quad.area.xy), quad.tint.a));
}

@fragment
fn still(in: Still) -> @location(0) vec4f {
    return sample_atlas(atlas, in.first_texel_and_opacity.xy, in.texel) * in.first_texel_and_opacity.z;
}
