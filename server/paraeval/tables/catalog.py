"""Which table a name and a language stand for."""

from pathlib import Path

from paraeval.languages.codes import base_language, read_language
from paraeval.runtime.resources import LOCAL, Resources
from paraeval.tables.format import Table, open_table
from paraeval_client.errors import InputError
from paraeval_client.results.display import Rows
from paraeval_client.results.scores import TableInfo

DEFAULT, NONE = "default", "none"

_HERE = Path(__file__).parent
_IN_WHEEL, _IN_CHECKOUT = _HERE / "bundled", _HERE.parents[2] / "paraphrase_tables"
BUNDLED = (_IN_WHEEL if _IN_WHEEL.is_dir() else _IN_CHECKOUT) / "en.table"


class NoTableError(InputError):
    """No table on offer is for the language."""


def find_table(resources: Resources, name: str | None, language: str | None) -> Table | None:
    """Return the named table, or without a name the first for the language, English by default."""
    wanted = read_language(language or "en").code
    if name == NONE:
        return None
    offered = _offered(resources)
    if not name:
        for path in offered.values():
            table = resources.load(path, open_table)
            if base_language(table.manifest.language) == wanted:
                return table
        raise NoTableError(
            f"there is no paraphrase table for language {wanted!r}; build one with `paraeval table "
            f"build --language {wanted}` and name it with table=, or pass table=none"
        )
    table = resources.load(offered.get(name) or resources.locate("table", name), open_table)
    if language and base_language(table.manifest.language) != wanted:
        raise NoTableError(
            f"table {name!r} is for language {table.manifest.language!r}, not {wanted!r}; "
            f"build one with `paraeval table build --language {wanted}`, or pass table=none"
        )
    return table


def list_tables(*, resources: Resources = LOCAL) -> Rows[TableInfo]:
    """The paraphrase tables that metrics can name."""
    tables = {name: resources.load(path, open_table) for name, path in _offered(resources).items()}
    return Rows(
        TableInfo(name, table.manifest.language, len(table.pairs), table.checksum)
        for name, table in tables.items()
    )


def _offered(resources: Resources) -> dict[str, Path]:
    """`default` comes first, so adding a table changes no score unless it takes that name."""
    return {DEFAULT: BUNDLED, **resources.named("table")}
