// The device, and the arrays behind the objects that a learner's function creates.
#pragma once

#include <string>
#include <vector>

#include "device_memory.h"
#include "expect.h"

namespace harness {

struct ArrayObject {
  bool is_surface;
  ArrayInfo array;
};

// Of the device that the program runs on.
cudaDeviceProp card();

// As run(), and returns one entry for each object that was created on a cudaArray.
std::vector<ArrayObject> array_objects_of(const std::string& what, const Work& work);

}  // namespace harness
