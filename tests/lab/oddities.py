"""A host that people have lived on. Each oddity breaks any program that heeds it."""

from tests.lab import hosts
from tests.lab.podman import podman

# In GBK, and with no line break after it.
GREETING = r"printf '\273\266\323\255'; printf '\273\266\323\255' >&2"
NOEXEC_TMP = ["--tmpfs", "/tmp:noexec"]
STRAYS = "/srv/strays"
OTHER_CONDA = "/srv/miniconda3"

LOGIN = f"""
{GREETING}
umask 077
export LANG=$locale LC_ALL=$locale LANGUAGE=zh_CN:zh OMP_NUM_THREADS=1 CDPATH={STRAYS} TMPDIR=/nowhere
export PATH={OTHER_CONDA}/bin:$PATH CONDA_PREFIX={OTHER_CONDA} CONDA_DEFAULT_ENV=base CONDA_SHLVL=1
export CONDA_EXE={OTHER_CONDA}/bin/conda CONDA_PYTHON_EXE={OTHER_CONDA}/bin/python3
conda() {{ "$CONDA_EXE" "$@"; }}
export PYTHONHOME={OTHER_CONDA} PYTHONPATH={STRAYS}/old-tvm:{STRAYS}/mine
export LD_LIBRARY_PATH={STRAYS}/lib TVM_LIBRARY_PATH={STRAYS}/lib
"""

SETTLE_IN = """
set -e
apt-get update -qq; apt-get download -qq locales
dpkg-deb --fsys-tarfile locales_*.deb | tar -C / -x ./usr/share/i18n
rm locales_*.deb
for charset in UTF-8 GBK; do localedef -i zh_CN -f $charset zh_CN.$charset; done

mkdir -p {strays}/{{old-tvm/tvm,mine,lib,downloads}} {conda}/{{bin,conda-meta,envs/tvm/conda-meta}}
touch {conda}/conda-meta/history {conda}/envs/tvm/conda-meta/history {strays}/mine/my_module.py
echo 'raise SystemExit("the stray tvm")' > {strays}/old-tvm/tvm/__init__.py
for name in z.so.1 lzma.so.5 bz2.so.1.0 stdc++.so.6 tvm.so tvm_runtime.so; do echo stray > {strays}/lib/lib$name; done
for name in conda python python3 pip g++; do
    printf '#!/bin/sh\\necho 99; exit 1\\n' | install /dev/stdin {conda}/bin/$name
done

mkdir -p /etc/conda /etc/uv
cat > /etc/conda/.condarc <<END
channels: [{closed}/conda]
default_channels: [{closed}/main]
create_default_packages: [pip]
envs_dirs: [{conda}/envs]
END
printf '[global]\\nindex-url = {closed}/simple\\nrequire-virtualenv = true\\n' > /etc/pip.conf
echo 'index-url = "{closed}/simple"' > /etc/uv/uv.toml
for home in /root /home/*; do
    mkdir -p $home/.pip; cp /etc/conda/.condarc $home; cp /etc/pip.conf $home/.pip
    case $home in /home/plain) echo locale=zh_CN.UTF-8 ;; *) echo locale=zh_CN.GBK ;; esac > $home/.bashrc
    cat >> $home/.bashrc <<'END'
{login}
END
done
"""


def settle_in(host):
    """`plain` gets a UTF-8 locale, and the other accounts GBK."""
    closed = f"http://127.0.0.1:{hosts.free_port()}"
    aside(host, SETTLE_IN.format(strays=STRAYS, conda=OTHER_CONDA, closed=closed, login=LOGIN))


def greet(host):
    aside(host, f"cat >> /root/.bashrc <<'END'\n{GREETING}\nEND")


def aside(host, script):
    """Runs a bash script as root, with no login, and returns what it printed."""
    return podman("exec", "-i", host.container, "bash", "-s", input=script)


def printed(host, user, script, shell="bash"):
    """What the script prints, in a shell that has been through the user's .bashrc."""
    return host.run(f"echo; {shell} -eu <<'END'\n{script}\nEND", user).stdout.splitlines()[1:]
