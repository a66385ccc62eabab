// The geometry of a cone-beam CT scanner. Lengths are in millimetres.
#pragma once

#include <cstddef>

// The volume's centre is at the origin, and its voxels are cubes. In the view at the angle a, let
// d = (-sin a, cos a, 0) and e = (cos a, sin a, 0). The source is at -source_mm * d, outside the
// volume. The detector's centre is at detector_mm * d, also outside. Its columns follow one another
// along e, and its rows along z.
struct Scanner {
  int side, slices;          // the volume has side x side x slices voxels
  int columns, rows, views;  // view k is at an angle of 2 pi k / views
  float voxel_mm, pixel_mm, source_mm, detector_mm;

  size_t voxels() const { return size_t{1} * side * side * slices; }
  size_t pixels() const { return size_t{1} * columns * rows * views; }
};
