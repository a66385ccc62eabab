// Right programs, in as many styles as there was room for. Built with nvcc and run on an H100 this
// wrote h100.txt; built with texsimcc it must print the same, and get no finding.
#include <initializer_list>

#include "../show.h"
#include "parts.h"

int main() {
  for (const auto part : {language, fusion, conversions, cooperation, transfers, textures, device,
                          driver, rounding}) {
    part();
    show("last error", cudaGetLastError());
    cudaDeviceReset();
  }
}
