//! Captures, traces, clips and baselines from the command line, and in the programs that read them.

use std::process::Command;

use image::AnimationDecoder;
use serde_json::{Value, json};

use crate::support::*;

const SCENE: &str = r##"{"map": "ford", "size": [200, 120], "camera": {"center": [120, 66]}, "ring_width": 6,
    "rings": [{"center": [120, 66], "radius": 2, "color": "#ff0000"}]}"##;
/// Were it markup, it would end the script and add an element.
const AWKWARD: &str = "<!--<script><img id=injected>&'.json";

fn with_scene(name: &str) -> Folder {
    let folder = Folder::new();
    folder.write(name, SCENE);
    folder
}

fn read_json(folder: &Folder, name: &str) -> Value {
    serde_json::from_slice(&std::fs::read(folder.path(name)).unwrap()).unwrap()
}

#[test]
fn a_capture_can_be_moved_drawn_again_benchmarked_and_compared() {
    let folder = with_scene("scene.json");
    folder.run("capture --populate --size 400x300 -o made");
    std::fs::rename(folder.path("made"), folder.path("moved")).unwrap();
    folder.run("render moved/scene.json -o again.png");
    assert!(folder.picture("again.png") == folder.picture("moved/frame.png"));
    assert_eq!(folder.json("bench moved/scene.json --frames 1 --json")["size"], json!([400, 300]));

    folder.run("capture scene.json -o a");
    folder.run("capture scene.json --only terrain,rings -o b");
    assert!(folder.run("diff a a").contains("the same") && !folder.path("diff.png").exists());
    assert_eq!(folder.json("diff a b --json")["first"], "objects");
    assert_eq!(folder.picture("diff.png").dimensions(), (200, 120));

    folder.assert_fails("diff a moved", &["200x120", "400x300"]);
    folder.assert_fails("diff a nowhere", &["nowhere"]);
    folder.assert_fails("capture scene.json -o a", &["a already holds files"]);
    folder.assert_fails("capture scene.json -o again.png/under", &["again.png/under"]);
    folder.assert_fails("capture --renderdoc -o c", &["renderdoccmd capture"]);
}

#[test]
fn a_trace_has_spans_that_nest_on_each_track() {
    let folder = with_scene("scene.json");
    for line in ["render scene.json -o out.png", "bench scene.json --frames 3", "capture scene.json -o a"] {
        folder.run(&format!("{line} --trace spans.json"));
        let trace = read_json(&folder, "spans.json");
        let spans = Vec::from_iter(trace["traceEvents"].as_array().unwrap().iter().filter(|event| event["ph"] == "X"));
        assert!(
            ["prepare", "record"]
                .iter()
                .all(|&part| spans.iter().any(|span| span["name"] == "rings" && span["cat"] == part))
        );
        let ends =
            |span: &Value| (span["ts"].as_u64().unwrap(), span["ts"].as_u64().unwrap() + span["dur"].as_u64().unwrap());
        for (one, other) in spans.iter().flat_map(|one| spans.iter().map(move |other| (one, other))) {
            let ((start, end), (other_start, other_end)) = (ends(one), ends(other));
            assert!(
                one["tid"] != other["tid"] || !(start < other_start && other_start < end && end < other_end),
                "{one} {other}"
            );
        }
    }
}

#[test]
fn a_clip_moves_and_begins_with_the_still_frame() {
    let folder = with_scene("scene.json");
    folder.run("render scene.json -o still.png");
    for kind in ["png", "gif"] {
        folder.run(&format!("render scene.json --clip 0.2 --pan 1,0 -o clip.{kind}"));
    }
    let open = |name| std::io::BufReader::new(std::fs::File::open(folder.path(name)).unwrap());
    let png = image::codecs::png::PngDecoder::new(open("clip.png"))
        .unwrap()
        .apng()
        .unwrap()
        .into_frames()
        .collect_frames()
        .unwrap();
    let gif = image::codecs::gif::GifDecoder::new(open("clip.gif")).unwrap().into_frames().collect_frames().unwrap();
    assert_eq!([png.len(), gif.len()], [4, 4]);
    assert!(*png[0].buffer() == folder.picture("still.png"));
    assert_eq!([png[0].buffer()[(164, 60)].0, png[2].buffer()[(148, 60)].0], [[255, 0, 0, 255]; 2]);
}

#[test]
fn a_baseline_gives_the_scenes_and_a_verdict() {
    let folder = with_scene("scene.json");
    folder.run("bench scene.json --frames 2 --rounds 4 --save kept.json");
    // Figures that no machine gives, so that the verdict does not depend on time.
    let mut kept = read_json(&folder, "kept.json");
    (kept["scenes"][0]["round_ms"], kept["scenes"][0]["frame_ms"]["median"]) =
        (json!([1e9, 1e9, 1e9, 1e9]), json!(1e9));
    folder.write("kept.json", kept.to_string());
    let scene = &folder.json("bench --baseline kept.json --json")["scenes"][0];
    assert_eq!(
        [&scene["name"], &scene["frames"], &scene["baseline"]["verdict"]],
        [&json!("scene.json"), &json!(2), &json!("faster")]
    );
    folder.assert_fails("bench --baseline kept.json --size 9x9", &["kept.json", "200x120"]);
    folder.assert_fails("bench --baseline scene.json", &["scene.json", "--save"]);
}

/// What a page holds once its script has run, without the scripts themselves.
fn in_chromium(folder: &Folder, page: &str) -> String {
    let mut chromium = Command::new("chromium");
    chromium.args(["--headless", "--no-sandbox", "--disable-gpu", "--virtual-time-budget=20000", "--dump-dom"]);
    chromium.args(["--disable-background-networking", "--host-resolver-rules=MAP * ~NOTFOUND"]);
    chromium.arg(format!("--user-data-dir={}", folder.path("profile").display()));
    let page = succeed(chromium.arg(format!("file://{}{page}", folder.path("").display())));
    page.split("<script").map(|part| part.split_once("</script>").map_or(part, |(_, after)| after)).collect()
}

#[cfg(unix)]
#[test]
#[ignore = "needs Chromium"]
fn the_pages_work_from_disk_and_keep_names_as_text() {
    let folder = with_scene(AWKWARD);
    succeed(folder.command("capture -o a").arg(AWKWARD));
    succeed(folder.command("bench --frames 1 --html charts.html").arg(AWKWARD));
    let (report, charts) =
        (in_chromium(&folder, "a/index.html#pass=rings&pixel=164,60"), in_chromium(&folder, "charts.html"));
    for page in [&report, &charts] {
        assert!(page.contains("&lt;img id=injected&gt;&amp;'.json") && !page.contains("<img id"), "{page}");
        assert!(page.contains("overlay_cursor") && page.contains(r#"class="bar cpu""#));
    }
    let history = report.split_once(r#"id="history""#).unwrap().1.split_once("</aside>").unwrap().0;
    assert!(
        history.contains("terrain<small>") && history.contains("rings<small>#ff0000") && !history.contains("water"),
        "{history}"
    );
    assert!(report.contains(r#"class="chosen">6  rings"#) && report.contains("stencil/2-erase.png"));
}

#[test]
#[ignore = "needs RenderDoc"]
fn renderdoc_records_the_passes_in_order_with_labels_and_stencil_references() {
    let folder = Folder::new();
    let renderdoc = |line: &str, more: &[&str]| {
        let mut command = Command::new("renderdoccmd");
        succeed(
            command
                .args(line.split(' '))
                .args(more)
                .current_dir(folder.path(""))
                .env("HOME", folder.path(""))
                .env("WGPU_BACKEND", "vulkan"),
        )
    };
    let capture = ["capture", "--populate", "--size", "1200x700", "--renderdoc", "-o", "a"];
    renderdoc("capture --wait-for-exit -d . -c own", &[&[env!("CARGO_BIN_EXE_ringfort")], &capture[..]].concat());
    renderdoc("convert -f a/frame.rdc -o frame.xml -c xml", &[]);
    let xml = std::fs::read_to_string(folder.path("frame.xml")).unwrap();
    let values = |name: &str| {
        let name = format!(" name=\"{name}\"");
        Vec::from_iter(xml.lines().filter(|line| line.contains(&name)).filter_map(|line| line.split(['>', '<']).nth(2)))
    };
    let mut passes = values("pLabelName");
    passes.retain(|label| ringfort::passes::NAMES.contains(label));
    passes.dedup();
    assert_eq!(passes, ["terrain", "water", "shadow_fog", "fences", "rings", "objects"]);
    // Binding a pipeline sets the reference again.
    let mut references = values("reference");
    references.dedup();
    assert!(references.ends_with(&["1", "0", "1"]), "{references:?}");
    assert!(
        ["rings.erase", "water.far", "terrain.cache", "objects.atlas", "globals"]
            .iter()
            .all(|label| values("ObjectName").contains(label))
    );
}
