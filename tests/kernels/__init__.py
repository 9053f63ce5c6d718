"""MLIR kernels."""
