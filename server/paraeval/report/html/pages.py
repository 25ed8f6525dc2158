"""Filling in a page's template. Every value is escaped unless it is marked as markup.

A template names its scripts in `scripts`. They are joined into one, so each sees the names of
those before it. What they draw comes from `data`, and they only ever write it as text.
"""

import base64
import gzip
import hashlib
import json
import tomllib
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

import paraeval
from paraeval.formats.output import open_output
from paraeval.report.html.matches import TIERS

TEMPLATES = Path(__file__).with_name("templates")
_SHARED = [TEMPLATES, TEMPLATES.with_name("scripts"), TEMPLATES.with_name("styles")]


def write_page(path: Path, template: Path, data: object, **values: object) -> None:
    loader = FileSystemLoader([template.parent, *_SHARED])
    environment = Environment(
        loader=loader,
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        extensions=["jinja2.ext.do"],
    )
    environment.globals |= {
        "joined": lambda names: Markup(
            "\n".join(loader.get_source(environment, name)[0] for name in names)
        ),
        "sha256": lambda text: _base64(hashlib.sha256(text.encode()).digest()),
        "glossary": tomllib.loads(TEMPLATES.with_name("glossary.toml").read_text("utf-8")),
        "tiers": TIERS,
        "zip": zip,
    }
    page = environment.get_template(template.name).render(
        version=paraeval.__version__, packed_data=_packed(data), **values
    )
    with open_output(path) as file:
        # A browser would read a bare carriage return in a name as a line feed.
        file.write(page.replace("\r", "&#13;"))


def _packed(data: object) -> Markup:
    """Systems' outputs are much alike, so they shrink several times. No text can end the tag."""
    text = json.dumps(
        data, ensure_ascii=False, separators=(",", ":"), allow_nan=False, default=vars
    )
    return _base64(gzip.compress(text.encode(errors="replace"), 6, mtime=0))


def _base64(content: bytes) -> Markup:
    return Markup(base64.b64encode(content).decode())
