#include "syscall_filter.h"

#include <fcntl.h>
#include <sched.h>
#include <seccomp.h>
#include <sys/socket.h>
#include <unistd.h>

#include <cerrno>
#include <cstring>
#include <memory>

#include "errors.h"
#include "files.h"

namespace workbook::course {

std::string syscall_filter(Backend backend) {
  const std::unique_ptr<void, void (*)(void*)> filter(seccomp_init(SCMP_ACT_ALLOW),
                                                      seccomp_release);
  const auto check = [](int result) {
    if (result < 0) throw Error(std::string("libseccomp failed: ") + std::strerror(-result));
  };
  const auto refuse = [&](std::initializer_list<int> calls, int error = EPERM) {
    for (const int call : calls)
      check(seccomp_rule_add(filter.get(), SCMP_ACT_ERRNO(error), call, 0));
  };
  const auto refuse_if = [&](int call, scmp_arg_cmp test) {
    check(seccomp_rule_add_array(filter.get(), SCMP_ACT_ERRNO(EPERM), call, 1, &test));
  };
  check(seccomp_attr_set(filter.get(), SCMP_FLTATR_ACT_BADARCH, SCMP_ACT_ERRNO(ENOSYS)));

  // Libraries are ready to find the recent calls missing. Those include io_uring, and clone3, whose
  // flags a filter cannot see. The numbers that Linux has yet to give out go with them.
  constexpr int last_number = 1023;
  for (int call = SCMP_SYS(pidfd_send_signal); call <= last_number; ++call) refuse({call}, ENOSYS);

  // One process. RLIMIT_NPROC cannot see to that, as it does not bind root.
  refuse_if(SCMP_SYS(clone), {0, SCMP_CMP_MASKED_EQ, CLONE_THREAD, 0});
  refuse({SCMP_SYS(fork), SCMP_SYS(vfork)});
  // It stays where the runner measures it, and on the core that it was given.
  refuse({SCMP_SYS(setsid), SCMP_SYS(setpgid), SCMP_SYS(unshare), SCMP_SYS(ptrace)});
  refuse({SCMP_SYS(sched_setaffinity)}, 0);
  // Memory that would not count as its own. The GPU's driver is left its memory files.
  refuse({SCMP_SYS(shmget), SCMP_SYS(msgget), SCMP_SYS(semget)});
  if (backend == Backend::cpu) refuse({SCMP_SYS(memfd_create)});
  // What namespaces do not hide: the user's keyring, and some kinds of socket.
  refuse({SCMP_SYS(keyctl), SCMP_SYS(add_key), SCMP_SYS(request_key)});
  refuse_if(SCMP_SYS(socket), {0, SCMP_CMP_NE, AF_UNIX, 0});

  const WorkDir folder;
  const fs::path path = folder.path() / "filter";
  const int file = creat(path.c_str(), 0600);
  const int exported = seccomp_export_bpf(filter.get(), file);
  close(file);
  check(exported);
  return read_file(path);
}

}  // namespace workbook::course
