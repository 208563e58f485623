// One segment of a ring, between two ribs. The fragment stages write the share of the ground that is left showing.

struct Params {
    half_width_px: f32,
}

@group(0) @binding(3) var<uniform> params: Params;

struct Segment {
    // A rib's outer and inner points, then its deep point and the inner point's distance from the middle of the line.
    @location(0) first_edges: vec4f,
    @location(1) first_deep: vec3f,
    @location(2) second_edges: vec4f,
    @location(3) second_deep: vec3f,
    @location(4) color: vec4f,
    // The part of it that is line, from 0 at the first rib to 1 at the second.
    @location(5) line: vec2f,
}

struct Rib {
    outer: vec2f,
    inner: vec2f,
    deep: vec2f,
    inner_depth_px: f32,
}

struct Fragment {
    @builtin(position) position: vec4f,
    @location(0) outward_px: f32,
    @location(1) color: vec4f,
}

fn rib_at(segment: Segment, along: f32) -> Rib {
    // Written out, since `mix` need not give its ends exactly, and neighbours must share theirs.
    let edges = segment.first_edges * (1.0 - along) + segment.second_edges * along;
    let deep = segment.first_deep * (1.0 - along) + segment.second_deep * along;
    return Rib(edges.xy, edges.zw, deep.xy, deep.z);
}

fn rib_of(segment: Segment, vertex: u32) -> Rib {
    return rib_at(segment, quad_corner(vertex).x);
}

fn across_band(rib: Rib, vertex: u32, color: vec4f) -> Fragment {
    let outward_px = select(params.half_width_px + 0.5, -rib.inner_depth_px, vertex >= 2u);
    return Fragment(clip_from_px(select(rib.outer, rib.inner, vertex >= 2u)), outward_px, color);
}

@vertex
fn line(@builtin(vertex_index) vertex: u32, segment: Segment) -> Fragment {
    return across_band(rib_at(segment, select(segment.line.x, segment.line.y, (vertex & 1u) == 1u)), vertex, segment.color);
}

@vertex
fn band(@builtin(vertex_index) vertex: u32, segment: Segment) -> Fragment {
    return across_band(rib_of(segment, vertex), vertex, segment.color);
}

@vertex
fn inside(@builtin(vertex_index) vertex: u32, segment: Segment) -> Fragment {
    let rib = rib_of(segment, vertex);
    return Fragment(clip_from_px(select(rib.inner, rib.deep, vertex >= 2u)), 0.0, segment.color);
}

@vertex
fn whole(@builtin(vertex_index) vertex: u32, segment: Segment) -> Fragment {
    let rib = rib_of(segment, vertex);
    return Fragment(clip_from_px(select(rib.outer, rib.deep, vertex >= 2u)), 0.0, segment.color);
}

fn left_showing(in: Fragment, past_middle_px: f32) -> vec4f {
    return vec4f(1.0 - in.color.a * saturate(params.half_width_px + 0.5 - past_middle_px));
}

@fragment
fn outer_edge(in: Fragment) -> @location(0) vec4f {
    return left_showing(in, in.outward_px);
}

@fragment
fn inner_edge(in: Fragment) -> @location(0) vec4f {
    return left_showing(in, -in.outward_px);
}

@fragment
fn both_edges(in: Fragment) -> @location(0) vec4f {
    return left_showing(in, abs(in.outward_px));
}

@fragment
fn opaque(in: Fragment) -> @location(0) vec4f {
    return vec4f(in.color.rgb, 1.0);
}

@fragment
fn translucent(in: Fragment) -> @location(0) vec4f {
    return vec4f(in.color.rgb * in.color.a, in.color.a);
}
