// One small texture and one fetch from it, as the playground's controls describe them.
#pragma once

#include <texsim/sampler/types.h>

#include "figure.h"

namespace live {

namespace sampler = texsim::sampler;

enum class Function { tex2D, tex1D, tex1Dfetch, tex2Dgather };
inline constexpr View function_names = "tex2D|tex1D|tex1Dfetch|tex2Dgather";
inline constexpr View format_names = "float|half|uchar|char|ushort|short|int";
inline constexpr View type_names =
    "float|__half|unsigned char|signed char|unsigned short|short|int";
inline constexpr View bad_filter = "cudaErrorInvalidFilterSetting";

class Experiment {
 public:
  static constexpr int most_side = 8;

  explicit Experiment(Form& form);
  Experiment(const Experiment&) = delete;
  Experiment& operator=(const Experiment&) = delete;

  bool is_2d() const { return function == Function::tex2D || function == Function::tex2Dgather; }
  bool is_linear_memory() const { return texture.shape == sampler::Shape::linear; }
  bool returns_floats() const;

  // The error from cudaCreateTextureObject, or nothing.
  View refusal() const;

  // Positions are in texels, whether or not the coordinates are normalized.
  sampler::Request request_at(double at_x, double at_y) const;
  sampler::Footprint footprint() const;  // a texel that is used twice has its weight in one tap
  double fetched(double at_x, double at_y, int channel = 0) const;

  // What a fetch sees in that place, which may lie outside the texture.
  double texel(int column, int row) const;
  double border() const;  // as the format holds it

  // The programming guide's formula, with no rounding, for a fetch that suits its resource.
  double ideal(double at_x, double at_y) const;

  // "tex2D<float>(texture, 1.5f, 0.25f)"
  void write_call(Text& text) const;
  void write_value(Text& text, double value) const;

  Function function = Function::tex2D;
  int format = 0;  // among format_names
  int width = 1, height = 1;
  double stored[most_side * most_side] = {};
  struct {
    double given = 0, stored = 0;
  } misfit;  // the texel that the format changed most
  sampler::Texture texture;
  double x = 0, y = 0;
  Range x_view{}, y_view{};
  bool zoomed = false;

 private:
  void read_texels(Form& form);
  void read_position(Form& form);
  void store(int index, double value);
  double decode(unsigned bits) const;

  unsigned char bytes_[4 * most_side * most_side] = {};
};

void draw_graph(const Experiment& experiment, Text& svg);
void draw_grid(const Experiment& experiment, Text& svg);
void write_program(const Experiment& experiment, Text& code);

}  // namespace live
