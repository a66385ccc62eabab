#include "channel.h"

#include <unistd.h>

#include <deque>
#include <fstream>
#include <mutex>
#include <optional>
#include <sstream>

#include "demand.h"

namespace harness {
namespace {

std::optional<std::string> transcript;
std::vector<protocol::Message> received;
std::deque<std::string_view> observations;
std::optional<workbook::Failure> admitted;

}  // namespace

void send(protocol::Kind kind, std::string_view text) {
  static std::mutex one_at_a_time;
  const std::scoped_lock lock(one_at_a_time);
  const std::string message = protocol::framed(kind, text);
  for (std::string_view rest = message; !rest.empty();) {
    const ssize_t sent = write(protocol::descriptor, rest.data(), rest.size());
    if (sent <= 0) return;  // under a debugger, nobody listens
    rest.remove_prefix(sent);
  }
}

void read_transcript() {
  std::ostringstream bytes;
  bytes << std::ifstream(protocol::transcript_file).rdbuf();
  received = protocol::messages_in(transcript.emplace(std::move(bytes).str()));
}

bool is_auditor() { return transcript.has_value(); }

void seek_test_case(int number) {
  observations.clear();
  admitted.reset();
  bool within = false;
  for (const auto& [kind, text] : received) {
    if (kind == protocol::begun) within = text == std::to_string(number);
    if (within && kind == protocol::observation) observations.push_back(text);
    if (within && kind == protocol::failure && !admitted) admitted = workbook::from_message(text);
  }
}

std::string_view next_observation() {
  if (admitted) fail(admitted->code, admitted->text, admitted->fields);
  if (observations.empty()) fail("cut-short", "The program ended before this check did.");
  const std::string_view next = observations.front();
  observations.pop_front();
  return next;
}

}  // namespace harness
