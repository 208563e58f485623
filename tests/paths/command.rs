//! `ringfort path`.

#[path = "../client/support.rs"]
#[expect(dead_code, reason = "the client's tests use the rest")]
mod support;

use serde_json::json;
use support::Folder;

const RUN: &str = "path yard.map --scenarios trips.scen";

fn yard() -> Folder {
    let folder = Folder::new();
    folder.write("yard.map", "type octile\nheight 3\nwidth 6\nmap\n....@.\n.@..@.\n....@.\n");
    folder
}

#[test]
fn lengths_come_in_the_order_of_the_file() {
    let folder = yard();
    let trips = ["0 1 2 1 4", "2 0 3 1 1.41421", "0 0 5 0 9", "1 1 0 0 1.41", "3 2 3 2 0", "0 0 3 0 2.99"];
    folder.write("trips.scen", format!("version 1\n{}", trips.map(|trip| format!("0 yard.map 6 3 {trip}\n")).concat()));
    let report = folder.json(&format!("{RUN} --json"));
    assert_eq!(report["lengths"], json!([4.0, std::f64::consts::SQRT_2, null, null, 0.0, 3.0]));
    assert!(report["prepare_ms"].is_f64() && report["search_ms"].is_f64());
    assert!(folder.run(RUN).starts_with("3 of 6 routes have the listed length; 2 cannot be walked"));
}

#[test]
fn files_may_be_laid_out_in_any_of_the_usual_ways() {
    let folder = yard();
    for (text, lengths) in [
        ("\u{feff}version 1.0\r\n\r\n0\tmy maps/yard 2.map\t6\t3\t0\t0\t3\t0\t3\r\n  \r\n", json!([3.0])),
        ("\nversion\t1\n7  yard.map  6 3  0 0  0 2  2.00", json!([2.0])),
        ("version 1\n", json!([])),
    ] {
        folder.write("trips.scen", text);
        assert_eq!(folder.json(&format!("{RUN} --json"))["lengths"], lengths, "{text:?}");
    }
}

#[test]
fn a_bad_file_is_refused_with_its_name_line_and_cause() {
    let folder = yard();
    folder.assert_fails(RUN, &["trips.scen", "cannot be read"]);
    for (text, line, cause) in [
        (" \n", "", "is empty"),
        ("type octile\n", "line 1", "begins with `version 1`"),
        ("version 1\n\n0 yard.map 6 3 0 0 3\n", "line 3", "9 columns"),
        ("version 1\n0 yard.map 3 6 0 0 1 1 2\n", "line 2", "for a 3x6 map, but the map's size is 6x3"),
        ("version 1\n0 yard.map 6 3 0 x 1 1 2\n", "line 2", "the start y is `x`"),
        ("version 1\n0 yard.map 6 3 0 0 1 1 NaN\n", "line 2", "the length is `NaN`"),
        ("version 1\n0 yard.map 6 3 0 0 6 1 2\n", "line 2", "the goal (6, 1) is outside"),
    ] {
        folder.write("trips.scen", text);
        folder.assert_fails(RUN, &["trips.scen", line, cause]);
    }
}
