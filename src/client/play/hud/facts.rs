//! What a kind of unit or building is for, worked out from the rules.

use ringfort::sim::{Kind, Rules, TICKS_PER_SECOND, Ticks};

use crate::play::command::is_dragged;

pub fn purpose(rules: &Rules, kind: Kind) -> String {
    let names =
        |kinds: &mut dyn Iterator<Item = Kind>| Vec::from_iter(kinds.map(|kind| rules[kind].name.as_str())).join(", ");
    let mut lines = match kind {
        Kind::Unit(kind) => vec![
            rules[kind].gathers.map(|_| "Gathers wood, gold and iron.".into()),
            (!rules[kind].builds.is_empty()).then(|| "Builds and repairs.".into()),
            rules[kind]
                .basics
                .attack
                .as_ref()
                .and_then(|attack| attack.missile.as_ref())
                .map(|_| "Shoots from afar.".into()),
        ],
        Kind::Building(kind) => {
            let building = &rules[kind];
            vec![
                building.vital.then(|| "You lose when you have none.".into()),
                (!building.trains.is_empty())
                    .then(|| format!("Trains: {}.", names(&mut building.trains.iter().map(|&unit| Kind::Unit(unit))))),
                (building.houses > 0).then(|| format!("Room for {} units.", building.houses)),
                building.stores.then(|| "Takes in wood, gold and iron.".into()),
                building.basics.attack.as_ref().map(|_| "Shoots enemies in range.".into()),
                building.barrier.then(|| {
                    if building.blocks_sight { "Blocks the way, and sight." } else { "Blocks the way." }.into()
                }),
                building.paves.then(|| format!("Units go {}% faster.", rules.road_speed_percent - 100)),
                is_dragged(building).then(|| "Drag to lay a line.".into()),
            ]
        }
    };
    if let Some(attack) = &rules[kind].attack {
        let strong =
            Vec::from_iter(attack.percent_against.iter().filter(|&&(_, percent)| percent > 100).map(|&(kind, _)| kind));
        let is_siege = strong.iter().all(|kind| matches!(kind, Kind::Building(_)));
        lines.push((!strong.is_empty()).then(|| {
            format!(
                "Strong against {}.",
                if is_siege { "buildings".into() } else { names(&mut strong.iter().copied()) }
            )
        }));
        lines.push((attack.least_range.0 > 0).then(|| "Cannot hit what is near.".into()));
    }
    Vec::from_iter(lines.into_iter().flatten()).join(" ")
}

pub fn figures(rules: &Rules, kind: Kind) -> String {
    let basics = &rules[kind];
    let weapon = basics.attack.as_ref().map(|attack| {
        format!("Damage {}  ·  Range {}  ·  ", attack.damage, (attack.range.in_tiles() * 10.0).round() / 10.0)
    });
    format!("{}Armour {}", weapon.unwrap_or_default(), basics.armour)
}

pub fn seconds(time: Ticks) -> String {
    format!("{} s", time.0.div_ceil(TICKS_PER_SECOND))
}
