"""The weights of `faithfulness` and `faithfulness-deep`."""
