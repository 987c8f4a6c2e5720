"""How nbval compares the notebooks' outputs."""

import pytest
from nbval.plugin import IPyNbFile


def pytest_collectstart(collector: pytest.Collector) -> None:
    # The HTML outputs carry pictures, whose bytes depend on matplotlib's version. Each has a
    # plain-text twin with its numbers, and that is compared.
    if isinstance(collector, IPyNbFile):
        collector.skip_compare += ("text/html",)
