#include "objects.h"

#include "cuda_check.h"

namespace harness {

cudaDeviceProp card() {
  return observe([] {
    cudaDeviceProp properties{};
    CUDA_CHECK(cudaGetDeviceProperties(&properties, 0));
    return properties;
  });
}

std::vector<ArrayObject> array_objects_of(const std::string& what, const Work& work) {
  std::vector<ArrayObject> objects;
  // An array has to be asked while it lives, so the list of calls will not do.
  const Interceptor log([&](Call& call, const Proceed& proceed) {
    const cudaError_t status = proceed();
    if (status == cudaSuccess && call.kind == CallKind::create &&
        call.resource.resType == cudaResourceTypeArray) {
      objects.push_back({call.is_surface, ArrayInfo(call.resource.res.array.array)});
    }
    return status;
  });
  run(what, work);
  return observe([&] { return objects; });
}

}  // namespace harness
