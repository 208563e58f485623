//! Many short lists in one allocation.

/// Where a list is in its pool. Packed, so that a `u16` beside it makes eight bytes.
#[derive(Clone, Copy, Default)]
#[repr(Rust, packed(2))]
pub struct Span {
    start: u32,
    len: u16,
}

impl Span {
    pub const EMPTY: Self = Self { start: 0, len: 0 };

    #[inline]
    pub fn is_empty(self) -> bool {
        self.len == 0
    }
}

#[derive(Clone, Default)]
pub struct Pool<T> {
    items: Vec<T>,
    /// The starts of removed lists, by length.
    gaps: Vec<Vec<u32>>,
}

impl<T: Copy> Pool<T> {
    #[inline]
    pub fn get(&self, span: Span) -> &[T] {
        &self.items[span.start as usize..][..span.len as usize]
    }

    pub fn insert(&mut self, list: &[T]) -> Span {
        let gap = self.gaps.get_mut(list.len()).and_then(Vec::pop);
        let start = gap.unwrap_or(self.items.len() as u32);
        match gap {
            Some(_) => self.items[start as usize..][..list.len()].copy_from_slice(list),
            None => self.items.extend_from_slice(list),
        }
        Span { start, len: list.len() as u16 }
    }

    pub fn remove(&mut self, span: Span) {
        if !span.is_empty() {
            let len = span.len as usize;
            self.gaps.resize_with(self.gaps.len().max(len + 1), Vec::new);
            self.gaps[len].push(span.start);
        }
    }
}
