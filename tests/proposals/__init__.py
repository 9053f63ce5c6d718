"""The WebAssembly proposals."""
