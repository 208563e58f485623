// The shaded ground above, and a row of five smaller panes below it.

@group(1) @binding(0) var cache: texture_2d<f32>;
@group(1) @binding(1) var light: texture_2d<f32>;
@group(1) @binding(2) var soils_low: texture_2d<f32>;
@group(1) @binding(3) var soils_high: texture_2d<f32>;
@group(1) @binding(4) var marks: texture_2d<f32>;
@group(1) @binding(5) var relief: texture_2d<f32>;
@group(1) @binding(6) var fog: texture_2d<f32>;

const SPLIT = 0.75;

@vertex
fn cover(@builtin(vertex_index) vertex: u32) -> @builtin(position) vec4f {
    return clip_from_unit(quad_corner(vertex));
}

fn stored(texture: texture_2d<f32>, uv: vec2f) -> vec4f {
    return textureSampleLevel(texture, crisp_sampler, uv, 0.0);
}

fn small_pane(index: u32, uv: vec2f) -> vec3f {
    switch index {
        case 0u: {
            let texel = stored(light, uv);
            return mix(vec3f(0.8), vec3f(0.1, 0.35, 0.7), texel.r) * texel.a;
        }
        case 1u: {
            let low = mat4x3f(0.3, 0.55, 0.2, 0.65, 0.62, 0.3, 0.5, 0.35, 0.2, 0.9, 0.8, 0.55);
            let high = mat4x3f(0.5, 0.5, 0.5, 1.0, 1.0, 1.0, 0.2, 0.35, 0.3, 0.1, 0.25, 0.1);
            return low * stored(soils_low, uv) + high * stored(soils_high, uv);
        }
        case 2u: {
            return stored(marks, uv).rbg;
        }
        case 3u: {
            let texel = stored(relief, uv);
            return vec3f(texel.xy * 0.5 + 0.5, texel.z);
        }
        default: {
            return stored(fog, uv).rgb;
        }
    }
}

@fragment
fn panes(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let at = position.xy / globals.size_px;
    if at.y < SPLIT {
        let uv = (at - vec2f(1.0 - SPLIT, 0.0)) / SPLIT;
        return vec4f(textureSampleLevel(cache, smooth_sampler, uv, 0.0).rgb * f32(uv.x > 0.0), 1.0);
    }
    let uv = vec2f(fract(at.x * 5.0), (at.y - SPLIT) / (1.0 - SPLIT));
    return vec4f(small_pane(u32(at.x * 5.0), uv) * f32(all(uv > vec2f(0.012, 0.02))), 1.0);
}
