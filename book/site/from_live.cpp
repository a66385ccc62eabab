// Parts for the live figures of book/live. They give a still, which the theme brings to life.
#include <fmt/format.h>

#include "errors.h"
#include "live/figure.h"
#include "markdown.h"
#include "parts.h"
#include "text.h"

namespace workbook::book {

std::string live_figure(Page& page, const Arguments& arguments) {
  const std::string& name = arguments[0];
  const Arguments settings(arguments.begin() + 1, arguments.end());
  const live::Figure& figure = live::render(name.c_str(), join(settings, "\n").c_str());
  const auto text = [](const live::Text& part) {
    return std::string(part.view().data, part.view().size);
  };
  if (!text(figure.error).empty()) throw Error(text(figure.error));

  const std::string still = attach(
      page, fmt::format("{}-{}.svg", name, fingerprint(join(settings, " "))), text(figure.picture));
  return fmt::format(
      "<figure class=\"live\" data-figure=\"{0}\" data-settings=\"{1}\">\n"
      "<div class=\"picture\"><img src=\"{2}\" alt=\"{3}\" width=\"540\"></div>\n"
      "<figcaption>{3}</figcaption>\n</figure>\n",
      name, html(join(settings, "\n")), still, html(text(figure.caption)));
}

std::string sampler_figure(Page& page, const Arguments& settings) {
  Arguments arguments = settings;
  arguments.insert(arguments.begin(), "sampler");
  return live_figure(page, arguments);
}

}  // namespace workbook::book
