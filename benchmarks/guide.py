"""How right and how quick the guide is: `python -m benchmarks.guide CHECKOUT...`.

A checkout is compared with the entry of guide_commands.json that has its folder's name.
"""

import json
import re
import tempfile
import time
from pathlib import Path

import click

from onboarding_buddy.backends.folder import FolderBlobs
from onboarding_buddy.codebase.library import Library
from onboarding_buddy.guide.writing import write_guide
from onboarding_buddy.settings import read_settings
from tests.guide.checking import unsound_places

LABELS = Path(__file__).with_name("guide_commands.json")


def is_found(guide, purpose, label):
    """Whether the label is all of a command with that purpose, or whole words of one."""
    words = re.compile(rf"(^|[ /]){re.escape(label)}( |$)")
    return any(each.purpose == purpose and words.search(each.command) for each in guide.commands)


def measure(checkout, labels):
    with tempfile.TemporaryDirectory() as home:
        index = Library(FolderBlobs(Path(home)), read_settings(home=Path(home), embeddings="none")).refresh(
            str(checkout)
        )
        clock, cpu = time.perf_counter(), time.process_time()
        guide = write_guide(index)
        clock, cpu = time.perf_counter() - clock, time.process_time() - cpu
    wanted = [(purpose, label) for purpose in ("test", "run") for label in labels.get(purpose, [])]
    missed = [each for each in wanted if not is_found(guide, *each)]
    unsound = unsound_places(guide.model_dump(), index.snapshot)
    for fault in [*missed, *unsound]:
        click.echo(f"{checkout.name}: {fault}", err=True)
    found = f"{len(wanted) - len(missed)} of {len(wanted)}"
    return [checkout.name, len(index.snapshot.paths), found, len(unsound), f"{clock:.2f}", f"{cpu:.2f}"]


@click.command()
@click.argument("checkouts", nargs=-1, required=True, type=click.Path(exists=True, file_okay=False, path_type=Path))
def main(checkouts):
    labels = json.loads(LABELS.read_text(encoding="utf-8"))
    click.echo("| Repository | Files | Commands found | Unsound places | Seconds | CPU seconds |\n" + "|---" * 6 + "|")
    for checkout in checkouts:
        click.echo(f"| {' | '.join(map(str, measure(checkout, labels.get(checkout.name, {}))))} |")


if __name__ == "__main__":
    main()
