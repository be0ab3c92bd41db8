//! From material to the games that have it at some point.
//!
//! Each material that a game has is one number with the game's offset. They are dealt into buckets
//! by their pieces, so a search for any number of pawns reads one. One that names no pieces reads all.

use rusqlite::Connection;

use super::{Entry, MAX_SPAN, OFFSET_BITS, Part, Segment};
use crate::Result;
use crate::material::{Material, Wanted};

const MAX_BUCKET_BITS: u32 = 6;

impl Segment {
    /// Marks the games that have the material, also those that nobody holds.
    pub fn mark_material(self, db: &Connection, wanted: &Wanted, marks: &mut [bool]) -> Result<()> {
        let mut buckets: Vec<_> = wanted.pieces().map(|it| self.material_bucket(it)).collect();
        if buckets.is_empty() {
            buckets.extend(0..1 << self.material_bits());
        }
        for bucket in buckets {
            self.read(db, Part::FirstMaterial as u32 + bucket as u32, |bucket| {
                for entry in bucket.as_chunks().0.iter().copied().map(u64::from_le_bytes) {
                    if wanted.admits(Material(entry >> OFFSET_BITS)) {
                        *marks.get_mut(entry as usize % MAX_SPAN as usize)? = true;
                    }
                }
                Some(())
            })?;
        }
        Ok(())
    }

    fn material_bits(self) -> u32 {
        self.bucket_bits.min(MAX_BUCKET_BITS)
    }

    fn material_bucket(self, Material(pieces): Material) -> usize {
        let hash = pieces.wrapping_mul(0x9e37_79b9_7f4a_7c15);
        hash.unbounded_shr(u64::BITS - self.material_bits()) as usize
    }
}

pub fn write(db: &Connection, segment: Segment, entries: &[Entry]) -> Result<()> {
    let mut buckets = vec![Vec::new(); 1 << segment.material_bits()];
    for entry in entries {
        for material in &entry.materials {
            let packed = material.0 << OFFSET_BITS | u64::from(entry.id - segment.first);
            buckets[segment.material_bucket(material.pieces())].push(packed.to_le_bytes());
        }
    }
    (Part::FirstMaterial as u32..)
        .zip(buckets)
        .try_for_each(|(part, bucket)| segment.write(db, part, bucket.as_flattened()))
}
