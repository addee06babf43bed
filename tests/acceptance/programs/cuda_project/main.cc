#include <cuda_runtime.h>

#include <iostream>
#include <vector>

void scale_on_gpu(std::vector<float>& values, float factor);

int main() {
  int gpu_count = 0;
  if (cudaGetDeviceCount(&gpu_count) != cudaSuccess) {
    std::cout << "no GPU\n";
    return 0;
  }
  std::vector<float> values{1, 2, 3};
  scale_on_gpu(values, 2);
  std::cout << "ran on a GPU\n";
  return values == std::vector<float>{2, 4, 6} ? 0 : 1;
}
