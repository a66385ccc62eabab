// Stands in for libcuda.so.1. FAKE_DRIVER holds its version, cuInit's status and the card's compute
// capability: "13000 0 90".
#include <cstdio>
#include <cstdlib>
#include <sstream>

namespace {

int setting(int index) {
  std::istringstream words(std::getenv("FAKE_DRIVER"));
  int value = 0;
  for (int i = 0; i <= index; ++i) words >> value;
  return value;
}

int answer(int* where, int value) {
  *where = value;
  return 0;
}

}  // namespace

extern "C" {
int cuDriverGetVersion(int* version) { return answer(version, setting(0)); }
int cuInit(unsigned) { return setting(1); }
int cuDeviceGet(int* device, int) { return answer(device, 0); }
int cuDeviceGetName(char* name, int size, int) {
  return std::snprintf(name, size, "Test card") < 0;
}
int cuDeviceGetAttribute(int* value, int attribute, int) {
  constexpr int major = 75;
  return answer(value, attribute == major ? setting(2) / 10 : setting(2) % 10);
}
}
