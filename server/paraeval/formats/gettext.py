"""The messages of a gettext PO catalogue, through Babel."""

import re
from collections.abc import Iterator

from paraeval.formats.text_files import TextFile
from paraeval.formats.units import Unit
from paraeval_client.errors import InputError

_LINE = re.compile(r'(?:#.*|(?:(msg\w+(?:\[\d+\])?)\s+)?("(?:[^"\\]|\\.)*+"))?')


def read_messages(file: TextFile) -> Iterator[Unit]:
    """Each plural form is a unit. Obsolete messages are comments."""
    from babel.messages.pofile import PoFileError, read_po

    lines, starts = [line.strip() for line in file.held_lines()], []
    # Babel would cut the last letter off an unclosed string, and keep one of two equal messages.
    for number, line in enumerate(lines, 1):
        if not (found := _LINE.fullmatch(line)):
            raise InputError(f'{file.path}, line {number}: expected PO, as in `msgstr "text"`')
        if found[1] == "msgid":
            starts.append(number)
    try:
        catalogue = read_po(lines, ignore_obsolete=True, abort_invalid=True)
    except (PoFileError, ValueError, LookupError) as error:
        raise InputError(f"{file.path}: malformed PO: {error}") from None
    messages = [message for message in catalogue if message.id]
    if lost := set(starts) - {message.lineno for message in messages}:
        for number in sorted(lost):
            if number != starts[0]:  # The header.
                raise InputError(f"{file.path}, line {number}: this message is there twice")
    for message in messages:
        sources = [message.id] if isinstance(message.id, str) else message.id
        targets = [message.string] if isinstance(message.string, str) else message.string or ()
        name = f"the message {sources[0]!r}" + f" in {message.context!r}" * bool(message.context)
        for form, target in enumerate(targets):
            yield Unit(
                f"{file.path}, line {message.lineno}",
                f"plural form {form} of {name}" if form else name,
                target.strip(),
                sources[-1 if form else 0].strip(),
                message.fuzzy,
                languages=(None, catalogue.locale_identifier),
            )
