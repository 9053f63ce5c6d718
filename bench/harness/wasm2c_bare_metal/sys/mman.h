/* wasm2c's runtime includes this header even where it maps no memory. */
