"""An ext4 file system in memory, which can be filled up or lose its power."""

import fcntl
import os
import struct
import subprocess
from contextlib import suppress

EXT4_IOC_SHUTDOWN = 0x8004587D
KEEP_JOURNAL, LOSE_JOURNAL = 1, 2


def _run(*command):
    subprocess.run(command, check=True, timeout=120)


class Disk:
    def __init__(self, path):
        self.path, self._image, self._ballast = path, path.with_suffix(".image"), path / "ballast"
        path.mkdir()
        # Sparse, and larger than any preflight asks for.
        _run("truncate", "--size=32G", self._image)
        options = ["-N", "20000", "-J", "size=16", "-m", "0", "-E", "lazy_journal_init=1,nodiscard"]
        _run("mkfs.ext4", "-q", *options, "-O", "^resize_inode,sparse_super2", self._image)
        self.mount()

    def mount(self):
        _run("mount", "-o", "loop,discard,noinit_itable", self._image, self.path)

    def unmount(self):
        _run("umount", "--lazy", self.path)

    def save(self, copy):
        _run("cp", "--archive", self.path, copy)

    def restore(self, copy):
        _run("find", self.path, "-mindepth", "1", "-delete")
        _run("cp", "--archive", f"{copy}/.", self.path)
        _run("sync", "--file-system", self.path)

    def fill(self, spare_blocks):
        """Whether a write then failed. The spare blocks are given back after that."""
        with self._ballast.open("ab", buffering=0) as ballast:
            with suppress(OSError):
                os.posix_fallocate(ballast.fileno(), 0, 1 << 36)
            try:
                for _ in range(10_000):
                    ballast.write(bytes(4096))
            except OSError:
                ballast.truncate(os.fstat(ballast.fileno()).st_size - spare_blocks * 4096)
                return True
        return False

    def free(self):
        self._ballast.unlink(missing_ok=True)

    def cut_power(self, how):
        """What has not been written out is lost, and nothing more is written until it is mounted again."""
        descriptor = os.open(self.path, os.O_RDONLY)
        try:
            fcntl.ioctl(descriptor, EXT4_IOC_SHUTDOWN, struct.pack("I", how))
        finally:
            os.close(descriptor)
