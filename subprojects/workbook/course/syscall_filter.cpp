#include "syscall_filter.h"

#include <linux/audit.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <sched.h>
#include <sys/socket.h>
#include <sys/syscall.h>

#include <cerrno>
#include <cstddef>
#include <cstdint>
#include <vector>

namespace workbook::course {
namespace {

// The two that CUDA runs on.
#ifdef __aarch64__
constexpr uint32_t architecture = AUDIT_ARCH_AARCH64;
#else
constexpr uint32_t architecture = AUDIT_ARCH_X86_64;
#endif

// From pidfd_send_signal on, calls have one number on all architectures. They include clone3,
// whose flags a filter cannot see, and io_uring. Libraries are ready to find them missing.
constexpr uint32_t first_recent_call = 424;

class Filter {
 public:
  void load(uint32_t offset) { add(BPF_LD | BPF_W | BPF_ABS, offset); }
  void allow() { add(BPF_RET | BPF_K, SECCOMP_RET_ALLOW); }

  void refuse_if(uint16_t test, uint32_t value, int error) {
    add(BPF_JMP | test | BPF_K, value, 0, 1);
    refuse(error);
  }

  void refuse_unless(uint16_t test, uint32_t value, int error) {
    add(BPF_JMP | test | BPF_K, value, 1, 0);
    refuse(error);
  }

  void allow_only_if_first_argument(uint32_t call, uint16_t test, uint32_t value) {
    constexpr uint8_t instructions_below = 4;
    add(BPF_JMP | BPF_JEQ | BPF_K, call, 0, instructions_below);
    load(offsetof(seccomp_data, args));
    refuse_unless(test, value, EPERM);
    allow();
  }

  std::string bytes() const {
    return {reinterpret_cast<const char*>(code_.data()), code_.size() * sizeof(sock_filter)};
  }

 private:
  void refuse(int error) { add(BPF_RET | BPF_K, SECCOMP_RET_ERRNO | error); }
  void add(uint16_t operation, uint32_t value, uint8_t skip_if_so = 0, uint8_t skip_if_not = 0) {
    code_.push_back({operation, skip_if_so, skip_if_not, value});
  }

  std::vector<sock_filter> code_;
};

}  // namespace

std::string syscall_filter(Backend backend) {
  Filter filter;
  const auto refuse = [&](std::initializer_list<uint32_t> calls) {
    for (const uint32_t call : calls) filter.refuse_if(BPF_JEQ, call, EPERM);
  };
  filter.load(offsetof(seccomp_data, arch));
  filter.refuse_unless(BPF_JEQ, architecture, ENOSYS);
  filter.load(offsetof(seccomp_data, nr));
  filter.refuse_if(BPF_JGE, first_recent_call, ENOSYS);

  // One process. RLIMIT_NPROC cannot see to that, as it does not bind root.
  filter.allow_only_if_first_argument(SYS_clone, BPF_JSET, CLONE_THREAD);
#ifdef SYS_fork
  refuse({SYS_fork, SYS_vfork});
#endif
  // It stays where the runner measures it, and on the core that it was given.
  refuse({SYS_setsid, SYS_setpgid, SYS_unshare, SYS_ptrace});
  filter.refuse_if(BPF_JEQ, SYS_sched_setaffinity, 0);
  // Memory that would not count as its own. The GPU's driver is left its memory files.
  refuse({SYS_shmget, SYS_msgget, SYS_semget});
  if (backend == Backend::cpu) refuse({SYS_memfd_create});
  // What namespaces do not hide: the user's keyring, and some kinds of socket.
  refuse({SYS_keyctl, SYS_add_key, SYS_request_key});
  filter.allow_only_if_first_argument(SYS_socket, BPF_JEQ, AF_UNIX);
  filter.allow();
  return filter.bytes();
}

}  // namespace workbook::course
