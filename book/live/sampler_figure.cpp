// The playground: what one fetch returns, and why.
#include "experiment.h"

namespace live {
namespace {

using sampler::Address;

void write_result(const Experiment& e, Text& text) {
  for (int channel = 0; channel < (e.function == Function::tex2Dgather ? 4 : 1); ++channel) {
    if (channel > 0) text << ", ";
    e.write_value(text, e.fetched(e.x, e.y, channel));
  }
}

void write_taps(const Experiment& e, Text& html) {
  const sampler::Footprint footprint = e.footprint();
  const bool gather = e.function == Function::tex2Dgather;
  const auto row = [&](View heading, auto cell) {
    html << "<tr><th scope='row'>" << heading << "</th>";
    for (int i = 0; i < footprint.count; ++i) {
      if (footprint.taps[i].weight == 0) continue;
      html << "<td>";
      cell(footprint.taps[i], i);
      html << "</td>";
    }
    html << "</tr>";
  };
  if (footprint.count == 0) return;
  html << "<table>";
  row("Texel", [&](const sampler::Tap& tap, int) {
    if (tap.border) {
      html << "border";
    } else {
      e.is_2d() ? html << "(" << tap.x << ", " << tap.y << ")" : html << tap.x;
    }
  });
  row("Value", [&](const sampler::Tap& tap, int) {
    e.write_value(html, tap.border ? e.border() : e.texel(tap.x, tap.y));
  });
  row(gather ? "Goes to" : "Weight", [&](const sampler::Tap& tap, int i) {
    gather ? html << option(".x|.y|.z|.w", i) : html << tap.weight << "/256";
  });
  html << "</table>";
}

// The one thing that is likeliest to surprise.
View remark(const Experiment& e) {
  const sampler::Texture& t = e.texture;
  if (e.is_linear_memory() != (e.function == Function::tex1Dfetch)) {
    return " This fetch does not suit this resource, so it reads nothing.";
  }
  if (e.is_linear_memory()) return " Linear memory ignores the filter and the address modes.";
  if (!e.is_2d() && t.filter == sampler::Filter::linear && t.address[1] == Address::border) {
    return " A 1D fetch is a 2D fetch at y = 0, so half of its weight falls on the y border.";
  }
  const auto repeats = [](Address mode) {
    return mode == Address::wrap || mode == Address::mirror;
  };
  if (!t.normalized_coords && (repeats(t.address[0]) || (e.is_2d() && repeats(t.address[1])))) {
    return " Without normalized coordinates, wrap and mirror act as clamp.";
  }
  if (t.normalized_coords && t.filter == sampler::Filter::point &&
      e.function != Function::tex2Dgather && e.fetched(e.x, e.y) != e.ideal(e.x, e.y)) {
    return " The hardware shortens a normalized coordinate to 21 bits, so this one falls just "
           "before the texel's edge.";
  }
  return "";
}

}  // namespace

void sampler_figure(Form& form, Figure& figure) {
  const Experiment e(form);
  if (form.failed()) return;
  write_program(e, figure.code);
  e.is_2d() ? draw_grid(e, figure.picture) : draw_graph(e, figure.picture);
  if (!e.refusal().empty()) {
    figure.caption << "cudaCreateTextureObject returns " << e.refusal() << ". "
                   << (e.refusal() == bad_filter
                           ? "The linear filter needs floats, or small integers that are read as "
                             "normalized floats."
                           : "Only 8-bit and 16-bit integers can be read as normalized floats.");
    return;
  }
  e.write_call(figure.caption);
  figure.caption << " returns ";
  write_result(e, figure.caption);
  figure.caption << ".";
  if (e.function != Function::tex2Dgather && e.returns_floats()) {
    figure.caption << " The ideal value is " << Digits{e.ideal(e.x, e.y), 8} << ".";
  }
  figure.caption << remark(e);
  if (e.misfit.stored != e.misfit.given) {
    figure.caption << " The format " << option(format_names, e.format) << " stores "
                   << Digits{e.misfit.given, 12} << " as " << Digits{e.misfit.stored, 10} << ".";
  }
  write_taps(e, figure.details);
}

}  // namespace live
