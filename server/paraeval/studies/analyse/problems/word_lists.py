"""What the lists of common words reveal about names and sayings."""

_PLURALS_PER_NAME = 0.1
_DIVISIONS = "市省县州"
"""City, province, county and state."""
_KINDS_OF_DIVISION = {"直辖", "自治", "县级", "贫困", "大城", "大都"}
_SAYING = 4
"""In characters."""


def lacks_english_plural(word: str) -> bool:
    """That tells "Obama" from "Fragment", which German and English have in common too."""
    shares = _common_words("en")
    return shares.get(word + "s", 0) <= _PLURALS_PER_NAME * shares.get(word, 0)


def chinese_places() -> list[str]:
    """The words that are also listed with "city" or the like after them."""
    words = _common_words("zh")
    stems = {word[:-1] for word in words if len(word) > 2 and word[-1] in _DIVISIONS}
    return sorted(stems.intersection(words) - _KINDS_OF_DIVISION)


def chinese_sayings() -> list[str]:
    return [word for word in _common_words("zh") if len(word) == _SAYING]


def _common_words(code: str) -> dict[str, float]:
    """Those that occur at least once in a million words, each with its share."""
    import wordfreq

    shares: dict[str, float] = wordfreq.get_frequency_dict(code, "small")
    return shares
