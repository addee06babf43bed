#!/bin/sh
# conda plus pip, by hand: install.sh MIRROR COMPONENT... Every peer runs this, so all do the same work.
# Beside it are hostforge's own proofs, and in NAME.conda and NAME.wheels the packages that hostforge asks for.
set -eu
mirror=$1 stack=/opt/stack
shift
cd $stack/kit
export CONDA_CHANNEL_ALIAS="$mirror" CONDA_PKGS_DIRS=$stack/pkgs CONDA_NUMBER_CHANNEL_NOTICES=0
export PIP_INDEX_URL="$mirror/simple" PIP_DISABLE_PIP_VERSION_CHECK=1 PIP_NO_CACHE_DIR=1

# hostforge compiles no bytecode on a host, so neither does this.
create() {
    $stack/conda/bin/conda create --yes --quiet --prefix "$stack/$1" --file "$1.conda"
    [ ! -s "$1.wheels" ] || "$stack/$1/bin/python" -m pip install --quiet --no-compile --requirement "$1.wheels"
}

# As the Miniforge installer does, micromamba unpacks conda. A fresh host has no curl, bzip2 or certificates.
conda() {
    python3 -c 'import sys, tarfile, urllib.request as web
tarfile.open(fileobj=web.urlopen(sys.argv[1]), mode="r|bz2").extractall("micromamba")' "$mirror/conda-forge/$(cat micromamba.path)"
    micromamba/bin/micromamba create --yes --quiet --no-pyc --prefix $stack/conda --file conda.conda \
        --override-channels --channel "$mirror/conda-forge" --ssl-verify "$PWD/cacert.pem" >&2
    echo 'channels: [conda-forge]' >$stack/conda/.condarc
    $stack/conda/bin/python prove_conda.py
}

toolchain() {
    create toolchain >&2
    for tool in cc c++ gcc g++ ar as ld nm ranlib strip; do
        ln -sf "$(uname -m)-conda-linux-gnu-$tool" $stack/toolchain/bin/$tool
    done
    python3 prove_toolchain.py $stack/toolchain
}

llvm() {
    create llvm >&2
    python3 prove_llvm.py $stack/llvm
}

cuda() {
    create cuda >&2
    python3 prove_cuda.py $stack/cuda '{"architectures": [75], "gpu_architectures": [], "gpus": 0}'
}

tvm() {
    create tvm >&2
    expected='"tvm_method": "wheel", "is_defective": false'
    if [ -d $stack/cuda ]; then
        libraries=$stack/cuda/targets/$(uname -m)-linux/lib
        PATH=$stack/cuda/bin:$PATH TVM_CUDA_COMPILE_MODE=nvcc LD_LIBRARY_PATH=$libraries LD_PRELOAD=$libraries/stubs/libcuda.so \
            $stack/tvm/bin/python prove_tvm.py "{$expected, \"tvm_cuda\": true, \"architectures\": [75], \"gpus\": 0}"
    else
        $stack/tvm/bin/python prove_tvm.py "{$expected}"
    fi
}

mindspore() {
    create mindspore >&2
    $stack/mindspore/bin/python prove_mindspore.py '[]' cpu
}

PATH=$PATH:$stack/toolchain/bin
for component; do
    ! sh intact.sh "$component" || continue
    rm -rf "$stack/$component.proved" "${stack:?}/$component"
    "$component" >"$component.log"
    grep ^PROVED "$component.log" >"$component.proved"
    mv "$component.proved" $stack/
    sh intact.sh "$component" record
    echo "$component"
done
