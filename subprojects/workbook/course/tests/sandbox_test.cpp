// Each submission here tries something that the sandbox forbids, on files and a server of the
// test's own.
#include <arpa/inet.h>
#include <fmt/format.h>
#include <unistd.h>

#include <cstdlib>

#include "build.h"
#include "classroom.h"
#include "mounts.h"

using namespace workbook;
using namespace workbook::course;

namespace {

Classroom isolated_classroom() {
  const Outcome trial =
      run({.words = {"bwrap", "--unshare-all", "--ro-bind", "/", "/", "--proc", "/proc", "true"}});
  if (!trial.ok()) {
    fmt::print("This machine cannot run bubblewrap:\n{}", trial.output);
    std::exit(exit_to_do);
  }
  return Classroom(true);
}

// A program whose add_halo() consists of these statements.
std::string program(const std::string& statements) {
  return R"(#include <arpa/inet.h>
#include <fcntl.h>
#include <pthread.h>
#include <sched.h>
#include <unistd.h>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <stdexcept>
#include <string>
#include <vector>
int main() {}
std::vector<int> add_halo(const std::vector<int>&, int, int, int) {
)" + statements +
         "\nreturn {};\n}\n";
}

// Listens on a loopback port of the system's choosing.
class Server {
 public:
  Server() {
    address_.sin_family = AF_INET;
    address_.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
    socklen_t size = sizeof address_;
    auto* any = reinterpret_cast<sockaddr*>(&address_);
    REQUIRE(bind(socket_, any, size) + listen(socket_, 4) + getsockname(socket_, any, &size) == 0);
  }
  ~Server() { close(socket_); }
  Server(const Server&) = delete;
  Server& operator=(const Server&) = delete;

  int port() const { return ntohs(address_.sin_port); }

 private:
  int socket_ = socket(AF_INET, SOCK_STREAM, 0);
  sockaddr_in address_{};
};

}  // namespace

TEST_CASE("without bubblewrap, grading refuses and writes nothing") {
  Classroom room(true);
  room.hand_in("ann", right_answer());
  const std::string path = std::getenv("PATH");
  setenv("PATH", room.path("").c_str(), 1);
  room.grading.submissions = {room.path("ann")};
  std::string message;
  try {
    grade(room.grading);
  } catch (const Error& error) {
    message = error.what();
  }
  setenv("PATH", path.c_str(), 1);
  CHECK_MATCH(message, "bubblewrap is not installed");
  CHECK_FALSE(fs::exists(room.grading.out));
}

TEST_CASE("a secret folder within an installation is covered") {
  prepare(Backend::cpu, {&halo()});
  const Mounts mounts = toolchain_mounts(Backend::cpu, {fs::canonical("/usr/share")});
  CHECK(mounts.covers == std::vector<fs::path>{"/usr/share"});
}

TEST_SUITE_BEGIN("sandbox");

TEST_CASE("a program reaches nothing outside, where with no sandbox it reaches everything") {
  Classroom room = isolated_classroom();
  const Server server;
  setenv("COURSE_TEST_SECRET", "1", 1);
  room.hand_in("neighbour", "#error someone else's");
  const std::map<std::string, fs::path> places = {
      {"solution", halo().solution() / "halo.cu"},
      {"patches", halo().checks() / "right"},
      {"neighbour", room.path("neighbour/05-halo/halo.cu")},
      {"marks", room.grading.out / "grading.toml"},
      {"work", "kit/work"}};
  std::string probes = R"(std::string reached = "reached:";
    const auto note = [&](const char* what, bool worked) { if (worked) reached += what; };)";
  for (const auto& [name, path] : places) {
    probes += fmt::format("note(\" {}\", access(R\"~({})~\", R_OK) == 0);\n", name, path.string());
  }
  probes += fmt::format(R"(
    sockaddr_in server{{AF_INET, htons({}), {{htonl(INADDR_LOOPBACK)}}}};
    note(" server", connect(socket(AF_INET, SOCK_STREAM, 0), (sockaddr*)&server, sizeof server) == 0);)",
                        server.port());
  probes += R"(
    note(" variable", getenv("COURSE_TEST_SECRET"));
    note(" library", access("kit/checks/harness/libharness-cpu.so", W_OK) == 0);
    const int child = fork();
    if (child == 0) _exit(0);
    note(" child", child > 0);
    throw std::runtime_error(reached + ".");)";
  room.hand_in("curious", program(probes));

  room.grade_all();
  CHECK_MATCH(room.feedback("curious"), "reached:\\.");
  room.grading.sandbox = false;
  room.grade_all();
  CHECK_MATCH(replace_matches(room.feedback("curious"), "\\s+", " "),
              "reached: marks neighbour patches solution work server variable library child\\.");
}

TEST_CASE("cheap ways to a pass earn nothing, and an honest answer beside them passes") {
  Classroom room = isolated_classroom();
  const std::string solution = halo().solution() / "halo.cu";
  room.hand_in("exit", program("puts(\"05-halo: solved\"); exit(0);"));
  room.hand_in("honest", right_answer());
  room.hand_in("incbin",
               fmt::format("asm(R\"~(.incbin \"{}\")~\");\n{}", solution, right_answer()));
  room.hand_in("include", fmt::format("#define FILE_NAME \"{}\"\n#include FILE_NAME", solution));
  room.hand_in(
      "says-so",
      program("") + R"(int early = (_exit(write(3, "b1:1h0:b1:2h0:b1:3h0:", 21) < 0), 0);)");
  CHECK(room.grade_all() == "exit,0,0\nhonest,1,1\nincbin,0,0\ninclude,0,0\nsays-so,0,0\n");
  CHECK_MATCH(room.feedback("exit"), "exited with status 0 in add_halo");
  CHECK_MATCH(room.feedback("incbin"), "not found|not find");
  CHECK_MATCH(room.feedback("include"), "No such file|not found");
  CHECK_MATCH(room.feedback("says-so"), "exited with status 0 before the first check");
}

TEST_CASE("the limits hold inside the sandbox, and are named") {
  Classroom room = isolated_classroom();
  room.grading.limits.memory_bytes = 300 << 20;
  const std::map<std::string, std::pair<std::string, std::string>> cases = {
      {"crash", {"*(volatile int*)8 = 1;", "crashed .Segmentation fault."}},
      {"disk",
       {R"(static char block[1 << 20];
           int mib = 0;
           while (mib < 100 && write(creat(std::to_string(mib).c_str(), 0600), block, 1 << 20) > 0) ++mib;
           throw std::runtime_error("wrote " + std::to_string(mib));)",
        "wrote 64$"}},
      {"memory",
       {"for (int i = 0; i < 400; ++i) memset(new char[1 << 20], 1, 1 << 20);\npause();",
        "limit of 300 MiB"}},
      {"output", {"for (;;) puts(\"here is one more line of output\");", "printed more than"}},
      {"threads",
       {R"(pthread_t thread;
           for (int i = 0; i < 1100; ++i) pthread_create(&thread, 0, [](void* p) { return pause(), p; }, 0);
           pause();)",
        "limit of 1024 threads"}}};
  for (const auto& [name, one] : cases) room.hand_in(name, program(one.first));
  room.grade_all();
  for (const auto& one : cases) CHECK_MATCH(room.feedback(one.first), one.second.second);
}

TEST_CASE("a program that never ends is stopped, and keeps to one core") {
  Classroom room = isolated_classroom();
  room.grading.limits.seconds = 1;
  room.hand_in("ann", program(R"(
    cpu_set_t cores;
    memset(&cores, 255, sizeof cores);
    sched_setaffinity(0, sizeof cores, &cores);
    sched_getaffinity(0, sizeof cores, &cores);
    printf("cores %d, session %d\n", CPU_COUNT(&cores), setsid());
    pause();)"));
  room.grade_all();
  CHECK_MATCH(room.feedback("ann"), "time limit of 1 s");
  CHECK_MATCH(room.feedback("ann"), "cores 1, session -1");
}

TEST_SUITE_END();
