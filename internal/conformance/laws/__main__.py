"""Writes the cases of the common suite, each with its exact law, from mpmath.

A law is a list of edges and the probability of each bin between them. A value
belongs to the bin after the last edge that it reaches. least and most bound the
values. laws.json has a law for each scalar case. vectors.json has a few for each
vector case: those of the dot product of a point with `along`.

Usage: python internal/conformance/laws OUTDIR
"""
import json
import sys
from pathlib import Path

import basic
import continuous
import discrete
import given
import halves
import vectors


def write(path, modules):
    lines = [json.dumps(case, separators=(",", ":")) for module in modules for case in module.cases()]
    path.write_text("[\n" + ",\n".join(lines) + "\n]\n")


if len(sys.argv) != 2:
    sys.exit(__doc__)
folder = Path(sys.argv[1])
folder.mkdir(parents=True, exist_ok=True)
write(folder / "laws.json", [basic, continuous, halves, discrete, given])
write(folder / "vectors.json", [vectors])
