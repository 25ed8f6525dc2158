"""The standard metrics, with the numbers of the tools that define them."""
