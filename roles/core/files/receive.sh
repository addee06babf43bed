# Stores pieces of files from stdin. A file gets its name only once its digest has been checked.
# Prints the names of those whose digest was wrong.
set -eu
umask 022
cd "$1/downloads"
while read -r path offset size digest; do
    partial=$path.$3.part
    if [ "$offset" = 0 ]; then
        mkdir -p "${path%/*}"
        : >"$partial"
    fi
    dd bs=1M count="$size" iflag=count_bytes,fullblock status=none >>"$partial" || { rm -f "$partial"; exit 1; }
    [ "$digest" != - ] || continue
    if echo "$digest  $partial" | sha256sum --status -c -; then
        case $path in */micromamba) chmod 755 "$partial" ;; esac
        # Another host on this root may have stored it meanwhile, and NFS takes a replaced file from its readers.
        if [ -f "$path" ] && cmp -s "$partial" "$path"; then rm "$partial"; else mv "$partial" "$path"; fi
        echo "$digest  $path" >"$path.sha256"
    else
        rm -f "$partial"
        echo "$path"
    fi
done
