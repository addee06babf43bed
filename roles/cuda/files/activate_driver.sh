# Takes the driver's version, its kind of modules, and 1 if the host needs the fabric manager.
# Prints "reboot needed" if another driver has the GPUs.
set -eu
umask 022
version=$1 modules=$2 needs_fabric_manager=$3 kernel=$(uname -r)
PATH=$PATH:/usr/sbin:/sbin

is_built() { modinfo -F version nvidia nvidia-current-open nvidia-current 2>/dev/null | grep -qxF "$version"; }
has_systemd() { [ -d /run/systemd/system ]; }

# The packages report success when their build fails, and build nothing for headers that came later.
if ! is_built; then
    dkms autoinstall -k "$kernel" || true
    if ! is_built; then
        echo "error: DKMS built no module for kernel $kernel. See /var/lib/dkms/nvidia*/$version/build/make.log"
        exit 1
    fi
fi

# nouveau, or an earlier driver, may be loaded from there.
if command -v update-initramfs >/dev/null; then update-initramfs -u -k all
elif command -v dracut >/dev/null; then dracut --force --regenerate-all
fi

if [ "$needs_fabric_manager" = 1 ] && has_systemd; then systemctl enable nvidia-fabricmanager; fi

running=$(grep -s NVRM /proc/driver/nvidia/version) || true
case $modules:$running in
    *: | open:*"Open Kernel"*" $version "* | proprietary:*"Kernel Module  $version "*) is_stale= ;;
    *) is_stale=yes ;;
esac
if [ -d /sys/module/nouveau ] || [ -n "$is_stale" ]; then
    echo "reboot needed"
    exit
fi

modprobe nvidia
if [ "$needs_fabric_manager" = 1 ] && has_systemd; then systemctl restart nvidia-fabricmanager; fi
