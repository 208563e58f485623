// A translucent surface. Depth sets how much of the sand shows; ripples bend the light and lap at the shore.

const SHALLOW = vec3f(0.16, 0.60, 0.62);
const DEEP = vec3f(0.07, 0.28, 0.46);
const FOAM = vec3f(0.93, 0.97, 0.96);

struct Params {
    // Where the picture's corner is, in tile widths.
    corner: vec2f,
    // How much the projection flattens the surface.
    flattening: f32,
}

@group(0) @binding(3) var<uniform> params: Params;
@group(1) @binding(0) var light: texture_2d<f32>;
@group(1) @binding(1) var ripples: texture_2d<f32>;

struct Fragment {
    @builtin(position) position: vec4f,
    @location(0) light_uv: vec2f,
    // Two sheets of ripples, drifting across each other.
    @location(1) ripple_uvs: vec4f,
}

@vertex
fn place(@builtin(vertex_index) vertex: u32, @location(0) corners_px: vec4u) -> Fragment {
    let px = span_px(corners_px, vertex);
    let ground = (params.corner + px / globals.zoom) / vec2f(1.0, params.flattening * 0.5 + 0.5);
    let drift = fract(globals.time / vec4f(50.0, 120.0, -75.0, 60.0));
    let sheets = vec4f(ground / vec2f(9.0, 4.7), (ground + ground.yx * vec2f(0.4, -0.15)) / vec2f(11.9, 7.3)) + drift;
    return Fragment(clip_from_px(px), cache_uv(px), sheets);
}

// From close by, a ripple's texels are larger than pixels.
@fragment
fn near_surface(in: Fragment) -> @location(0) vec4f {
    let first = textureSample(ripples, smooth_sampler, in.ripple_uvs.xy);
    return surface(in, first + textureSample(ripples, smooth_sampler, in.ripple_uvs.zw));
}

@fragment
fn far_surface(in: Fragment) -> @location(0) vec4f {
    let first = textureSample(ripples, crisp_sampler, in.ripple_uvs.xy);
    return surface(in, first + textureSample(ripples, crisp_sampler, in.ripple_uvs.zw));
}

fn surface(in: Fragment, sheets: vec4f) -> vec4f {
    let bed = textureSample(light, crisp_sampler, in.light_uv);
    // Ripples smaller than a few pixels would only sparkle.
    let detail = saturate((globals.zoom - 5.0) / 18.0);
    let wave = (sheets - 1.0) * detail;
    let sunlight = bed.a;

    // The edge only ever draws back from the true shoreline, so it never reaches dry land.
    let depth = bed.r - saturate(0.5 + wave.w * 1.5) * 0.04;
    let murk = saturate(depth * 1.22);
    let alpha = 0.2 + 0.76 * murk;
    let color = mix(SHALLOW, DEEP, murk * murk) * (0.8 + 0.2 * sunlight + wave.y * 0.3 + wave.w * 0.1);

    let caustic = saturate(1.0 - abs(wave.z) * 14.0) * (1.0 - murk) * 0.2 * detail;
    let glint = saturate((wave.y + wave.w * 0.3 - 0.43) * 8.0) * 0.75 + saturate(wave.y - 0.1) * 0.3;
    let lap = abs(fract(depth * 5.0 + globals.time * 0.25 + wave.w * 1.3) - 0.5);
    let surf = saturate(1.0 - depth * 3.6) * saturate(lap * 7.0 - 2.3 + wave.z * 3.0);
    let foam = saturate(1.15 - depth * 15.0 + wave.z * 1.4) * saturate(1.0 - depth * 6.0) + surf * 0.75;
    let white = max((caustic + glint) * sunlight, saturate(foam) * 0.85 * detail);
    return mix(vec4f(color * alpha, alpha), vec4f(FOAM, 1.0), white) * saturate(depth * (8.0 + globals.zoom * 1.2));
}
