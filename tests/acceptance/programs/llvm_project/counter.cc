// A pass plugin for opt, which prints the number of instructions in each function.
#include <llvm/Passes/PassBuilder.h>
#if __has_include(<llvm/Plugins/PassPlugin.h>)
#include <llvm/Plugins/PassPlugin.h>
#else
#include <llvm/Passes/PassPlugin.h>
#endif

using namespace llvm;

struct CountInstructions : PassInfoMixin<CountInstructions> {
  PreservedAnalyses run(Function& function, FunctionAnalysisManager&) {
    outs() << function.getName() << " has " << function.getInstructionCount() << " instructions\n";
    return PreservedAnalyses::all();
  }
};

static bool parse_pass(StringRef name, FunctionPassManager& passes, ArrayRef<PassBuilder::PipelineElement>) {
  if (name != "count-instructions") return false;
  passes.addPass(CountInstructions());
  return true;
}

extern "C" PassPluginLibraryInfo llvmGetPassPluginInfo() {
  return {LLVM_PLUGIN_API_VERSION, "counter", "1",
          [](PassBuilder& builder) { builder.registerPipelineParsingCallback(parse_pass); }};
}
