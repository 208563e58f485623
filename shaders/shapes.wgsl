// Filled and stroked shapes. A stroke fades over the last pixel of its width.

struct Vertex {
    @location(0) at_px: vec2f,
    // How far it is from the middle of its line, then half that line's width.
    @location(1) line_px: vec2f,
    @location(2) color: vec4f,
}

struct Fragment {
    @builtin(position) position: vec4f,
    @location(0) line_px: vec2f,
    @location(1) color: vec4f,
}

@vertex
fn place(in: Vertex) -> Fragment {
    return Fragment(clip_from_px(in.at_px), in.line_px, in.color);
}

@fragment
fn paint(in: Fragment) -> @location(0) vec4f {
    return in.color * saturate(min(in.line_px.y + 0.5 - abs(in.line_px.x), in.line_px.y * 2.0));
}
