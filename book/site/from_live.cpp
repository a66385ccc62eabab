// Directives for the live figures of book/live. They give a still, which the theme brings to life.
#include <fmt/format.h>

#include "directives.h"
#include "errors.h"
#include "live/figure.h"
#include "markdown.h"
#include "text.h"

namespace workbook::book {

std::string live_figure(Page& page, const Arguments& arguments) {
  const std::string& name = arguments[0];
  Arguments settings(arguments.begin() + 1, arguments.end());
  const live::Figure& figure = live::render(name.c_str(), join(settings, "\n").c_str());
  const auto text = [](const live::Text& part) {
    return std::string(part.view().data, part.view().size);
  };
  if (!text(figure.error).empty()) throw Error(text(figure.error));

  const std::string still = fmt::format("stills/{}.svg", fingerprint(text(figure.picture)));
  page.attachments[still] = text(figure.picture);
  for (std::string& setting : settings) setting = escaped(setting);
  return fmt::format(
      "<figure class=\"live\" data-figure=\"{0}\" data-settings=\"{1}\">"
      "<div class=\"picture\"><img src=\"{2}\" alt=\"{3}\"></div>"
      "<figcaption>{3}</figcaption></figure>\n",
      name, join(settings, "&#10;"), still, escaped(text(figure.caption)));
}

std::string sampler_figure(Page& page, const Arguments& settings) {
  Arguments arguments = settings;
  arguments.insert(arguments.begin(), "sampler");
  return live_figure(page, arguments);
}

}  // namespace workbook::book
