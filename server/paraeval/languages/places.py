"""The names of countries, regions and cities in a language, from the Unicode CLDR."""

import functools

from babel import Locale, localedata

_NO_PLACES = ("001", "ZZ", "XA", "XB", "Etc/Unknown")
"""The world, the unknown region and city, and two codes for testing software."""


@functools.cache
def place_names(code: str) -> dict[str, str]:
    """By the place's code, in lower case. The cities are those that name a time zone."""
    if not localedata.exists(code):
        return {}
    locale = Locale(code)
    cities = {key: zone["city"] for key, zone in locale.time_zones.items() if "city" in zone}
    names = {**locale.territories, **cities}
    return {key: name.casefold() for key, name in names.items() if key not in _NO_PLACES}


@functools.cache
def place_codes(code: str) -> dict[str, str]:
    """The reverse of `place_names`."""
    return {name: key for key, name in place_names(code).items()}
