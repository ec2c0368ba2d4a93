//! Finds delimiters and quotes 64 bytes at a time.
//!
//! Cells are too short to repay a call of `memchr`, and a loop over their bytes mispredicts at the end of each.

const BLOCK: usize = u64::BITS as usize;

/// The places in a text of either of two bytes.
pub(super) struct Marks<'a> {
    text: &'a [u8],
    sought: [u8; 2],
    /// The number of the last block that was searched, and a bit for each of its bytes.
    block: usize,
    bits: u64,
}

impl<'a> Marks<'a> {
    pub fn new(text: &'a [u8], sought: [u8; 2]) -> Self {
        Self { text, sought, block: usize::MAX, bits: 0 }
    }

    /// The first at or after `at`.
    #[inline]
    pub fn find(&mut self, mut at: usize) -> Option<usize> {
        while at < self.text.len() {
            if self.block != at / BLOCK {
                self.block = at / BLOCK;
                self.bits = bits(&self.text[self.block * BLOCK..], self.sought);
            }
            match self.bits >> (at % BLOCK) {
                0 => at = (self.block + 1) * BLOCK,
                ahead => return Some(at + ahead.trailing_zeros() as usize),
            }
        }
        None
    }
}

/// For the first block of the text. The compiler makes vector comparisons of this.
#[inline]
fn bits(text: &[u8], [one, other]: [u8; 2]) -> u64 {
    /// Multiplying by it brings the lowest bits of eight bytes together, in the highest.
    const GATHER: u64 = 0x0102_0408_1020_4080;
    let flag = |byte: u8| u8::from((byte == one) | (byte == other));
    let Some(block) = text.first_chunk::<BLOCK>() else {
        return text.iter().rfold(0, |bits, &byte| bits << 1 | u64::from(flag(byte)));
    };
    let flags: [u8; BLOCK] = std::array::from_fn(|at| flag(block[at]));
    let words = flags.as_chunks::<8>().0.iter().map(|&word| u64::from_le_bytes(word));
    words.rfold(0, |bits, word| bits << 8 | word.wrapping_mul(GATHER) >> 56)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_finds_what_a_search_of_each_byte_finds() {
        for apart in 1..140 {
            let text = Vec::from_iter((1..300).map(|at| if at % apart == 0 { b",\n"[at % 2] } else { b'a' }));
            let mut marks = Marks::new(&text, *b",\n");
            for at in (0..310).chain([5]) {
                assert_eq!(marks.find(at), (at..text.len()).find(|&it| text[it] != b'a'), "{apart} {at}");
            }
        }
    }
}
