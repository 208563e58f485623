//! What is gathered and spent.

use std::fmt;
use std::ops::{Index, IndexMut};

use serde::{Deserialize, Serialize};

use crate::map::Object;

/// Something to gather.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Resource {
    Wood,
    Gold,
    Iron,
}

impl Resource {
    /// All three.
    pub const ALL: [Self; 3] = [Self::Wood, Self::Gold, Self::Iron];

    /// What can be gathered from an object.
    pub fn in_object(object: Object) -> Option<Self> {
        match object {
            Object::GoldOre => Some(Self::Gold),
            Object::IronOre => Some(Self::Iron),
            _ => object.is_tree().then_some(Self::Wood),
        }
    }
}

impl fmt::Display for Resource {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(["wood", "gold", "iron"][*self as usize])
    }
}

/// An amount of each resource.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[expect(missing_docs, reason = "the names say it all")]
pub struct Stock {
    pub wood: u32,
    pub gold: u32,
    pub iron: u32,
}

impl Stock {
    /// What is left after paying `cost`, if there is enough.
    pub fn less(self, cost: Self) -> Option<Self> {
        Some(Self {
            wood: self.wood.checked_sub(cost.wood)?,
            gold: self.gold.checked_sub(cost.gold)?,
            iron: self.iron.checked_sub(cost.iron)?,
        })
    }

    pub(super) fn share(self, part: u32, whole: u32) -> Self {
        let share = |amount: u32| (u64::from(amount) * u64::from(part) / u64::from(whole)) as u32;
        Self { wood: share(self.wood), gold: share(self.gold), iron: share(self.iron) }
    }

    pub(super) fn add(&mut self, more: Self) {
        Resource::ALL.into_iter().for_each(|resource| self[resource] = self[resource].saturating_add(more[resource]));
    }
}

impl Index<Resource> for Stock {
    type Output = u32;

    fn index(&self, resource: Resource) -> &u32 {
        match resource {
            Resource::Wood => &self.wood,
            Resource::Gold => &self.gold,
            Resource::Iron => &self.iron,
        }
    }
}

impl IndexMut<Resource> for Stock {
    fn index_mut(&mut self, resource: Resource) -> &mut u32 {
        match resource {
            Resource::Wood => &mut self.wood,
            Resource::Gold => &mut self.gold,
            Resource::Iron => &mut self.iron,
        }
    }
}
