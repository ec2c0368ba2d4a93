//! Hashes rows to 128 bits, a column at a time.
//!
//! Each cell becomes one 128-bit word, which a permutation mixes into its row's state. So cells keep their borders and
//! their order, and a sum of hashes changes when two rows exchange a cell.

use std::hint::select_unpredictable;

use arrow::array::{Array, ArrayRef, AsArray, ByteView, GenericByteViewArray, PrimitiveArray, RecordBatch};
use arrow::buffer::Buffer;
use arrow::datatypes::{ArrowPrimitiveType, ByteViewType, DataType, Decimal128Type, Float64Type, Int32Type, Int64Type};
use arrow::error::ArrowError;
use xxhash_rust::xxh3::xxh3_128;

/// The word for NULL. No number of 38 digits has it, and no text that is short enough to be its own word.
const NULL: u128 = 0x7fb5_d329_728e_a185_81da_def4_ffff_d44d;
/// No short value has this word either, so none can bring the state to zero, where the permutation would leave it.
const START: u128 = 0x7a0f_3c6e_f372_fe94_a54f_f53a_5f1d_36f1;
/// The longest value that an Arrow view holds in itself, beside its length.
const INLINE_BYTES: u32 = 12;

/// The hash of each of `count` rows.
pub fn rows<'a>(columns: impl IntoIterator<Item = &'a ArrayRef>, count: usize) -> Result<Vec<u128>, ArrowError> {
    let mut hashes = vec![START; count];
    for column in columns {
        match column.data_type() {
            DataType::Int32 => absorb_numbers::<Int32Type>(&mut hashes, column.as_primitive(), |it| it as u32 as u128),
            DataType::Int64 => absorb_numbers::<Int64Type>(&mut hashes, column.as_primitive(), |it| it as u64 as u128),
            DataType::Decimal128(..) => {
                absorb_numbers::<Decimal128Type>(&mut hashes, column.as_primitive(), i128::cast_unsigned);
            }
            DataType::Float64 => {
                absorb_numbers::<Float64Type>(&mut hashes, column.as_primitive(), |it| it.to_bits().into());
            }
            DataType::Utf8View => absorb_views(&mut hashes, column.as_string_view()),
            DataType::BinaryView => absorb_views(&mut hashes, column.as_binary_view()),
            other => return Err(ArrowError::InvalidArgumentError(format!("no kind of column is held as {other}"))),
        }
    }
    hashes.iter_mut().for_each(|hash| *hash = permute(*hash));
    Ok(hashes)
}

/// The hash of each row's cells in the key's columns.
pub fn keys(batch: &RecordBatch, key: &[usize]) -> Result<Vec<u128>, ArrowError> {
    rows(key.iter().map(|&column| batch.column(column)), batch.num_rows())
}

fn absorb_numbers<T: ArrowPrimitiveType>(
    hashes: &mut [u128],
    column: &PrimitiveArray<T>,
    word: impl Fn(T::Native) -> u128,
) {
    absorb(hashes, column, column.values().iter().map(|&number| word(number)));
}

fn absorb_views<T: ByteViewType>(hashes: &mut [u128], column: &GenericByteViewArray<T>) {
    let buffers = Vec::from_iter(column.data_buffers().iter().map(Buffer::as_slice));
    let words = column.views().iter().map(|&view| {
        let ByteView { length, buffer_index, offset, .. } = view.into();
        if length <= INLINE_BYTES {
            return view;
        }
        // The view of a NULL may point anywhere.
        let place = offset as usize..offset as usize + length as usize;
        buffers.get(buffer_index as usize).and_then(|buffer| buffer.get(place)).map_or(NULL, word_of)
    });
    absorb(hashes, column, words);
}

/// Up to 15 bytes fit in a word beside their number, which is its lowest byte, as in a view.
#[inline]
fn word_of(bytes: &[u8]) -> u128 {
    match (bytes.first_chunk(), bytes.last_chunk()) {
        (Some(&first), Some(&last)) if bytes.len() < size_of::<u128>() => {
            u128::from(u64::from_le_bytes(last)) << 64 | u128::from(u64::from_le_bytes(first) << 8 | bytes.len() as u64)
        }
        _ => xxh3_128(bytes),
    }
}

#[inline]
fn absorb(hashes: &mut [u128], column: &impl Array, words: impl Iterator<Item = u128>) {
    let cells = hashes.iter_mut().zip(words);
    match column.nulls().filter(|nulls| nulls.null_count() > 0) {
        None => cells.for_each(|(hash, word)| *hash = permute(*hash ^ word)),
        Some(nulls) => cells.zip(nulls).for_each(|((hash, word), is_valid)| {
            *hash = permute(*hash ^ select_unpredictable(is_valid, word, NULL));
        }),
    }
}

/// A multiplication carries each bit upwards, and a shift brings the upper half down. Every cell passes through this at
/// least twice.
#[inline]
fn permute(state: u128) -> u128 {
    let state = (state ^ state >> 64).wrapping_mul(0xda94_2042_e4dd_58b5);
    (state ^ state >> 64).wrapping_mul(0xd134_2543_de82_ef95)
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;
    use std::sync::Arc;

    use arrow::array::{Int64Array, StringArray};
    use arrow::buffer::NullBuffer;
    use arrow::compute::cast;

    use super::*;

    #[test]
    fn every_pair_of_texts_has_its_own_hash() {
        let mut texts = vec![None];
        for length in 0..20 {
            texts.extend([Some("\0".repeat(length)), Some("a".repeat(length) + "a"), Some("a".repeat(length) + "b")]);
            texts.extend(
                (0..length).filter(|_| length < 18).map(|at| Some("a".repeat(at) + "c" + &"a".repeat(length - at))),
            );
        }
        let firsts: StringArray = texts.iter().flat_map(|text| texts.iter().map(move |_| text.clone())).collect();
        let seconds: StringArray = texts.iter().flat_map(|_| texts.clone()).collect();
        for layout in [DataType::Utf8View, DataType::BinaryView] {
            let columns = [&firsts, &seconds].map(|column| cast(column, &layout).unwrap());
            let hashes = rows(&columns, firsts.len()).unwrap();
            assert_eq!(hashes.iter().collect::<HashSet<_>>().len(), firsts.len(), "{layout}");
            let slices = columns.map(|column| column.slice(200, 7));
            assert_eq!(rows(&slices, 7).unwrap(), hashes[200..207], "{layout}");
        }
    }

    /// Two rows that exchange a cell make four hashes, whose signed sum should look random in both halves.
    #[test]
    fn exchanging_a_cell_changes_both_halves_of_a_sum() {
        let column = |cells: [i64; 4]| Arc::new(Int64Array::from(cells.to_vec())) as ArrayRef;
        let mut halves = HashSet::new();
        for (id, bit) in (0..500).flat_map(|id| (0..64).map(move |bit| (id * 2, 1 << bit))) {
            let hashes = rows(&[column([id, id + 1, id, id + 1]), column([0, bit, bit, 0])], 4).unwrap();
            let sum = hashes[0].wrapping_add(hashes[1]).wrapping_sub(hashes[2]).wrapping_sub(hashes[3]);
            assert!(halves.insert(sum as u64) && halves.insert((sum >> 64) as u64), "{id} {bit}");
        }
    }

    #[test]
    fn what_lies_under_a_null_does_not_count() {
        let nulls = NullBuffer::from(vec![false, false, true]);
        let column: ArrayRef = Arc::new(Int64Array::new(vec![0, 5, 0].into(), Some(nulls)));
        let hashes = rows(&[column], 3).unwrap();
        assert_eq!(hashes[0], hashes[1]);
        assert_ne!(hashes[0], hashes[2]);
    }

    #[test]
    fn each_bit_of_a_word_flips_each_bit_of_the_hash_half_the_time() {
        let hash = |word: u128| permute(permute(START ^ word));
        for input in 0..128 {
            let changes: Vec<_> = (0..2000_u128).map(|it| hash(it << 20) ^ hash(it << 20 ^ 1 << input)).collect();
            for output in 0..128 {
                let flips = changes.iter().filter(|&change| change >> output & 1 == 1).count();
                assert!((800..1200).contains(&flips), "bit {input} flips bit {output} {flips} times in 2000");
            }
        }
    }
}
