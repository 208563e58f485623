//! Tiled's JSON files, rewritten as the elements that their XML would have.

use serde::Deserialize;
use serde_json::value::RawValue;
use serde_json::{Map, Value};

use super::TiledProblem;
use super::element::Element;

/// A map, a layer or a chunk. Cells stay text, since a `Value` for each would be many times their size.
#[derive(Deserialize)]
struct Node {
    layers: Option<Vec<Node>>,
    #[serde(default)]
    chunks: Vec<Node>,
    data: Option<Box<RawValue>>,
    #[serde(flatten)]
    fields: Map<String, Value>,
}

pub(super) fn read(text: &str) -> Result<Element, TiledProblem> {
    let node: Node = crate::json::parse(text).map_err(TiledProblem::Json)?;
    let name = match () {
        () if node.layers.is_some() => "map",
        () if node.fields.contains_key("object") => "template",
        () if node.fields.contains_key("tilewidth") => "tileset",
        () => "",
    };
    node.into_element(name)
}

impl Node {
    fn into_element(mut self, name: &str) -> Result<Element, TiledProblem> {
        self.fields.remove("type");
        let mut element = element(name, self.fields);
        for layer in self.layers.into_iter().flatten() {
            let name =
                layer.fields.get("type").and_then(Value::as_str).unwrap_or("tilelayer").replace("tilelayer", "layer");
            element.children.push(layer.into_element(&name)?);
        }
        let cells = self.data.map_or(Ok(String::new()), |data| cell_text(&data))?;
        if name == "chunk" {
            element.text = cells;
        } else if name == "layer" {
            let attributes =
                ["encoding", "compression"].iter().filter_map(|&key| element.attributes.remove_entry(key)).collect();
            let children =
                self.chunks.into_iter().map(|chunk| chunk.into_element("chunk")).collect::<Result<_, _>>()?;
            element.children.push(Element { attributes, children, text: cells, ..Element::new("data") });
        }
        Ok(element)
    }
}

fn cell_text(data: &RawValue) -> Result<String, TiledProblem> {
    match data.get().strip_prefix('[') {
        Some(list) => Ok(list.trim_end_matches(']').into()),
        None => crate::json::parse(data.get()).map_err(TiledProblem::Json),
    }
}

fn element(name: &str, fields: Map<String, Value>) -> Element {
    let mut parent = Element::new(name);
    let mut image = Element::new("image");
    for (key, value) in fields {
        let each = |name: &str, items: Vec<Value>| {
            Vec::from_iter(items.into_iter().filter_map(|item| match item {
                Value::Object(fields) => Some(element(name, fields)),
                _ => None,
            }))
        };
        let list = |name: &str, items| Element { children: each(name, items), ..Element::new(&key) };
        match (key.as_str(), value) {
            ("image", Value::String(source)) => image.set("source", source),
            ("transparentcolor", Value::String(color)) => image.set("trans", color),
            // A map's tilesets must come before the layers, and a template's before its object.
            ("tilesets", Value::Array(items)) => drop(parent.children.splice(..0, each("tileset", items))),
            ("tileset", Value::Object(fields)) => parent.children.insert(0, element("tileset", fields)),
            ("tiles", Value::Array(items)) => parent.children.extend(each("tile", items)),
            ("objects", Value::Array(items)) => parent.children.extend(each("object", items)),
            ("properties", Value::Array(items)) => parent.children.push(list("property", items)),
            ("animation", Value::Array(items)) => parent.children.push(list("frame", items)),
            ("polygon" | "polyline", Value::Array(points)) => {
                let mut shape = Element::new(&key);
                shape.set(
                    "points",
                    Vec::from_iter(points.iter().map(|at| format!("{},{}", at["x"], at["y"]))).join(" "),
                );
                parent.children.push(shape);
            }
            ("ellipse" | "point" | "capsule", Value::Bool(true)) | ("text", _) => {
                parent.children.push(Element::new(&key))
            }
            ("tileoffset" | "object", Value::Object(fields)) => parent.children.push(element(&key, fields)),
            ("value", Value::Bool(value)) => parent.set(&key, value),
            (_, Value::Bool(value)) => parent.set(&key, u8::from(value)),
            (_, Value::Number(value)) => parent.set(&key, value),
            (_, Value::String(value)) => parent.set(&key, value),
            _ => {}
        }
    }
    parent.children.extend(image.get("source").is_some().then_some(image));
    parent
}
