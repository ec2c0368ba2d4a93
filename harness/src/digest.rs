//! Digests that are the same on every platform and in every release, because users store them.

use xxhash_rust::xxh3::Xxh3;

/// 32 hexadecimal digits. Where one part ends and the next begins matters.
pub fn digest(parts: impl IntoIterator<Item = impl AsRef<[u8]>>) -> String {
    let mut hasher = Xxh3::new();
    for part in parts {
        hasher.update(&(part.as_ref().len() as u64).to_le_bytes());
        hasher.update(part.as_ref());
    }
    format!("{:032x}", hasher.digest128())
}

/// The first 16 of those digits.
pub(crate) fn fingerprint(parts: impl IntoIterator<Item = impl AsRef<[u8]>>) -> String {
    digest(parts)[..16].into()
}
