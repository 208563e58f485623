//! Dark oak, brass and parchment.

use egui::{
    Align2, Area, Color32, Context, CornerRadius, FontId, Id, Mesh, Painter, Pos2, Rect, Response, Sense, Shape,
    Stroke, StrokeKind, TextStyle, Ui, Vec2, vec2,
};

pub const PARCHMENT: Color32 = Color32::from_rgb(0xf6, 0xea, 0xce);
pub const FADED: Color32 = Color32::from_rgb(0xbc, 0xa9, 0x88);
pub const GOLD: Color32 = Color32::from_rgb(0xf0, 0xc6, 0x68);
pub const BRASS: Color32 = Color32::from_rgb(0xa0, 0x7c, 0x42);
pub const WARNING: Color32 = Color32::from_rgb(0xff, 0x8c, 0x74);
pub const HEALTHY: Color32 = Color32::from_rgb(0x7d, 0xc8, 0x4f);
pub const SOOT: Color32 = Color32::from_rgb(0x14, 0x0e, 0x08);
const OAK: [Color32; 2] = [Color32::from_rgb(0x3e, 0x2b, 0x1a), Color32::from_rgb(0x25, 0x19, 0x0f)];
const WELL: Color32 = Color32::from_rgb(0x1c, 0x13, 0x0b);
const BUTTON: Color32 = Color32::from_rgb(0x57, 0x3e, 0x24);
const HOVERED: Color32 = Color32::from_rgb(0x74, 0x54, 0x2f);
const CHOSEN: Color32 = Color32::from_rgb(0x8c, 0x62, 0x22);
const PLANK_POINTS: f32 = 23.0;

pub fn apply(context: &Context) {
    context.set_theme(egui::Theme::Dark);
    context.options_mut(|options| options.zoom_with_keyboard = false);
    context.global_style_mut(|style| {
        let sizes =
            [(TextStyle::Body, 15.0), (TextStyle::Button, 15.0), (TextStyle::Small, 13.0), (TextStyle::Heading, 24.0)];
        style.text_styles.extend(sizes.map(|(text, size)| (text, FontId::proportional(size))));
        (style.animation_time, style.interaction.tooltip_delay, style.interaction.selectable_labels) =
            (0.0, 0.15, false);
        style.interaction.show_tooltips_only_when_still = false;
        let spacing = &mut style.spacing;
        (spacing.item_spacing, spacing.button_padding, spacing.interact_size.y) =
            (vec2(8.0, 7.0), vec2(12.0, 4.0), 26.0);
        (spacing.tooltip_width, spacing.menu_margin, spacing.icon_width) = (300.0, 9.into(), 18.0);
        spacing.scroll = egui::style::ScrollStyle::solid();
        let visuals = &mut style.visuals;
        (visuals.window_fill, visuals.window_stroke, visuals.extreme_bg_color) =
            (OAK[1], Stroke::new(1.0, BRASS), WELL);
        (visuals.popup_shadow, visuals.menu_corner_radius) = (egui::Shadow::NONE, 3.into());
        (visuals.selection.bg_fill, visuals.selection.stroke) = (CHOSEN, Stroke::new(1.0, Color32::WHITE));
        (visuals.weak_text_color, visuals.slider_trailing_fill, visuals.text_cursor.blink) = (Some(FADED), true, false);
        let widgets = &mut visuals.widgets;
        let states = [
            (&mut widgets.noninteractive, OAK[1], BRASS),
            (&mut widgets.inactive, BUTTON, BRASS),
            (&mut widgets.hovered, HOVERED, GOLD),
            (&mut widgets.active, CHOSEN, GOLD),
        ];
        for (state, fill, edge) in states {
            (state.bg_fill, state.weak_bg_fill, state.bg_stroke) = (fill, fill, Stroke::new(1.0, edge));
            (state.fg_stroke, state.corner_radius, state.expansion) =
                (Stroke::new(1.5, PARCHMENT), CornerRadius::same(3), 0.0);
        }
    });
}

/// A board of planks in a brass frame.
pub fn plaque(rect: Rect) -> Shape {
    let mut shapes = vec![gradient(rect, OAK)];
    let seams = (1..).map(|plank| rect.top() + plank as f32 * PLANK_POINTS).take_while(|&y| y < rect.bottom() - 16.0);
    shapes.extend(seams.map(|y| Shape::hline(rect.x_range(), y, Stroke::new(1.0, Color32::from_black_alpha(30)))));
    let frame = |inset: f32, width: f32, color| {
        Shape::rect_stroke(rect.shrink(inset), 2, Stroke::new(width, color), StrokeKind::Inside)
    };
    shapes.extend([frame(-1.0, 4.0, SOOT), frame(0.0, 2.0, BRASS), frame(0.0, 1.0, GOLD.gamma_multiply(0.55))]);
    let inner = rect.shrink(2.0);
    for corner in [inner.left_top(), inner.right_top(), inner.left_bottom(), inner.right_bottom()] {
        let stud = [Vec2::X, Vec2::Y, -Vec2::X, -Vec2::Y].map(|way| corner + way * 4.5);
        shapes.push(Shape::convex_polygon(stud.into(), GOLD, Stroke::new(1.0, SOOT)));
    }
    Shape::Vec(shapes)
}

fn gradient(rect: Rect, [top, bottom]: [Color32; 2]) -> Shape {
    let mut mesh = Mesh::default();
    for (corner, color) in
        [(rect.left_top(), top), (rect.right_top(), top), (rect.left_bottom(), bottom), (rect.right_bottom(), bottom)]
    {
        mesh.colored_vertex(corner, color);
    }
    mesh.indices = vec![0, 1, 2, 1, 3, 2];
    Shape::mesh(mesh)
}

/// A plaque round whatever `fill` adds.
pub fn on_plaque<T>(ui: &mut Ui, margin: Vec2, fill: impl FnOnce(&mut Ui) -> T) -> T {
    let behind = ui.painter().add(Shape::Noop);
    let framed = egui::Frame::new().inner_margin(margin).show(ui, fill);
    ui.painter().set(behind, plaque(framed.response.rect));
    framed.inner
}

/// A plaque fixed to a side or a corner of the window.
pub fn panel<T>(
    context: &Context,
    name: &str,
    side: Align2,
    offset: Vec2,
    margin: Vec2,
    fill: impl FnOnce(&mut Ui) -> T,
) -> T {
    Area::new(Id::unique(name))
        .anchor(side, offset)
        .fade_in(false)
        .show(context, |ui| on_plaque(ui, margin, fill))
        .inner
}

/// A button for a picture. It never takes the keyboard, whose keys are the game's.
pub fn tile(ui: &mut Ui, size: Vec2, is_chosen: bool) -> Response {
    let (rect, response) = ui.allocate_exact_size(size, Sense::CLICK);
    let (top, edge) = match (is_chosen || response.is_pointer_button_down_on(), response.hovered()) {
        (true, _) => (CHOSEN, GOLD),
        (false, true) => (HOVERED, GOLD),
        (false, false) => (BUTTON, BRASS),
    };
    ui.painter().add(gradient(rect.shrink(1.0), [top.lerp_to_gamma(PARCHMENT, 0.14), top.lerp_to_gamma(SOOT, 0.2)]));
    ui.painter().rect_stroke(rect, 3, Stroke::new(if is_chosen { 2.0 } else { 1.0 }, edge), StrokeKind::Inside);
    response
}

pub fn text_tile(ui: &mut Ui, text: &str, width: f32, is_chosen: bool) -> Response {
    let response = tile(ui, vec2(width, 26.0), is_chosen);
    ui.painter().text(response.rect.center(), Align2::CENTER_CENTER, text, FontId::proportional(14.0), PARCHMENT);
    response
}

/// The font is a light one, so it is struck twice.
pub fn bold(painter: &Painter, at: Pos2, anchor: Align2, text: &str, size: f32, color: Color32) {
    let step = (size / 26.0 * painter.pixels_per_point()).round().max(1.0) / painter.pixels_per_point();
    let strikes =
        [(vec2(1.0, 1.0), SOOT), (Vec2::ZERO, color), (vec2(if size < 17.0 { 0.0 } else { step }, 0.0), color)];
    for (offset, color) in strikes {
        painter.text(at + offset, anchor, text, FontId::proportional(size), color);
    }
}

pub fn heading(ui: &mut Ui, text: &str, size: f32, color: Color32) {
    let extent = ui.painter().layout_no_wrap(text.into(), FontId::proportional(size), color).size();
    let (rect, _) = ui.allocate_exact_size(extent + Vec2::X * 2.0, Sense::hover());
    bold(ui.painter(), rect.left_top(), Align2::LEFT_TOP, text, size, color);
}

/// `share` runs from 0 to 1.
pub fn gauge(painter: &Painter, rect: Rect, share: f32, color: Color32) {
    painter.rect_filled(rect, 1, SOOT);
    let inner = rect.shrink(1.0);
    painter.rect_filled(inner.with_max_x(inner.left() + inner.width() * share.clamp(0.0, 1.0)), 0, color);
}

pub fn color(color: ringfort::Color) -> Color32 {
    Color32::from_rgb(color.r, color.g, color.b)
}
