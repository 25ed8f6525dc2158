"""The names of countries, regions and cities in a language, from the Unicode CLDR."""

import functools

from paraeval.languages.numbers import _locale


@functools.cache
def place_names(code: str) -> frozenset[str]:
    """The cities are those after which time zones are named."""
    if not (locale := _locale(code)):
        return frozenset()
    cities = (zone["city"] for zone in locale.time_zones.values() if "city" in zone)
    not_places = {locale.territories.get(territory) for territory in ("001", "ZZ", "XA", "XB")}
    return frozenset({*locale.territories.values(), *cities} - not_places)
