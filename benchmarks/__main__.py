import argparse
import json
import os
from importlib import import_module
from tempfile import TemporaryDirectory

import django

from benchmarks import NAMES


def main() -> None:
    parser = argparse.ArgumentParser(prog="scripts/bench", description="Runs a benchmark.")
    commands = parser.add_subparsers(dest="name", required=True)
    benchmarks = {name: import_module(f"benchmarks.{name}") for name in NAMES}
    for name, benchmark in benchmarks.items():
        command = commands.add_parser(name, help=benchmark.__doc__, description=benchmark.__doc__)
        command.add_argument("--json", action="store_true", help="end with a line of JSON")
        benchmark.add_arguments(command)
    arguments = parser.parse_args()
    benchmark = benchmarks[arguments.name]
    result = benchmark.measure(arguments)
    print(*benchmark.lines(result), sep="\n")
    if arguments.json:
        print(json.dumps({"benchmark": arguments.name} | result))


if __name__ == "__main__":
    # Loading the settings makes a data folder, which must not be the real one.
    with TemporaryDirectory() as data:
        os.environ.pop("DATABASE_URL", None)
        os.environ.update(TALLYHAND_DATA_DIR=data, DJANGO_SETTINGS_MODULE="classroom.settings")
        django.setup()
        main()
