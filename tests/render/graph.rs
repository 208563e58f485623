//! Compiling frame graphs. Nothing here needs a GPU.

use ringfort::graph::{Declaration, GraphError, Lifetime, Load, Plan, TextureId, TextureSpec, compile};
use ringfort::wgpu::{TextureFormat, TextureUsages};

const OUT: TextureId = TextureId("out");
const SIDE: TextureId = TextureId("side");

fn spec(id: TextureId, lifetime: Lifetime) -> TextureSpec {
    TextureSpec::new(id, lifetime, TextureFormat::Rgba8Unorm)
}

fn plan(passes: impl Into<Vec<Declaration>>) -> Result<Plan, GraphError> {
    compile(&[spec(OUT, Lifetime::Imported)], passes.into(), OUT)
}

fn painter(name: &'static str) -> Declaration {
    Declaration::new(name).draws(OUT)
}

fn side_painter(lifetime: Lifetime) -> Declaration {
    Declaration::new("side").creates(spec(SIDE, lifetime)).draws(SIDE)
}

fn steps(plan: &Plan) -> Vec<(Load, Vec<usize>)> {
    plan.steps.iter().map(|step| (step.load, step.passes.clone())).collect()
}

#[test]
fn neighbours_with_the_same_attachments_merge() {
    let plan = plan([painter("a"), painter("b"), painter("c").with_stencil(), painter("d")]).unwrap();
    assert_eq!(steps(&plan), [(Load::Clear, vec![0, 1]), (Load::Keep, vec![2]), (Load::Keep, vec![3])]);
    assert_eq!(plan.unmerged().len(), 4);
}

#[test]
fn what_no_output_needs_is_culled() {
    let unread = plan([side_painter(Lifetime::Transient), painter("a")]).unwrap();
    assert_eq!((unread.live.as_slice(), unread.textures.len()), (&[1][..], 1));
    assert!(unread.to_dot().contains(r#"[label="side", style=dashed]"#));

    let copied_over =
        plan([painter("a"), side_painter(Lifetime::Persistent), Declaration::new("copy").copies(SIDE, OUT)]).unwrap();
    assert_eq!(steps(&copied_over), [(Load::Keep, vec![1]), (Load::Keep, vec![2])]);
    let usage = TextureUsages::RENDER_ATTACHMENT | TextureUsages::TEXTURE_BINDING | TextureUsages::COPY_SRC;
    assert_eq!(copied_over.textures[1].1, usage);
}

#[test]
fn mistakes_name_the_pass_and_the_texture() {
    let message = |passes: &[Declaration]| plan(passes).unwrap_err().to_string();
    let reader = painter("a").reads([SIDE]);
    let side = side_painter(Lifetime::Transient);
    assert_eq!(message(&[reader.clone(), side.clone()]), "pass `a` reads `side`, which no earlier pass writes");
    assert_eq!(message(&[reader]), "pass `a` uses `side`, which nothing creates");
    assert_eq!(message(&[painter("a"), painter("a")]), "two passes are named `a`");
    assert!(message(&[painter("a").reads([OUT])]).starts_with("pass `a` reads `out` while drawing into it"));
    assert!(message(&[side.clone(), Declaration { name: "b", ..side }]).starts_with("pass `b` creates `side`"));
}
