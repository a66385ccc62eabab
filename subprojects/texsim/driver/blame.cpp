#include "blame.h"

#include <cctype>
#include <set>

#include "front_end.h"
#include "places.h"
#include "system.h"

namespace texsim {
namespace {

// The driver API and the libraries have too many names to list.
bool is_of_a_library(std::string_view name) {
  const auto continues = [&](std::string_view prefix) {
    return name.starts_with(prefix) && name.size() > prefix.size() &&
           std::isupper(static_cast<unsigned char>(name[prefix.size()])) != 0;
  };
  const bool is_driver_type = name.size() > 4 && name.starts_with("CU") && name[2] >= 'a';
  return continues("cu") || is_driver_type ||
         starts_with_one_of(name, {"CU_", "cublas", "cufft", "curand", "cusolver", "cusparse",
                                   "npp", "Npp", "nvrtc", "nvtx"});
}

// The first name or header in the text that CUDA has and texsim lacks, or nothing.
std::string lacking_name_in(const std::string& text) {
  const Arguments listed = split(read_file(places().lacking_names), " \n");
  const std::set<std::string> lacking(listed.begin(), listed.end());
  for (const std::string& path : split(text, " \n<>\"':")) {
    if (lacking.contains(path) || lacking.contains(path.substr(0, path.find('/') + 1))) return path;
  }
  std::string words = text;
  for (char& c : words) c = std::isalnum(static_cast<unsigned char>(c)) != 0 || c == '_' ? c : ' ';
  for (const std::string& word : split(words, " ")) {
    // The shortest names, such as `any`, are English too.
    const bool is_name =
        word.size() > 4 || mentions(text, {(word + "'").c_str(), (word + "’").c_str()});
    if ((is_name && lacking.contains(word)) || is_of_a_library(word)) return word;
  }
  return {};
}

struct FirstError {
  std::string place, message, source_line;
};

FirstError first_error(const std::string& messages) {
  const Arguments lines = split(messages, "\n");
  for (size_t i = 0; i < lines.size(); ++i) {
    const size_t error = std::min(lines[i].find(": error: "), lines[i].find(": fatal error: "));
    if (error == std::string::npos) continue;
    const std::string message = lines[i].substr(lines[i].find("error: ", error) + 7);
    return {lines[i].substr(0, error), message.substr(0, message.find("; did you mean")),
            i + 1 < lines.size() ? lines[i + 1] : ""};
  }
  return {};
}

Outcome gap(const std::string& place, const std::string& what, const std::string& details = {}) {
  return {Status::not_covered, place + ": error: texsim does not cover " + what + "\n" + details};
}

}  // namespace

Outcome blame_compilation(Outcome failure, const Input& input, const Options& options,
                          const std::string& scratch) {
  if (failure.status != Status::wrong) return failure;
  const FirstError error = first_error(failure.messages);
  std::string name = lacking_name_in(error.message);
  // A keyword that the compiler does not know gives a message that need not name it.
  if (const size_t keyword = error.source_line.find("__"); name.empty() && keyword != name.npos)
    name = lacking_name_in(error.source_line.substr(keyword));
  // A slip of the keyboard needs no second opinion, which takes longer than the whole build.
  const bool is_slip =
      name.empty() && error.message.find("texsim") == std::string::npos &&
      mentions(error.message, {"expected", "not declared in this scope", "undeclared identifier",
                               "No such file", "file not found", "stray", "missing terminating"});
  if (is_slip) return failure;
  if (options.judge == Options::nvcc && !options.syntax_only) {
    const Outcome second = compile_with_nvcc(input, options, scratch);
    if (!second.ok()) return name.empty() && second.status == Status::wrong ? failure : second;
    if (name.empty()) return gap(error.place, "this, which nvcc accepts:", failure.messages);
  }
  return name.empty() ? failure : gap(error.place, name);
}

Outcome blame_link(Outcome failure) {
  for (const std::string& line : split(failure.messages, "\n")) {
    const size_t at = std::min(line.find("undefined reference to "), line.find("cannot find -l"));
    if (failure.status != Status::wrong || at == std::string::npos) continue;
    const std::string missing = line.substr(at);
    if (!lacking_name_in(missing).empty() ||
        mentions(missing, {"-lcu", "-lnpp", "-lnv", "`__tsan", "`__ubsan", "`texsim", "`__syscall_",
                           "emscripten_", "_js'"}))
      return gap("texsimcc", "what the program links with: " + missing);
  }
  return failure;
}

}  // namespace texsim
