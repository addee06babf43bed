# Installs the Python that Ansible's modules will run on: micromamba, link to make, packages...
set -eu
umask 022
micromamba=$1 link=$2
shift 2
mkdir -p "${link%/*}"
home=$(mktemp -d "$link.XXXXXX")
chmod 755 "$home"
trap 'rm -rf "$home"' EXIT
env -i PATH=/usr/bin:/bin HOME="$home/scratch" MAMBA_ROOT_PREFIX="$home/scratch" \
    "$micromamba" create --yes --quiet --no-rc --offline --prefix "$home/python" "$@"
rm -rf "$home/scratch"
# After a power cut, the link must not lead to a Python whose files are empty.
sync -f "$home" 2>/dev/null || sync
ln -sfn "$home/python" "$link"
trap - EXIT
