//! Counts that take a look at every unit, and so are made only now and then.

use ringfort::sim::{Knowledge, Mode, Stock, Task};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Census {
    /// How many workers gather each resource.
    pub gatherers: Stock,
    pub idle_workers: u32,
    pub soldiers: u32,
    /// These count plans too.
    pub towers: u32,
    pub barracks: u32,
    pub in_training: u32,
}

impl Census {
    pub fn of(known: &Knowledge) -> Self {
        let (rules, mut census) = (known.rules(), Self::default());
        for (_, unit) in known.own_units() {
            match unit.task {
                Task::Gather(resource, _) => census.gatherers[resource] += 1,
                _ if rules[unit.body.kind].gathers.is_none() => census.soldiers += 1,
                _ => census.idle_workers += u32::from(unit.is_idle() && !matches!(known.mode(), Mode::Battle { .. })),
            }
        }
        for (_, building) in known.own_buildings() {
            let kind = &rules[building.facade.kind];
            census.towers += u32::from(kind.basics.attack.is_some());
            census.barracks += u32::from(kind.trains.iter().any(|&unit| rules[unit].gathers.is_none()));
            census.in_training += building.training.len() as u32;
        }
        census
    }
}
