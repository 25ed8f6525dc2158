"""The names of countries, regions and cities in a language, from the Unicode CLDR."""

import functools

from babel import Locale, localedata

_NO_PLACES = ("001", "ZZ", "XA", "XB")
"""The world, the unknown region, and two codes for testing software."""


@functools.cache
def place_names(code: str) -> frozenset[str]:
    """In lower case. The cities are those after which time zones are named."""
    if not localedata.exists(code):
        return frozenset()
    locale = Locale(code)
    names = [name for key, name in locale.territories.items() if key not in _NO_PLACES]
    names += [
        zone["city"]
        for key, zone in locale.time_zones.items()
        if "city" in zone and "Etc" not in key
    ]
    return frozenset(map(str.casefold, names))
