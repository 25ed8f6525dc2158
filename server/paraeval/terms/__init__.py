"""A text's terms: its words and numbers, with their stems, kinds and rarity."""
