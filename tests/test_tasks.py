"""A function or command is declared once, for the command line, the package and the server."""

import pkgutil
import subprocess
import sys

import pytest

import paraeval
import paraeval_client.v1
from paraeval.cli.main import COMMANDS, main
from paraeval.functions import FUNCTIONS
from paraeval.service.handlers import handlers
from paraeval.service.reference_sets import ReferenceSets
from paraeval_client import Client


@pytest.mark.parametrize("name", FUNCTIONS)
def test_a_function_answers_the_clients_call_of_the_same_name(name):
    assert getattr(paraeval, name).__name__ == name
    assert getattr(Client, name).route in handlers(ReferenceSets(1), ())


@pytest.mark.parametrize("name", COMMANDS)
def test_a_command_prints_its_flags(name, capsys):
    with pytest.raises(SystemExit, match="0"):
        main([name, "--help"])
    assert f"usage: paraeval {name}" in capsys.readouterr().out


def test_every_rpc_of_the_contract_has_a_handler():
    routes = set()
    for module in pkgutil.iter_modules(paraeval_client.v1.__path__):
        file = pkgutil.resolve_name(f"paraeval_client.v1.{module.name}:DESCRIPTOR")
        for service in file.services_by_name.values():
            area = module.name.removesuffix("_pb2")
            routes |= {f"{area}.{service.name}/{method.name}" for method in service.methods}
    assert handlers(ReferenceSets(1), ()).keys() == routes


def test_listing_the_commands_imports_nothing_slow():
    code = (
        "import sys, paraeval.cli.main;"
        "sys.exit(bool({'grpc', 'nltk', 'numba', 'numpy', 'scipy'} & sys.modules.keys()))"
    )
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


def test_the_readers_keep_their_public_names():
    from paraeval.formats import cold_start, templates
    from paraeval.scorers.slots.reading import read_run
    from paraeval.scorers.templates.reading import read_templates

    assert (cold_start.read_run, templates.read_templates) == (read_run, read_templates)
