// A machine that fails is played by a judge that gives verdicts from a list.
#include "examiner.h"

#include <deque>

#include "classroom.h"

using namespace workbook;
using namespace workbook::course;

namespace {

const Verdict solved{.state = State::solved};
const Verdict symptom{.state = State::to_do, .failure = {"wrong-values"}};

Verdict failed(const char* code, State state = State::broken) {
  return {.state = state, .failure = {code}};
}

struct Machine {
  std::deque<Verdict> submission, control;
  std::deque<double> shares{};
  double last_limit = 0;

  Verdict examine() {
    const auto next = [](auto& list) {
      REQUIRE(!list.empty());
      auto first = list.front();
      list.pop_front();
      return first;
    };
    const Examiner examiner(
        [&](const Chapter&, const Sources& sources, const Judging& judging) {
          last_limit = judging.limits.seconds;
          return next(sources.empty() ? submission : control);
        },
        Examiner::Control{&halo(), {{"starter.cu", ""}}}, [&] { return next(shares); });
    return examiner.verdict(halo(), {}, {});
  }
};

}  // namespace

TEST_CASE("a pass and wrong values are judged once") {
  CHECK(Machine{{solved}, {}}.examine().solved());
  CHECK(Machine{{failed("wrong-values")}, {}}.examine().failure.code == "wrong-values");
}

TEST_CASE("any other failure stands only if it repeats on a machine that works") {
  for (const Verdict& failure : {failed("does-not-build"), failed("does-not-build", State::to_do),
                                 failed("crashed"), failed("threw"), failed("a-newer-code")}) {
    CAPTURE(failure.failure.code);
    CHECK(Machine{{failure, failure}, {symptom}}.examine().failure.code == failure.failure.code);
    CHECK(Machine{{failure, solved}, {symptom}}.examine().solved());
    CHECK_THROWS_AS((Machine{{failure}, {failed("does-not-build", State::to_do)}}.examine()),
                    Error);
  }
  CHECK(Machine{{failed("judge-failed", State::cannot_check), solved}, {}}.examine().solved());
}

TEST_CASE("a time-out is tried again with time to suit the load, or gets no mark") {
  const Verdict late = failed("time-limit");
  Machine loaded{{late, solved}, {symptom}, {0.25}};
  CHECK(loaded.examine().solved());
  CHECK(loaded.last_limit == 80);
  CHECK(Machine{{late, late}, {symptom}, {1, 1}}.examine().failure.code == "time-limit");
  CHECK_THROWS_AS((Machine{{late, late}, {symptom}, {1, 0.2}}.examine()), Error);
  CHECK_THROWS_AS((Machine{{late}, {}, {0.01}}.examine()), Error);
  CHECK_THROWS_AS((Machine{{late}, {late}, {1}}.examine()), Error);
}
