//! Keeps the latest response times of a service, and sums them up in a line of text.
use std::cell::RefCell;

const WINDOW: usize = 48;

#[derive(Default)]
struct Log {
    microseconds: Vec<u32>,
    summary: String,
}

thread_local! {
    static LOG: RefCell<Log> = RefCell::default();
}

impl Log {
    fn record(&mut self, microseconds: u32) {
        if self.microseconds.len() == WINDOW {
            self.microseconds.remove(0);
        }
        self.microseconds.push(microseconds);

        let mut sorted = self.microseconds.clone();
        sorted.sort();
        let percentile = |rank: usize| sorted[(sorted.len() - 1) * rank / 100];
        let slowest: Vec<u32> = sorted.iter().rev().take(3).map(|time| time / 1000).collect();
        self.summary = format!(
            "{:>2} samples, median {} us, p90 {} us, slowest {:?} ms\n",
            sorted.len(),
            percentile(50),
            percentile(90),
            slowest
        );
    }
}

/// Takes a response time, and returns the length of the new summary.
#[no_mangle]
pub extern "C" fn step(microseconds: u32) -> usize {
    LOG.with(|log| {
        let mut log = log.borrow_mut();
        log.record(microseconds);
        log.summary.len()
    })
}

#[no_mangle]
pub extern "C" fn text() -> *const u8 {
    LOG.with(|log| log.borrow().summary.as_ptr())
}
