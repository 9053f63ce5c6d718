// The tests name lines of this file by their numbers.
#[inline(never)]
fn read(address: u32) -> u32 {
    unsafe { *(address as *const u32) }
}

#[no_mangle]
pub extern "C" fn average(count: u32, address: u32) -> u32 {
    let doubled = count.wrapping_mul(2);
    let word = read(address);
    doubled.wrapping_add(word)
}
