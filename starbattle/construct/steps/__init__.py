"""The steps of the generator's loop, in the order of docs/architecture.md. Most are kernels."""
