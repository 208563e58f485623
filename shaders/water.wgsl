// A translucent surface. Depth sets how much of the sand shows; ripples bend the light and lap at the shore.

const SHALLOW = vec3f(0.20, 0.62, 0.62);
const DEEP = vec3f(0.07, 0.27, 0.44);
const SKY = vec3f(0.62, 0.80, 0.92);
const FOAM = vec3f(0.93, 0.97, 0.96);

@group(1) @binding(0) var light: texture_2d<f32>;
@group(1) @binding(1) var ripples: texture_2d<f32>;

struct Fragment {
    @builtin(position) position: vec4f,
    @location(0) light_uv: vec2f,
    // Two sheets of ripples, drifting across each other.
    @location(1) ripple_uvs: vec4f,
}

@vertex
fn place(@builtin(vertex_index) vertex: u32, cell: Cell) -> Fragment {
    let ground = cell_ground(cell, vertex);
    let drift = fract(globals.time / vec4f(60.0, 150.0, -90.0, 72.0));
    let sheets = vec4f(ground / vec2f(13.0, 7.3), (ground + ground.yx * vec2f(0.4, -0.15)) / vec2f(21.7, 10.9)) + drift;
    let px = cell_px(cell, vertex);
    return Fragment(clip_from_px(px), cache_uv(px), sheets);
}

@fragment
fn surface(in: Fragment) -> @location(0) vec4f {
    let bed = textureSample(light, crisp_sampler, in.light_uv);
    let first = textureSample(ripples, smooth_sampler, in.ripple_uvs.xy) - 0.5;
    let second = textureSample(ripples, smooth_sampler, in.ripple_uvs.zw) - 0.5;
    // Ripples smaller than a few pixels would only sparkle.
    let detail = saturate((globals.zoom - 4.0) / 16.0);
    let wave = (first + second) * detail;
    let sunlight = 1.0 - bed.a;

    // The edge only ever draws back from the true shoreline, so it never leaves the cells that are drawn.
    let depth = 0.42 * bed.r / (1.001 - bed.r) - saturate(0.5 + wave.w * 1.5) * 0.018;
    let murk = saturate(depth / (depth + 0.42) * 1.22);
    var color = mix(SHALLOW, DEEP, murk * murk) * (0.86 + 0.14 * sunlight);
    var alpha = 0.16 + 0.8 * murk;

    let facing = wave.y * 1.1 - wave.x * 0.5;
    color *= 1.0 + facing * 0.3 + wave.w * 0.1;
    let sheen = saturate(facing * 1.6 - 0.1) * 0.3;
    let glint = saturate((facing + wave.w * 0.45 - 0.47) * 7.0) * sunlight * 0.8;

    let lap = abs(fract(depth * 9.0 + globals.time * 0.25 + wave.w * 1.3) - 0.5) * 2.0;
    let surf = saturate(1.0 - depth * 9.0) * saturate(lap * 3.0 - 1.9 + wave.z * 2.5);
    let foam = saturate(saturate(1.0 - depth * 38.0 + wave.z * 1.6) * saturate(1.0 - depth * 14.0) * 0.9 + surf * 0.6) * detail;

    var out = vec4f(color * alpha, alpha);
    out = mix(out, vec4f(SKY, 1.0), sheen);
    out = mix(out, vec4f(FOAM * (0.8 + 0.2 * sunlight), 1.0), max(foam * 0.85, glint));
    return out * saturate(depth * (20.0 + globals.zoom * 3.0));
}
