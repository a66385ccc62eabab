// The system calls that Emscripten's C library leaves to JavaScript, on WASI. A process works in
// the root of its files, which is descriptor 4.
#include <dirent.h>
#include <fcntl.h>
#include <sched.h>
#include <sys/stat.h>
#include <sys/statfs.h>
#include <unistd.h>
#include <wasi/api.h>

#include <algorithm>
#include <cerrno>
#include <csignal>
#include <cstring>
#include <map>
#include <string>

#include "host.h"

namespace {

constexpr __wasi_fd_t root = 4;

struct Path {
  Path(int from, const char* path)
      : folder(from == AT_FDCWD || *path == '/' ? root : from),
        name(path + std::strspn(path, "/")),
        size(std::strlen(name)) {}

  __wasi_fd_t folder;
  const char* name;
  size_t size;
};

int give(__wasi_errno_t error, const __wasi_filestat_t& from, struct stat* to) {
  *to = {};
  to->st_mode = 0777 | (from.filetype == __WASI_FILETYPE_DIRECTORY      ? S_IFDIR
                        : from.filetype == __WASI_FILETYPE_REGULAR_FILE ? S_IFREG
                                                                        : S_IFCHR);
  to->st_size = static_cast<off_t>(from.size);
  to->st_ino = from.ino;
  return -error;
}

// A folder's entries are listed when it is opened, so that removing one skips no other.
std::map<int, std::string>& listings() {
  static auto& all = *new std::map<int, std::string>;
  return all;
}

void list(__wasi_fd_t folder) {
  std::string& bytes = listings()[folder];
  __wasi_size_t used = 0;
  for (size_t room = 4096; bytes.assign(room, 0), true; room *= 8) {
    if (__wasi_fd_readdir(folder, reinterpret_cast<uint8_t*>(bytes.data()), room, 0, &used) != 0 ||
        used < room)
      break;
  }
  bytes.resize(used);
}

}  // namespace

// Emscripten numbers its errors as WASI does.
extern "C" {

int __syscall_openat(int from, const char* name, int flags, ...) {
  if (std::strcmp(name, "/dev/null") == 0) name = "/tmp/null";
  const Path path(from, name);
  const auto as = [&](int flag, int in_wasi) { return (flags & flag) != 0 ? in_wasi : 0; };
  const int how = as(O_CREAT, __WASI_OFLAGS_CREAT) | as(O_DIRECTORY, __WASI_OFLAGS_DIRECTORY) |
                  as(O_EXCL, __WASI_OFLAGS_EXCL) | as(O_TRUNC, __WASI_OFLAGS_TRUNC);
  __wasi_fd_t file = 0;
  if (const int error = __wasi_path_open(path.folder, 0, path.name, path.size, how,
                                         as(O_WRONLY | O_RDWR, __WASI_RIGHTS_FD_WRITE), 0,
                                         as(O_APPEND, __WASI_FDFLAGS_APPEND), &file))
    return -error;
  if ((flags & O_DIRECTORY) != 0) list(file);
  return static_cast<int>(file);
}

int __syscall_getdents64(int folder, dirent* entry, size_t) {
  std::string& rest = listings()[folder];
  if (rest.empty()) return 0;
  __wasi_dirent_t next;
  std::memcpy(&next, rest.data(), sizeof next);
  *entry = {.d_ino = next.d_ino,
            .d_off = 0,
            .d_reclen = sizeof *entry,
            .d_type = DT_UNKNOWN,
            .d_name = {}};
  rest.copy(entry->d_name, std::min<size_t>(next.d_namlen, sizeof entry->d_name - 1), sizeof next);
  rest.erase(0, sizeof next + next.d_namlen);
  return sizeof *entry;
}

int __syscall_fstat64(int file, struct stat* status) {
  __wasi_filestat_t found{};
  return give(__wasi_fd_filestat_get(file, &found), found, status);
}

int __syscall_newfstatat(int from, const char* name, struct stat* status, int) {
  const Path path(from, name);
  __wasi_filestat_t found{};
  return give(__wasi_path_filestat_get(path.folder, 0, path.name, path.size, &found), found,
              status);
}

int __syscall_stat64(const char* name, struct stat* status) {
  return __syscall_newfstatat(AT_FDCWD, name, status, 0);
}
int __syscall_lstat64(const char* name, struct stat* status) {
  return __syscall_stat64(name, status);
}

int __syscall_faccessat(int from, const char* name, int, int) {
  struct stat status{};
  return __syscall_newfstatat(from, name, &status, 0);
}

int __syscall_mkdirat(int from, const char* name, int) {
  if (__syscall_faccessat(from, name, 0, 0) == 0) return -EEXIST;
  const Path path(from, name);
  return -__wasi_path_create_directory(path.folder, path.name, path.size);
}

int __syscall_unlinkat(int from, const char* name, int flags) {
  const Path path(from, name);
  return -((flags & AT_REMOVEDIR) != 0 ? __wasi_path_remove_directory : __wasi_path_unlink_file)(
      path.folder, path.name, path.size);
}

int __syscall_rmdir(const char* name) { return __syscall_unlinkat(AT_FDCWD, name, AT_REMOVEDIR); }

int __syscall_renameat(int from, const char* name, int to, const char* new_name) {
  const Path old(from, name), next(to, new_name);
  return -__wasi_path_rename(old.folder, old.name, old.size, next.folder, next.name, next.size);
}

int __syscall_getcwd(char* name, size_t) {
  std::memcpy(name, "/", 2);
  return 2;
}

// The files are in memory, and are not what will run short.
int __syscall_statfs64(const char*, size_t, struct statfs* disk) {
  *disk = {};
  disk->f_bsize = disk->f_frsize = 4096;
  disk->f_blocks = disk->f_bfree = disk->f_bavail = 1 << 18;
  return 0;
}

int __syscall_fcntl64(int, int, ...) { return 0; }
int __syscall_readlinkat(int, const char*, char*, size_t) { return -EINVAL; }

int raise(int signal) { texsim::host::raise(signal); }
void abort() { texsim::host::raise(SIGABRT); }
int sigaltstack(const stack_t*, stack_t*) { return 0; }
int sched_getaffinity(pid_t, size_t, cpu_set_t*) { return -1; }
int __sched_cpucount(size_t, const cpu_set_t*) { return 1; }

long sysconf(int name) {
  return name == _SC_PHYS_PAGES ? 1 << 14 : name == _SC_PAGESIZE ? 1 << 16 : 1;
}

}  // extern "C"
