"""The study behind `correlate`: how well metrics agree with people, at each level."""
