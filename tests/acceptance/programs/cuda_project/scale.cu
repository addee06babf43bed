#include <thrust/device_vector.h>

#include <vector>

__global__ void scale_values(float* values, float factor) { values[threadIdx.x] *= factor; }

void scale_on_gpu(std::vector<float>& values, float factor) {
  thrust::device_vector<float> copy(values.begin(), values.end());
  scale_values<<<1, values.size()>>>(copy.data().get(), factor);
  thrust::copy(copy.begin(), copy.end(), values.begin());
}
