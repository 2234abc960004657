"""Messages and progress. They go to standard error, which leaves standard output to results."""

import re
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from rich.console import Console
from rich.progress import BarColumn, Progress, TextColumn, TimeElapsedColumn

_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")


def say(message: str) -> None:
    """Print a message. Control characters quoted from a file are spelt out, not obeyed."""
    print(_CONTROL.sub(lambda found: repr(found[0])[1:-1], message), file=sys.stderr)


@contextmanager
def progress(work: str, *, shown: bool = True) -> Iterator[Callable[[float], None]]:
    """Show a bar while the block runs, on a terminal only.

    The bar pulses until the function that the block is given is called with the share done.
    """
    console = Console(stderr=True)
    columns = TextColumn("{task.description}", markup=False), BarColumn(), TimeElapsedColumn()
    hidden = not (shown and console.is_terminal)
    with Progress(
        *columns, console=console, transient=True, redirect_stdout=False, disable=hidden
    ) as bar:
        task = bar.add_task(work, total=None)
        yield lambda share: bar.update(task, total=1, completed=share)
