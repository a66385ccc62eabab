#include "failure.h"

#include <doctest/doctest.h>

using namespace workbook;

TEST_CASE("a failure matches by its code and fields, and never by its text") {
  const Failure failure{"leak", "threw", {{"call", "a"}, {"call", "b"}, {"check", "12"}}};
  for (const char* wanted : {"leak", "call=b leak call=a", "threw | check=12", "leak | threw"}) {
    CHECK_MESSAGE(matches(failure, wanted), std::string(wanted));
  }
  for (const char* wanted : {"threw", "leak check=1", "leak call=c | threw call=a", "lea"}) {
    CHECK_MESSAGE(!matches(failure, wanted), std::string(wanted));
  }
  CHECK(from_message(to_message(failure)).fields == failure.fields);
}
