# Prints the version and path of the nvcc under the given directory or, with none, of each in the usual places.
list_nvcc() {
    if [ -n "$1" ]; then from_home "$1"; set -- "$found/bin/nvcc"; else
        on_path nvcc
        set -- /usr/local/cuda-*/bin/nvcc /usr/local/cuda/bin/nvcc "$found"
    fi
    for program in "$@"; do
        case $program in "$root"/*) continue ;; esac
        [ -x "$program" ] || continue
        banner=$(briefly "$program" --version)
        case $banner in *"release "[0-9]*,*) banner=${banner##*release }; echo "${banner%%,*} $program" ;; esac
    done
}

section nvcc
list_nvcc "$cuda_home"

section cuda_installer_log
[ -e /tmp/cuda-installer.log ] && [ ! -w /tmp/cuda-installer.log ] && echo /tmp/cuda-installer.log

section nvidia_driver
echo "kernel $kernel_release"
if [ -n "$nvidia_on_bus" ]; then
    echo "loaded $(grep -s NVRM /proc/driver/nvidia/version)"
    # Debian's packages name the module otherwise.
    for module in nvidia nvidia-current-open nvidia-current; do
        details=$(PATH=$PATH:/usr/sbin:/sbin briefly modinfo "$module") || continue
        echo module $(printf '%s\n' "$details" | grep -E '^(version|license):')
        break
    done
    echo "fabric_manager $(briefly nv-fabricmanager --version)"
fi
if [ -n "$cuda_driver_modules" ]; then
    echo "installed_by_hostforge $(cat /var/lib/hostforge/nvidia-driver 2>/dev/null)"
    [ -e /var/lib/hostforge/nvidia-driver.unfinished ] && echo "unfinished yes"
    echo "uninstaller $(command -v nvidia-uninstall)"
    # An EFI variable begins with four bytes of attributes.
    echo "secure_boot $(od -An -tu1 -j4 -N1 /sys/firmware/efi/efivars/SecureBoot-* 2>/dev/null)"
    for key in /var/lib/dkms/mok.pub /var/lib/shim-signed/mok/MOK.der; do
        briefly mokutil --test-key "$key" | grep -q 'is already enrolled' && echo "enrolled_key $key"
    done
    section gpu_users
    briefly nvidia-smi --format=csv,noheader --query-compute-apps=pid,process_name
fi
