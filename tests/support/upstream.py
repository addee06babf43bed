"""A tiny conda channel and package index, in the real formats, for the real solvers to read."""

import hashlib
import io
import json
import re
import tarfile
import zipfile

from hostforge.planner.tables import table

SUBDIRS = ("linux-64", "linux-aarch64")


class Upstream:
    """`directory/conda` is the channel and `directory/simple` the index. Its packages hold no program."""

    def __init__(self, directory):
        self.directory = directory
        self._records = {subdir: {} for subdir in (*SUBDIRS, "noarch")}
        for name, version in {"python": "3.12.1", "pip": "25.0", "uv": "0.9", "zlib": "1.3"}.items():
            self.conda(name, version)
        for release in table("conda")["releases"]:
            self.conda("conda", release, ["python", "zlib"])
        self.wheel("plot", "1.0", ["maths"])
        self.wheel("maths", "1.0")

    def mirror(self, url):
        return {"hostforge_conda_channel": f"{url}/conda", "hostforge_pypi_index": f"{url}/simple"}

    def conda(self, name, version, depends=(), constrains=(), files=None):
        for subdir in SUBDIRS:
            record = {"name": name, "version": version, "build": "0", "build_number": 0, "subdir": subdir}
            record |= {"depends": list(depends), "constrains": list(constrains)}
            content = archive({"info/index.json": json.dumps(record).encode(), **(files or {})}, "w:bz2")
            filename = f"{name}-{version}-0.tar.bz2"
            self._write(f"conda/{subdir}/{filename}", content)
            self._records[subdir][filename] = record | {"sha256": digest(content), "size": len(content)}
        for subdir, records in self._records.items():
            listing = {"info": {"subdir": subdir}, "packages": records}
            self._write(f"conda/{subdir}/repodata.json", json.dumps(listing).encode())

    def conda_distribution(self, name, project, version, depends=(), requires=()):
        """A conda package that installs the Python distribution `project`."""
        path = f"lib/python3.12/site-packages/{project}-{version}.dist-info/METADATA"
        self.conda(
            name, version, ["python", *depends], files={path: format_metadata(project, version, requires).encode()}
        )

    def wheel(self, name, version, requires=()):
        content, stem = io.BytesIO(), f"{name.replace('-', '_')}-{version}"
        with zipfile.ZipFile(content, "w") as wheel:
            wheel.writestr(f"{name}.py", f"VERSION = {version!r}\n")
            wheel.writestr(f"{stem}.dist-info/METADATA", format_metadata(name, version, requires))
            wheel.writestr(f"{stem}.dist-info/WHEEL", "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n")
            wheel.writestr(f"{stem}.dist-info/RECORD", "")
        self._publish(name, f"{stem}-py3-none-any.whl", content.getvalue())

    def sdist(self, name, version):
        self._publish(name, f"{name}-{version}.tar.gz", archive({f"{name}-{version}/setup.py": b""}, "w:gz"))

    def _publish(self, name, filename, content):
        files = self._write(f"simple/{name}/{filename}", content).parent.glob("*-*")
        links = (f'<a href="{file.name}#sha256={digest(file.read_bytes())}">{file.name}</a>' for file in files)
        self._write(f"simple/{name}/index.html", "\n".join(links).encode())

    def _write(self, name, content):
        path = self.directory / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content)
        return path


def format_metadata(name, version, requires):
    extras = {extra for requirement in requires for extra in re.findall(r"extra == '(\w+)'", requirement)}
    lines = ["Metadata-Version: 2.1", f"Name: {name}", f"Version: {version}"]
    lines += [*(f"Provides-Extra: {extra}" for extra in extras), *(f"Requires-Dist: {each}" for each in requires)]
    return "\n".join(lines) + "\n"


def digest(content):
    return hashlib.sha256(content).hexdigest()


def archive(files, mode):
    content = io.BytesIO()
    with tarfile.open(fileobj=content, mode=mode) as tar:
        for name, data in files.items():
            member = tarfile.TarInfo(name)
            member.size = len(data)
            tar.addfile(member, io.BytesIO(data))
    return content.getvalue()


def never_cached(request):
    """A behaviour for `serving`: releases follow each other within the second that dates can tell apart."""
    if request.path.endswith("repodata.json") and request.command == "GET":
        with open(request.translate_path(request.path), "rb") as file:
            return request.reply(200, file.read(), {"Cache-Control": "no-store"})
    return False
