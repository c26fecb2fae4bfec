"""The examples of the manual print what it shows."""

import doctest
from pathlib import Path


def test_the_page():
    result = doctest.testfile(str(Path(__file__).parents[2] / "docs" / "python.md"), module_relative=False)
    assert result.attempted > 0
    assert result.failed == 0
