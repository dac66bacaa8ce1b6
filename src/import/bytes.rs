//! A cursor over binary data that fails, rather than panics, at the end.

#[derive(Clone, Copy)]
pub struct Bytes<'a>(pub &'a [u8]);

impl<'a> Bytes<'a> {
    pub fn take(&mut self, count: usize) -> Option<&'a [u8]> {
        self.0.split_off(..count)
    }

    pub fn array<const N: usize>(&mut self) -> Option<[u8; N]> {
        self.take(N)?.try_into().ok()
    }

    pub fn byte(&mut self) -> Option<u8> {
        self.0.split_off_first().copied()
    }

    /// A big-endian count or offset, `width` bytes wide.
    pub fn big(&mut self, width: usize) -> Option<usize> {
        count_of(self.take(width)?.iter())
    }

    /// A little-endian count or offset, `width` bytes wide.
    pub fn little(&mut self, width: usize) -> Option<usize> {
        count_of(self.take(width)?.iter().rev())
    }
}

fn count_of<'a>(mut digits: impl Iterator<Item = &'a u8>) -> Option<usize> {
    digits.try_fold(0usize, |sum, &digit| sum.checked_mul(256)?.checked_add(digit.into()))
}
