#include "experiment.h"

#include <texsim/sampler.h>

namespace live {
namespace {

using sampler::Kind;
using sampler::Shape;

// In the order of format_names.
constexpr sampler::Format formats[] = {{Kind::floating, 32},     {Kind::floating, 16},
                                       {Kind::unsigned_int, 8},  {Kind::signed_int, 8},
                                       {Kind::unsigned_int, 16}, {Kind::signed_int, 16},
                                       {Kind::signed_int, 32}};

constexpr sampler::Address address_modes[] = {sampler::Address::clamp, sampler::Address::wrap,
                                              sampler::Address::mirror, sampler::Address::border};

// Rounds to the nearest half, or the even one of two, and changes the value to match.
unsigned half_bits(double& value) {
  const double size = least(__builtin_fabs(value), 65504);
  double unit = 0x1p-24;
  unsigned exponent = 0;
  for (; size >= 2048 * unit; ++exponent) unit *= 2;
  auto units = static_cast<unsigned>(round_down(size / unit + 0.5));
  if (units == size / unit + 0.5) units &= ~1U;
  value = (value < 0 ? 0 - unit : unit) * units;
  return (value < 0 ? 0x8000 : 0) | (exponent * 1024 + units);
}

}  // namespace

Experiment::Experiment(Form& form) {
  function = static_cast<Function>(form.choice("fetch", "Fetch", function_names));
  const bool in_array = form.choice("resource", "Resource", "array|linear-memory") == 0;
  texture.shape = !in_array ? Shape::linear : is_2d() ? Shape::d2 : Shape::d1;
  format = form.choice("format", "Texel format", format_names);
  texture.format = formats[format];
  texture.read_normalized = form.choice("read", "Read mode", "element|normalized") == 1;
  const bool linear = form.choice("filter", "Filter", "linear|point") == 0;
  texture.filter = linear ? sampler::Filter::linear : sampler::Filter::point;
  texture.normalized_coords = form.choice("normalized", "Normalized coordinates", "no|yes") == 1;
  const int across = form.choice("address", "Address mode, x", "clamp|wrap|mirror|border");
  const int down = form.choice("address-y", "Address mode, y", "same|clamp|wrap|mirror|border");
  texture.address[0] = address_modes[across];
  texture.address[1] = address_modes[down == 0 ? across : down - 1];
  // For integers read as elements the colour is a bit pattern, and it stays 0 here.
  const bool coloured = returns_floats() && (across == 3 || down == 4);
  const double border = form.when(coloured).number("border", "Border colour", 0, {0, 1, 0.05});
  texture.border[0] = coloured ? static_cast<float>(border) : 0;
  read_texels(form);
  read_position(form);
}

void Experiment::read_texels(Form& form) {
  View rows = form.text("texels", "Texels", "10,80,40,120/60,20,100,50/0,110,30,90");
  bool sound = true;
  const auto refuse = [&]() -> Text& {
    sound = false;
    return form.refuse("Texels");
  };
  int count = 0;
  for (height = 0; sound && (height == 0 || (!rows.empty() && is_2d())); ++height) {
    int columns = 0;
    for (View row = rows.take('/'); sound && !row.empty(); ++columns) {
      const View text = row.take(',');
      double value = 0;
      if (height == most_side) {
        refuse() << "at most 8 rows.";
      } else if (columns == most_side) {
        refuse() << "at most 8 numbers in a row.";
      } else if (!parse_number(text, value)) {
        refuse() << "plain numbers with commas between them, and “" << text << "” is not one.";
      } else if (__builtin_fabs(value) > 1e9) {
        refuse() << "numbers up to a billion, and " << text << " is beyond that.";
      } else {
        store(count++, value);
      }
    }
    if (sound && columns == 0) refuse() << "a number or more in each row, such as 1,2.5/3,4.";
    if (sound && height > 0 && columns != width) {
      refuse() << "rows of one length. Row 1 has " << width << ", and row " << height + 1 << " has "
               << columns << ".";
    }
    width = columns;
  }
  if (!sound) width = height = 1;
  const size_t row_bytes = static_cast<size_t>(width) * texture.format.bits / 8;
  texture.levels[0] = {bytes_, width, height, 1, row_bytes, row_bytes * height};
  if (is_linear_memory()) texture.levels[0] = {bytes_, width * height};
}

void Experiment::read_position(Form& form) {
  const double margin = is_2d() && width > 5 ? 1 : 2;
  x_view = {-margin, width + margin, 1.0 / 32};
  y_view = {-1, height + 1.0, 1.0 / 32};
  zoomed = form.when(function == Function::tex1D).choice("zoom", "Zoom in", "no|yes") == 1 &&
           function == Function::tex1D;
  if (zoomed) x_view.step = 1.0 / 1024;
  x = form.number("x", "x, in texels", 1.75, x_view);
  y = form.when(is_2d()).number("y", "y, in texels", 1.125, y_view);
  if (!zoomed) return;
  x_view.low = static_cast<double>(round_down(x * 32)) / 32;
  x_view.high = x_view.low + 1.0 / 32;
  x_view.step = 1.0 / 8192;
}

// Keeps the nearest value that the format has.
void Experiment::store(int index, double value) {
  const auto [kind, bits, channels] = texture.format;
  const double given = value;
  unsigned raw = 0;
  if (kind != Kind::floating) {
    const double span = static_cast<double>(1LL << bits);
    const double low = kind == Kind::signed_int ? -span / 2 : 0;
    const long long whole = round_down(within(value, low, low + span - 1) + 0.5);
    value = static_cast<double>(whole);
    raw = static_cast<unsigned>(whole);
  } else if (bits == 16) {
    raw = half_bits(value);
  } else {
    value = static_cast<float>(value);
    raw = __builtin_bit_cast(unsigned, static_cast<float>(value));
  }
  stored[index] = value;
  // Every decimal fraction changes a little in a float, and that is no news.
  const bool news = kind != Kind::floating || bits == 16;
  if (news && __builtin_fabs(value - given) > __builtin_fabs(misfit.stored - misfit.given))
    misfit = {given, value};
  for (int i = 0; i < bits / 8; ++i) bytes_[index * bits / 8 + i] = raw >> 8 * i & 255;
}

bool Experiment::returns_floats() const {
  return texture.format.kind == Kind::floating || texture.read_normalized;
}

View Experiment::refusal() const {
  const bool is_float = texture.format.kind == Kind::floating;
  const bool scaled = texture.read_normalized && !is_float && texture.format.bits < 32;
  if (texture.filter == sampler::Filter::linear && !is_float && !scaled) return bad_filter;
  return texture.read_normalized && !scaled ? "cudaErrorInvalidNormSetting" : "";
}

sampler::Request Experiment::request_at(double at_x, double at_y) const {
  sampler::Request request;
  if (function == Function::tex1Dfetch) {
    request.shape = Shape::linear;
    request.index = static_cast<int>(round_down(at_x));
    return request;
  }
  request.shape = is_2d() ? Shape::d2 : Shape::d1;
  if (function == Function::tex2Dgather) request.call = sampler::Call::gather;
  request.x = static_cast<float>(texture.normalized_coords ? at_x / width : at_x);
  if (is_2d()) request.y = static_cast<float>(texture.normalized_coords ? at_y / height : at_y);
  return request;
}

double Experiment::decode(unsigned bits) const {
  if (returns_floats()) return __builtin_bit_cast(float, bits);
  return static_cast<int>(bits);
}

sampler::Footprint Experiment::footprint() const {
  sampler::Footprint all = sampler::footprint(texture, request_at(x, y));
  for (int i = 0; i < all.count && function != Function::tex2Dgather; ++i) {
    for (int j = 0; j < i; ++j) {
      if (all.taps[j].x != all.taps[i].x || all.taps[j].y != all.taps[i].y) continue;
      all.taps[j].weight += all.taps[i].weight;
      all.taps[i].weight = 0;
    }
  }
  return all;
}

double Experiment::fetched(double at_x, double at_y, int channel) const {
  return decode(sampler::fetch(texture, request_at(at_x, at_y)).channel[channel]);
}

double Experiment::texel(int column, int row) const {
  sampler::Texture nearest = texture;
  nearest.filter = sampler::Filter::point;
  sampler::Request request = request_at(column + 0.5, row + 0.5);
  request.call = sampler::Call::plain;
  nearest.shape = request.shape;
  nearest.levels[0].width = width;
  nearest.levels[0].height = height;
  nearest.levels[0].row_pitch_bytes = static_cast<size_t>(width) * texture.format.bits / 8;
  return decode(sampler::fetch(nearest, request).channel[0]);
}

double Experiment::border() const {
  sampler::Texture outside = texture;
  outside.filter = sampler::Filter::point;
  outside.address[0] = sampler::Address::border;
  sampler::Request request = request_at(-1, 0);
  request.call = sampler::Call::plain;
  return decode(sampler::fetch(outside, request).channel[0]);
}

double Experiment::ideal(double at_x, double at_y) const {
  const bool blends = texture.filter == sampler::Filter::linear && function != Function::tex1Dfetch;
  const double left = blends ? at_x - 0.5 : at_x, top = blends ? at_y - 0.5 : at_y;
  const auto i = static_cast<int>(round_down(left)), j = static_cast<int>(round_down(top));
  if (!blends) return texel(i, j);
  const auto along = [&](int row) {
    return texel(i, row) + (left - i) * (texel(i + 1, row) - texel(i, row));
  };
  return is_2d() ? along(j) + (top - j) * (along(j + 1) - along(j)) : along(0);
}

void Experiment::write_call(Text& text) const {
  const auto coordinate = [&text](float value) {
    text << ", " << shortest(value)
         << (static_cast<double>(round_down(value)) == value ? ".0f" : "f");
  };
  const sampler::Request request = request_at(x, y);
  text << option(function_names, static_cast<int>(function)) << "<";
  if (function == Function::tex2Dgather) {
    text << (returns_floats() ? "float" : option(format_names, format)) << "4";
  } else {
    text << (returns_floats() ? "float" : option(type_names, format));
  }
  text << ">(texture";
  function == Function::tex1Dfetch ? void(text << ", " << request.index) : coordinate(request.x);
  if (is_2d()) coordinate(request.y);
  text << ")";
}

void Experiment::write_value(Text& text, double value) const {
  text << (returns_floats() ? shortest(static_cast<float>(value)) : Digits{value, 10});
}

}  // namespace live
