"""The study behind `compare`: whether systems differ."""
