//! A plan as a Graphviz drawing.

use super::{Lifetime, Load, Plan};

impl Plan {
    /// Graphviz source: a box for each wgpu render pass, an oval for each texture, and culled passes dashed.
    pub fn to_dot(&self) -> String {
        let pass_node = |index: usize| format!("pass{index}");
        let mut lines = vec!["digraph frame {".to_owned(), "  rankdir=LR;".into(), "  node [shape=box];".into()];
        for (spec, _) in &self.textures {
            let fill = match spec.lifetime {
                Lifetime::Transient => "white",
                Lifetime::Persistent => "lightblue",
                Lifetime::Imported => "gold",
            };
            lines.push(format!("  {:?} [shape=oval, style=filled, fillcolor={fill}];", spec.id.0));
        }
        for (index, pass) in self.passes.iter().enumerate() {
            let live = self.live.contains(&index);
            let node = pass_node(index);
            lines.push(format!("  {node} [label={:?}{}];", pass.name, if live { "" } else { ", style=dashed" }));
            if live {
                lines.extend(pass.reads.iter().map(|texture| format!("  {:?} -> {node};", texture.0)));
                lines.extend(pass.writes().map(|texture| format!("  {node} -> {:?} [color=firebrick];", texture.0)));
            }
        }
        for (index, step) in self.steps.iter().enumerate() {
            let label = format!("render pass {}{}", index + 1, if step.load == Load::Clear { ", cleared" } else { "" });
            let members: String = step.passes.iter().map(|&pass| pass_node(pass) + "; ").collect();
            lines.push(format!("  subgraph cluster{index} {{ label={label:?}; {members}}}"));
        }
        lines.join("\n") + "\n}\n"
    }
}
