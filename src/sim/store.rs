//! Entities in slots that are used again. The free list is saved too, so a loaded game gives out the same ids.

use std::cmp::Ordering;
use std::fmt;
use std::marker::PhantomData;
use std::ops::{Index, IndexMut, Range};

use serde::{Deserialize, Serialize};

/// Names one entity for ever: once that is gone, it names nothing, whatever takes the slot.
#[derive(Serialize, Deserialize)]
#[serde(bound = "")]
pub struct Id<T> {
    slot: u32,
    generation: u32,
    of: PhantomData<fn() -> T>,
}

impl<T> Id<T> {
    /// An id that names nothing is harmless.
    pub fn new(slot: u32, generation: u32) -> Self {
        Self { slot, generation, of: PhantomData }
    }

    /// How many times its slot had been used before.
    pub fn generation(self) -> u32 {
        self.generation
    }

    /// A small number that no other living entity of the type has.
    pub fn slot(self) -> u32 {
        self.slot
    }
}

// Deriving these would ask the same of `T`.
impl<T> Copy for Id<T> {}
impl<T> Eq for Id<T> {}

impl<T> Clone for Id<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> PartialEq for Id<T> {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl<T> PartialOrd for Id<T> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl<T> Ord for Id<T> {
    fn cmp(&self, other: &Self) -> Ordering {
        (self.slot, self.generation).cmp(&(other.slot, other.generation))
    }
}

impl<T> fmt::Debug for Id<T> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "#{}.{}", self.slot, self.generation)
    }
}

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Store<T> {
    #[serde(deserialize_with = "super::stored::entities", bound(deserialize = "T: Deserialize<'de>"))]
    slots: Vec<Slot<T>>,
    free: Vec<u32>,
}

#[derive(Clone, Serialize, Deserialize)]
struct Slot<T> {
    generation: u32,
    entity: Option<T>,
}

impl<T> Store<T> {
    pub fn new() -> Self {
        Self { slots: Vec::new(), free: Vec::new() }
    }

    pub fn len(&self) -> usize {
        self.slots.len() - self.free.len()
    }

    pub fn slot_count(&self) -> u32 {
        self.slots.len() as u32
    }

    pub fn insert(&mut self, entity: T) -> Id<T> {
        let slot = self.free.pop().unwrap_or_else(|| {
            self.slots.push(Slot { generation: 0, entity: None });
            self.slot_count() - 1
        });
        self.slots[slot as usize].entity = Some(entity);
        self.id_at(slot).expect("the slot was just filled")
    }

    pub fn remove(&mut self, id: Id<T>) -> T {
        let slot = &mut self.slots[id.slot as usize];
        assert_eq!(slot.generation, id.generation, "only living entities are removed");
        slot.generation = slot.generation.wrapping_add(1);
        self.free.push(id.slot);
        slot.entity.take().expect("only living entities are removed")
    }

    pub fn get(&self, id: Id<T>) -> Option<&T> {
        self.slots.get(id.slot as usize).filter(|slot| slot.generation == id.generation)?.entity.as_ref()
    }

    pub fn get_mut(&mut self, id: Id<T>) -> Option<&mut T> {
        self.slots.get_mut(id.slot as usize).filter(|slot| slot.generation == id.generation)?.entity.as_mut()
    }

    pub fn id_at(&self, slot: u32) -> Option<Id<T>> {
        let found = self.slots.get(slot as usize).filter(|found| found.entity.is_some())?;
        Some(Id { slot, generation: found.generation, of: PhantomData })
    }

    pub fn iter(&self) -> impl Iterator<Item = (Id<T>, &T)> {
        (0..).zip(&self.slots).filter_map(|(slot, found)| {
            Some((Id { slot, generation: found.generation, of: PhantomData }, found.entity.as_ref()?))
        })
    }

    pub fn values_mut(&mut self) -> impl Iterator<Item = &mut T> {
        self.slots.iter_mut().filter_map(|slot| slot.entity.as_mut())
    }

    /// What some slots hold, to be hashed along with the [`free`](Self::free) list.
    pub fn slots(&self, slots: Range<u32>) -> impl Serialize
    where
        T: Serialize,
    {
        &self.slots[slots.start as usize..slots.end as usize]
    }

    pub fn free(&self) -> &[u32] {
        &self.free
    }

    /// Whether the free list holds each empty slot once, and nothing else.
    pub fn is_sound(&self) -> bool {
        let mut free = self.free.clone();
        free.sort_unstable();
        free.into_iter().eq((0..self.slot_count()).filter(|&slot| self.id_at(slot).is_none()))
    }
}

impl<T> Index<Id<T>> for Store<T> {
    type Output = T;

    fn index(&self, id: Id<T>) -> &T {
        self.get(id).expect("the entity is alive")
    }
}

impl<T> IndexMut<Id<T>> for Store<T> {
    fn index_mut(&mut self, id: Id<T>) -> &mut T {
        self.get_mut(id).expect("the entity is alive")
    }
}
