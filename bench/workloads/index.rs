//! Builds a concordance of a text with the standard collections, and formats it.
use std::collections::BTreeMap;
use std::fmt::Write;

#[no_mangle]
pub extern "C" fn reserve(size: usize) -> *mut u8 {
    vec![0; size].leak().as_mut_ptr()
}

/// # Safety
/// `input` is what `reserve(size)` returned.
#[no_mangle]
pub unsafe extern "C" fn run(input: *const u8, size: usize) -> u32 {
    let text = std::str::from_utf8(std::slice::from_raw_parts(input, size)).unwrap();
    let mut places: BTreeMap<&str, Vec<usize>> = BTreeMap::new();
    for (place, word) in text.split_whitespace().enumerate() {
        places.entry(word).or_default().push(place);
    }
    let mut entries: Vec<_> = places.iter().collect();
    entries.sort_by_key(|(_, found)| std::cmp::Reverse(found.len()));

    let mut report = String::new();
    for (word, found) in entries {
        let first = &found[..found.len().min(4)];
        writeln!(report, "{:<12} {:>4} {:?}", word.to_uppercase(), found.len(), first).unwrap();
    }
    report.bytes().fold(0, |digest: u32, byte| digest.wrapping_mul(31).wrapping_add(byte.into()))
}
