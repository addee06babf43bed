// Builds a function that returns 42, and prints it as the host's assembly.
#include <llvm-c/Core.h>
#include <llvm-c/TargetMachine.h>

#include <cstdio>

int main() {
  LLVMContextRef context = LLVMContextCreate();
  LLVMModuleRef module = LLVMModuleCreateWithNameInContext("answer", context);
  LLVMTypeRef integer = LLVMInt32TypeInContext(context);
  LLVMValueRef function = LLVMAddFunction(module, "answer", LLVMFunctionType(integer, nullptr, 0, 0));
  LLVMBuilderRef builder = LLVMCreateBuilderInContext(context);
  LLVMPositionBuilderAtEnd(builder, LLVMAppendBasicBlockInContext(context, function, "entry"));
  LLVMBuildRet(builder, LLVMConstInt(integer, 42, 0));

  LLVMInitializeNativeTarget();
  LLVMInitializeNativeAsmPrinter();
  char *triple = LLVMGetDefaultTargetTriple(), *error = nullptr;
  LLVMTargetRef target;
  LLVMMemoryBufferRef assembly;
  if (LLVMGetTargetFromTriple(triple, &target, &error)) return 1;
  LLVMTargetMachineRef machine =
      LLVMCreateTargetMachine(target, triple, "", "", LLVMCodeGenLevelDefault, LLVMRelocPIC, LLVMCodeModelDefault);
  if (LLVMTargetMachineEmitToMemoryBuffer(machine, module, LLVMAssemblyFile, &error, &assembly)) return 1;
  std::fwrite(LLVMGetBufferStart(assembly), 1, LLVMGetBufferSize(assembly), stdout);
}
