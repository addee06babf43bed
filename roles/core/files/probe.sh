# Read-only, and needs no Python. The controller sets the variables, and appends each role's probe.sh.
# Every run pays for each process started here, and $(...) is one. So helpers set variables, and use built-ins.
export LC_ALL=C

section() { printf '\n@@hostforge %s\n' "$1"; }
fact() { printf '\n@@hostforge %s\n%s\n' "$1" "$2"; }
show() { [ -r "$1" ] && while read -r line || [ -n "$line" ]; do printf '%s\n' "$line"; done <"$1"; }
# A wedged driver or a dead mount must not hang the run.
briefly() { timeout 30 "$@" 2>/dev/null; }
# The next four set $found.
on_path() { found=; command -v "$1" >/dev/null && found=$(command -v "$1"); }
from_home() { case $1 in "~/"*) found=$HOME/${1#"~/"} ;; *) found=$1 ;; esac; }
existing_part() {
    found=$1
    until [ -e "$found" ]; do case $found in ?*/*) found=${found%/*} ;; /*) found=/ ;; *) found=.; break ;; esac; done
}
# Of a file in /proc, the first word after a label.
value_of() { while read -r label found _; do [ "$label" = "$1" ] && return; done <"$2"; found=; }
free_kib() { briefly df -Pk "$1" | { read -r _; read -r _ _ _ free _; echo "$free"; }; }
is_noexec() {
    # Of file systems mounted over each other, the last one counts.
    for options in '' $(findmnt -no OPTIONS -T "$1" 2>/dev/null); do :; done
    case ,$options, in *,noexec,*) return 0 ;; *) return 1 ;; esac
}
# For a role's probe: prints a checkout's path and owner, if it holds the named file, and sets $checkout.
find_checkout() {
    from_home "$1"
    checkout=$found
    [ -n "$1" ] && [ -e "$checkout/$2" ] && printf '%s\n' "$checkout" && stat -L -c %U "$checkout"
}

set -- $(uname -srm)
kernel_release=$2 machine=$3
fact kernel "$1"
fact machine "$machine"
section name; show /proc/sys/kernel/hostname
section os; show /etc/os-release
section glibc; getconf GNU_LIBC_VERSION 2>/dev/null
section user; id -un 2>/dev/null
value_of Uid: /proc/self/status
uid=$found
fact uid "$uid"
section sudo; [ -n "$try_sudo" ] && briefly sudo -n true && echo yes
section container; { [ -e /.dockerenv ] || [ -e /run/.containerenv ] || [ -n "${KUBERNETES_SERVICE_HOST-}" ]; } && echo yes
section cores; OMP_NUM_THREADS= OMP_THREAD_LIMIT= nproc

value_of MemTotal: /proc/meminfo
fact memory $((${found:-0} * 1024))
show /sys/fs/cgroup/memory.max
show /sys/fs/cgroup/memory/memory.limit_in_bytes

if [ -n "$root" ]; then from_home "$root"; root=$found
elif [ "$uid" = 0 ]; then root=/opt/hostforge
else root=$HOME/.hostforge
fi
fact root "$root"
existing_part "$root"
nearest=$found

section root_problems
[ -d "$nearest" ] && [ -w "$nearest" ] || echo "unwritable $nearest"
is_noexec "$nearest" && echo "noexec $nearest"
if [ -f "$root/.hostforge" ]; then
    for name in prefixes downloads hosts logs tmp; do
        [ -w "$root" ] && [ -d "$root/$name" ] && [ ! -w "$root/$name" ] && echo "owned $root" && break
    done
else
    for name in .hostforge env.sh current prefixes hosts downloads envs pkgs runtime builds logs tmp; do
        if [ -e "$root/$name" ] || [ -L "$root/$name" ]; then echo "foreign $root/$name"; fi
    done
fi

section disk_free_kib; free_kib "$nearest"
if [ -n "$build_directory" ]; then
    existing_part "$build_directory"
    section build_disk_free_kib; [ -w "$found" ] && free_kib "$found"
    section build_noexec; is_noexec "$found" && printf '%s\n' "$found"
fi

# Not that of a conda environment that the login has activated: it may go, and other users may be unable to read it.
find_host_program() {
    rest=$PATH:
    while [ -n "$rest" ]; do
        directory=${rest%%:*} rest=${rest#*:}
        found=$directory/$1
        case $directory in "$root"/* | [!/]* | "") continue ;; esac
        [ -x "$found" ] && [ ! -d "$directory/../conda-meta" ] && return
    done
    return 1
}
if find_host_program g++; then
    fact gcc "$found"
    section gcc_version; briefly "$found" -dumpversion
fi

section cpu_features; grep -m 1 -E '^(flags|Features)' /proc/cpuinfo
section boot; show /proc/sys/kernel/random/boot_id
section reboot_due; show /run/hostforge-reboot-due

# NVIDIA's and Huawei's devices, as vendor, device and class. The kernel lists them with no driver.
section pci
nvidia_on_bus=
for slot in /sys/bus/pci/devices/*; do
    [ -r "$slot/vendor" ] && read -r vendor <"$slot/vendor" || continue
    case $vendor in 0x10de) nvidia_on_bus=yes ;; 0x19e5) ;; *) continue ;; esac
    read -r device <"$slot/device" && read -r class <"$slot/class" && echo "$vendor $device $class"
done
section gpus
if command -v nvidia-smi >/dev/null; then
    # Drivers before 510 do not know compute_cap.
    briefly nvidia-smi --format=csv,noheader --query-gpu=driver_version,compute_cap,name ||
        briefly nvidia-smi --format=csv,noheader --query-gpu=driver_version,name
fi

# The reader prints no record under a Python that Ansible's modules cannot use.
for python in "$root/runtime/$machine/bin/python3" "$given_python" /usr/bin/python3 python3; do
    [ "$python" = python3 ] && { on_path python3; python=$found; }
    [ -x "$python" ] || continue
    state=$("$python" -IS -c "$state_reader" "$minimum_python" "$root" "$extra_prefixes" "$looks_back" 2>&1)
    case $state in
        "{"*) fact python "$python"; fact state "$state"; break ;;
    esac
done
