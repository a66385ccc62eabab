// Runs another WebAssembly program.
#pragma once

#include <string>
#include <vector>

#include "host.h"

namespace texsim::host {

struct Child {
  Ending ending{};
  std::string output, messages;
};

inline Child run(const std::vector<std::string>& words, const std::string& folder, double seconds,
                 size_t most_output_bytes) {
  std::string line;
  for (const std::string& word : words) line.append(word).push_back(0);
  Child child;
  spawn(line.data(), line.size(), folder.c_str(), seconds, most_output_bytes, &child.ending);
  child.output.resize(child.ending.output_bytes);
  child.messages.resize(child.ending.message_bytes);
  collect(child.output.data(), child.messages.data());
  return child;
}

}  // namespace texsim::host
