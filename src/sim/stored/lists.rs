//! Limits on the lists that are read from a file. One byte of an empty entry can take a hundred in memory.

use std::cell::RefCell;
use std::marker::PhantomData;

use serde::de::{Error, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};

use crate::input::{Allowance, Limit};

const LIST_BYTES: Limit = Limit::new(1 << 30, "bytes of lists");
const ENTITIES: Limit = Limit::new(1 << 21, "units or buildings");

thread_local! {
    /// serde has no way to hand state to a derived field.
    static MEMORY: RefCell<Option<Allowance>> = const { RefCell::new(None) };
}

/// The lists that `read` meets share one allowance.
pub(super) fn within_limits<T>(read: impl FnOnce() -> T) -> T {
    MEMORY.set(Some(LIST_BYTES.allowance()));
    let value = read();
    MEMORY.set(None);
    value
}

/// For `deserialize_with`, on a collection whose entries can be over four times their bytes.
/// postcard writes a map as a list of pairs.
pub(in crate::sim) fn list<'de, D, C>(from: D) -> Result<C, D::Error>
where
    D: Deserializer<'de>,
    C: IntoIterator<Item: Deserialize<'de>> + FromIterator<C::Item>,
{
    from.deserialize_seq(Bounded { entries: LIST_BYTES, collection: PhantomData })
}

/// The same for a list with an entry for each entity, from which the world makes further tables.
pub(in crate::sim) fn entities<'de, D: Deserializer<'de>, T: Deserialize<'de>>(from: D) -> Result<Vec<T>, D::Error> {
    from.deserialize_seq(Bounded { entries: ENTITIES, collection: PhantomData })
}

struct Bounded<C> {
    entries: Limit,
    collection: PhantomData<C>,
}

impl<'de, C: IntoIterator<Item: Deserialize<'de>> + FromIterator<C::Item>> Visitor<'de> for Bounded<C> {
    type Value = C;

    fn expecting(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.write_str("a list")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<C, A::Error> {
        // postcard gives no length for a list that is longer than the bytes that are left.
        let length = list.size_hint().map_or(u64::MAX, |length| length as u64);
        let spend = |memory: &mut Allowance| {
            self.entries.check(length)?;
            memory.spend(length * size_of::<C::Item>() as u64)
        };
        MEMORY.with_borrow_mut(|memory| memory.as_mut().map_or(Ok(()), spend)).map_err(A::Error::custom)?;
        std::iter::from_fn(|| list.next_element().transpose()).collect()
    }
}
