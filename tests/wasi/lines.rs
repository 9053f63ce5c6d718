//! Reverses each line of its input, and exits with the number of different lines.
use std::collections::HashSet;
use std::io::BufRead;
use std::time::{Duration, Instant};
use std::{env, fs, io, process, thread};

fn main() {
    println!("{:?}", env::args().skip(1).collect::<Vec<_>>());
    println!("{:?}", env::vars().collect::<Vec<_>>());
    let mut seen = HashSet::new();
    for line in io::stdin().lock().lines().map(Result::unwrap) {
        println!("{}", line.chars().rev().collect::<String>());
        seen.insert(line);
    }
    let start = Instant::now();
    thread::sleep(Duration::from_millis(30));
    eprintln!("slept: {}", start.elapsed() >= Duration::from_millis(25));
    eprintln!("sees its own file: {}", fs::read("app.wasm").is_ok());
    process::exit(seen.len() as i32);
}
