#include "observe.h"

#include "inputs.h"

namespace harness::detail {
namespace {

int depth = 0;

}  // namespace

const char* take(std::string_view& bytes, size_t count, size_t bytes_each) {
  if (count > bytes.size() / bytes_each) {
    fail("cut-short", "The program spoiled what this check was saying.");
  }
  const char* first = bytes.data();
  bytes.remove_prefix(count * bytes_each);
  return first;
}

Observing::Observing() {
  if (depth++ == 0) mark_inputs();
}

Observing::~Observing() {
  if (--depth == 0) rewind_inputs();
}

bool Observing::outermost() { return depth == 1; }

}  // namespace harness::detail
