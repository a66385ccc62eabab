#include "timer.h"

struct Volume;
Volume* create_volume(int3 size);
void upload(Volume* volume, const float* voxels);
void resample(const Volume* volume, const Affine& to_source, float* result);
void destroy_volume(Volume* volume);

bench::Json bench::time_program(const Job& job, const float* in, float* out) {
  const harness::Shape size = job.input;
  const std::unique_ptr<Volume, void (*)(Volume*)> volume(
      create_volume({size.width, size.height, size.depth}), destroy_volume);
  const Action rotate = [&] { resample(volume.get(), job.to_source, out); };
  return times([&] { upload(volume.get(), in), rotate(); }, rotate);
}
