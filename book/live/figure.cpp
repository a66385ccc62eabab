#include "figure.h"

namespace live {
namespace {

constexpr struct {
  View name;
  void (*draw)(Form&, Figure&);
} figures[] = {{"sampler", sampler_figure},
               {"copies", copies_figure},
               {"pitch", pitch_figure},
               {"mipmap", mipmap_figure},
               {"cubemap", cubemap_figure}};

constexpr size_t most_settings_bytes = 2000;

}  // namespace

const Figure& render(View name, View settings) {
  static Figure figure;
  Text* parts[] = {&figure.controls, &figure.picture, &figure.caption,
                   &figure.details,  &figure.code,    &figure.error};
  for (Text* part : parts) part->clear();
  if (settings.size > most_settings_bytes) {
    figure.error << "The settings are longer than 2,000 bytes.";
    settings = {};
  }
  for (const auto& known : figures) {
    if (!(known.name == name)) continue;
    Form form(settings, figure);
    known.draw(form, figure);
    form.refuse_unknown_keys();
    return figure;
  }
  figure.error << "There is no such figure.";
  return figure;
}

View option(View options, int position) {
  for (; position > 0; --position) options.take('|');
  return options.take('|');
}

View Form::value_of(View key, View otherwise) const {
  for (View rest = settings_; !rest.empty();) {
    View line = rest.take('\n');
    if (line.take('=') == key) return line;
  }
  return otherwise;
}

Form& Form::when(bool relevant) {
  relevant_ = relevant;
  return *this;
}

// A page names the controls that its lesson needs with show=x,filter.
Text& Form::open(View key, View label) {
  keys_[key_count_++] = key;
  View shown = value_of("show", key);
  bool visible = false;
  while (!shown.empty()) visible |= shown.take(',') == key;
  figure_.controls << "<label" << (visible && relevant_ ? "" : " hidden") << "><span>" << label
                   << "</span>";
  relevant_ = true;
  return figure_.controls;
}

Text& Form::refuse(View label) {
  return figure_.error << (failed() ? " " : "") << "“" << label << "” takes ";
}

void Form::refuse_unknown_keys() {
  const auto check = [this](View key) {
    bool known = key == "show";
    for (int i = 0; i < key_count_; ++i) known |= keys_[i] == key;
    if (!known && !failed()) figure_.error << "There is no setting “" << key << "”.";
  };
  for (View rest = settings_; !rest.empty();) check(rest.take('\n').take('='));
  for (View shown = value_of("show", ""); !shown.empty();) check(shown.take(','));
}

int Form::choice(View key, View label, View options) {
  const View value = value_of(key, option(options, 0));
  Text& html = open(key, label) << "<select name='" << key << "'>";
  int chosen = -1, position = 0;
  for (View rest = options; !rest.empty(); ++position) {
    const View name = rest.take('|');
    if (name == value) chosen = position;
    html << (name == value ? "<option selected>" : "<option>") << name << "</option>";
  }
  html << "</select></label>";
  if (chosen < 0) refuse(label) << options << ".";
  return chosen < 0 ? 0 : chosen;
}

double Form::number(View key, View label, double initial, Range range) {
  const View given = value_of(key, "?");
  double value = initial;
  const bool bad = !(given == "?") && (!parse_number(given, value) || __builtin_fabs(value) > 1e6);
  if (bad) value = initial;
  // Nobody can mend a box that is hidden.
  const bool refused = bad && relevant_;
  if (refused) refuse(label) << "a plain number up to a million, such as 1.5.";
  const Digits shown{value, 12};
  // A box of the type "number" would drop the comma from 1,5 before anyone could object.
  Text& html = open(key, label);
  html << "<input type='range' name='" << key << "' min='" << Digits{range.low, 12} << "' max='"
       << Digits{range.high, 12} << "' step='" << Digits{range.step, 12} << "' value='" << shown
       << "'><input type='text' class='number' name='" << key << "' aria-label='" << label
       << "' aria-invalid='" << (refused ? "true" : "false") << "' value='";
  (refused ? html << Escaped{given} : html << shown) << "'></label>";
  return value;
}

int Form::integer(View key, View label, int initial, int low, int high) {
  const double value = number(key, label, initial, {1.0 * low, 1.0 * high, 1});
  const int whole = static_cast<int>(within(value, low, high));
  if (whole != value) refuse(label) << "a whole number from " << low << " to " << high << ".";
  return whole;
}

View Form::text(View key, View label, View initial) {
  const View value = value_of(key, initial);
  open(key, label) << "<input type='text' spellcheck='false' name='" << key << "' value='"
                   << Escaped{value} << "'></label>";
  return value;
}

}  // namespace live
