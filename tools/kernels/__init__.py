"""The compiler that turns all kernels into one extension module. See docs/architecture.md."""
