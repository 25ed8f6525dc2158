"""The flags that several commands share, and the inputs that they name."""
