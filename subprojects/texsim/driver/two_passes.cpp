// nvcc compiles a file twice, and defines __CUDA_ARCH__ for the device only. texsimcc compiles it
// once, so it preprocesses it twice, and gives each function the body of the side that it runs on.
#include "translate.h"

namespace texsim {
namespace {

struct Body {
  size_t open, close;
  bool on_host, on_device;
};

// The last one is empty, and stands for the end of the file.
std::vector<Body> find_bodies(const Source& t) {
  std::vector<Body> bodies;
  for (const Declaration& d : find_declarations(t)) {
    const bool on_device = d.has(t, "__global__") || d.has(t, "__device__");
    if (d.body != nowhere)
      bodies.push_back({d.body, d.end, !on_device || d.has(t, "__host__"), on_device});
  }
  bodies.push_back({t.size(), t.size(), true, false});
  return bodies;
}

// The first token in [begin, end] that the device's pass, read from `other` on, does not have.
size_t first_difference(const Source& host, size_t begin, size_t end, const Source& device,
                        size_t other) {
  for (size_t i = begin; i <= end; ++i) {
    if (host[i] != device[other++]) return i;
  }
  return nowhere;
}

bool holds_device_code(const Source& t, const Body& body) {
  for (size_t i = body.open; i < body.close; ++i) {
    if (t[i] == "__device__") return true;
  }
  return false;
}

}  // namespace

void merge_device_pass(Source& host, const Source& device) {
  if (!host.is_balanced()) return;  // The host compiler explains that best.
  const std::vector<Body> others = find_bodies(device);
  auto other = others.begin();
  size_t host_at = 0;
  size_t device_at = 0;
  for (const Body& body : find_bodies(host)) {
    const size_t outside = first_difference(host, host_at, body.open, device, device_at);
    if (outside != nowhere || other == others.end())
      return host.refuse(outside, "a declaration that __CUDA_ARCH__ changes");
    const size_t inside = first_difference(host, body.open, body.close, device, other->open);
    if (inside != nowhere && body.on_device) {
      const std::string text = device.excerpt(other->open, other->close + 1);
      if (body.on_host) {
        host.prepend(body.open,
                     "{ if (::texsim::on_device())" + text + "else" + host.line_marker(body.open));
        host.append(body.close, "}");
      } else {
        host.erase(body.open, body.close + 1);
        host.append(body.close, text + host.line_marker(body.close));
      }
    } else if (inside != nowhere && holds_device_code(host, body)) {
      host.refuse(inside, "__CUDA_ARCH__ in or beside a __device__ lambda");
    }
    host_at = body.close + 1;
    device_at = (other++)->close + 1;
  }
}

}  // namespace texsim
