"""Exports a library, reloads it, and runs it on an RPC server on loopback."""

import matmul
import tvm
from tvm import rpc

if __name__ == "__main__":
    tvm.compile(matmul.create_function(), target="llvm").export_library("matmul.so")
    matmul.check_result(tvm.runtime.load_module("./matmul.so"), tvm.cpu())

    server = rpc.Server(host="127.0.0.1", port=19190, port_end=19290)
    try:
        session = rpc.connect("127.0.0.1", server.port)
        session.upload("matmul.so")
        matmul.check_result(session.load_module("matmul.so")["main"], session.cpu())
    finally:
        server.terminate()
    print("passed")
