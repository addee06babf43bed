# Of one of Huawei's records. Sets $found.
field_of() {
    found=
    [ -r "$2" ] && while IFS= read -r line || [ -n "$line" ]; do
        case $line in "$1="*) found=${line#*=}; found=${found%[[:cntrl:]]}; break ;; esac
    done <"$2"
}

section npus
for device in /dev/davinci[0-9]*; do [ -e "$device" ] && echo "$device"; done

if [ -n "$cann_toolkit_install_path" ]; then from_home "$cann_toolkit_install_path"; set -- "$found"
elif [ "$uid" = 0 ]; then set -- /usr/local/Ascend
else set -- "$HOME/Ascend" /usr/local/Ascend
fi
registry=/etc/Ascend/ascend_cann_install.info
if [ -z "$cann_toolkit_install_path" ] && [ -r $registry ]; then field_of Install_Path $registry; set -- "$@" "$found"; fi
fact cann_path "$1"

# The version, operators and path of each toolkit. From 8.5 on there is cann/, with the earlier layout still beside it.
section cann
for base in "$@"; do
    for record in "$base"/cann/*-linux/ascend_toolkit_install.info "$base"/ascend-toolkit/latest/*-linux/ascend_toolkit_install.info; do
        [ -r "$record" ] || continue
        field_of version "$record"; version=$found
        field_of package_name "${record%/*}/ascend_ops_install.info"; ops=$found
        [ -n "$ops" ] || [ ! -f "$base/ascend-toolkit/$version/opp_kernel/version.info" ] || ops=kernels
        printf '%s\n' "$version ${ops:--} $base"
        break
    done
done

if [ -n "$cann_toolkit_accept_eula" ]; then
    existing_part "$1"; directory=$found
    section cann_unwritable; [ -w "$directory" ] || printf '%s\n' "$directory"
    section cann_disk_free_kib; free_kib "$directory"
    section cann_directories
    while [ -n "${directory#/}" ]; do
        stat -L -c '%u %a %n' "$directory"
        directory=${directory%/*}
    done
fi

if [ -r /etc/ascend_install.info ]; then
    field_of Driver_Install_Path_Param /etc/ascend_install.info; base=$found
    fact npu_driver_path "$base"
    section npu_driver; show "$base/driver/version.info"
    section npu_firmware; show "$base/firmware/version.info"
fi

if [ -n "$cann_toolkit_driver" ]; then
    section npu_smi; PATH=$PATH:/usr/local/sbin briefly npu-smi info
    section virtual_machine; briefly systemd-detect-virt --vm --quiet && echo yes
    section npu_driver_lacks
    for program in make gcc dkms; do PATH=/usr/bin:/usr/sbin:/usr/local/bin command -v $program >/dev/null || echo $program; done
    [ -d "/lib/modules/$kernel_release/build" ] || echo "headers $kernel_release"
fi
