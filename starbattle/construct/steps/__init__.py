"""The steps of the generator's loop, which docs/architecture.md puts in order. Most are kernels."""
