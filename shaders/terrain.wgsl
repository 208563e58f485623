// Shades ground into the terrain cache: what materials and a game's own pictures share.

// Towards the sun, with z up. It is lower than the sprites' sun, so that gentle slopes read.
const SUN = vec3f(-0.70, 0.32, 0.64);
const SUN_COLOR = vec3f(0.60, 0.54, 0.42);
const SKY_COLOR = vec3f(0.40, 0.46, 0.58);

// The share of the sun that a shadow takes away. It matches the shadows of sprites.
const SHADE = 0.8;

@group(1) @binding(3) var soils_low: texture_2d<f32>;
@group(1) @binding(4) var soils_high: texture_2d<f32>;
@group(1) @binding(5) var marks: texture_2d<f32>;
@group(1) @binding(6) var materials: texture_2d_array<f32>;
@group(1) @binding(7) var crags: texture_2d<f32>;
@group(1) @binding(8) var light: texture_2d<f32>;
@group(1) @binding(9) var tile_atlas: texture_2d<f32>;

@fragment
fn black() -> @location(0) vec4f {
    return vec4f(0.0, 0.0, 0.0, 1.0);
}

fn window_at(window: texture_2d<f32>, ground: vec2f) -> vec4f {
    return textureSample(window, smooth_sampler, window_uv(ground, textureDimensions(window)));
}

// What a colour is multiplied by: exactly 1 on level ground in the sun.
fn light_on(in: Ground, slope: vec2f) -> vec3f {
    let shade = 1.0 - textureSample(light, crisp_sampler, in.position.xy / globals.cache_size_px).a;
    let facing = dot(normalize(vec3f(-slope * 1.25, 1.0)), SUN) / SUN.z;
    // Slopes turned from the sun get a little light from the land round them.
    let bounce = saturate(0.7 - facing) * 0.2;
    // Those turned to it are held back, or their colours would burn out.
    let sunlight = max(min(facing * 0.9 + 0.1, facing * 0.62 + 0.38), 0.0);
    return SKY_COLOR * (1.0 + bounce) + SUN_COLOR * sunlight * (1.0 - shade * SHADE);
}
