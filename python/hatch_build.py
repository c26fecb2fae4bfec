"""Builds libparand and the extension module into the wheel."""

import os
import shlex
import shutil
import subprocess
import sysconfig
import tempfile
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class NativeBuild(BuildHookInterface):  # type: ignore[type-arg]
    """The extension keeps to the stable ABI of Python 3.11, so one wheel serves every later version."""

    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        project = Path(self.root).resolve().parent
        if not (project / "capi").is_dir():
            raise RuntimeError("parand builds only inside a clone of its repository; make a wheel there with `pip wheel ./python`")
        if version == "editable":
            raise RuntimeError("parand has no editable install; use `pip install ./python`")
        compiler = shlex.split(os.environ.get("CC", "cc"))
        for tool in (os.environ.get("GO", "go"), compiler[0]):
            if shutil.which(tool) is None:
                raise RuntimeError(f"building parand needs Go and a C compiler, and {tool} is not on the PATH")

        self.built = Path(tempfile.mkdtemp())
        subprocess.run(["sh", project / "capi/build.sh", self.built], check=True)
        sources = sorted((project / "python/native").glob("*.c"))
        headers = ["-I", project / "capi", "-isystem", sysconfig.get_path("include")]
        linking = ["-L", self.built, "-lparand", "-Wl,-rpath,$ORIGIN", "-o", self.built / "_native.abi3.so"]
        flags = ["-O2", "-Wall", "-Wextra", "-shared", "-fPIC", "-fvisibility=hidden", "-pthread"]
        subprocess.run([*compiler, *flags, *map(str, [*headers, *sources, *linking])], check=True)

        files = [*self.built.iterdir(), project / "LICENSE", project / "NOTICE"]
        build_data["force_include"] |= {str(file): f"parand/{file.name}" for file in files}
        build_data["pure_python"] = False
        build_data["tag"] = "cp311-abi3-" + sysconfig.get_platform().replace("-", "_")

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        shutil.rmtree(self.built)
