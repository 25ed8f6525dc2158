"""A `--help` that fits one screen."""

import argparse
import textwrap
from copy import copy
from typing import Any


class CommandParser(argparse.ArgumentParser):
    """Where the whole help is too long, the flags that stand under a title are only named."""

    def __init__(self, **settings: Any) -> None:
        super().__init__(**settings)
        self.add_argument("--help-all", action=_WholeHelp, nargs=0, help=argparse.SUPPRESS)

    def format_help(self) -> str:
        from paraeval.report.screen import COLUMNS, LINES

        whole = super().format_help()
        if whole.count("\n") <= LINES:
            return whole
        brief = copy(self)
        brief._action_groups, titled = self._action_groups[:2], self._action_groups[2:]
        brief._actions = [
            each for each in self._actions if each.required or not each.option_strings
        ]
        lines = [argparse.ArgumentParser.format_help(brief), "more, which --help-all explains:"]
        wrapper = textwrap.TextWrapper(COLUMNS, subsequent_indent="    ", break_on_hyphens=False)
        for group in titled:
            flags = " ".join(each.option_strings[-1] for each in group._group_actions)
            lines += wrapper.wrap(f"  {group.title}: {flags}")
        return "\n".join(lines) + "\n"


class _WholeHelp(argparse.Action):
    def __call__(self, parser: argparse.ArgumentParser, *_: object, **__: object) -> None:
        print(argparse.ArgumentParser.format_help(parser), end="")
        parser.exit()
