#include <fmt/format.h>

#include <algorithm>
#include <random>

#include "classroom.h"
#include "csv.h"
#include "names.h"

using namespace workbook;
using namespace workbook::course;

namespace {

class Dice {
 public:
  size_t below(size_t end) { return engine_() % end; }

  std::string text(const std::vector<std::string>& pieces, size_t least = 0) {
    std::string result;
    for (size_t count = least + below(7); count > 0; --count)
      result += pieces[below(pieces.size())];
    return result;
  }

 private:
  std::mt19937 engine_{8};  // NOLINT(bugprone-random-generator-seed): a test has to repeat
};

}  // namespace

TEST_CASE("any table comes back as it was written, and no cell of it is a formula") {
  Dice dice;
  const std::vector<std::string> pieces = {"=",  "+", "-", "@", " ", "\t", "\n",
                                           "\"", "'", ",", ";", "é", "1",  "a"};
  for (int round = 0; round < 500; ++round) {
    Table table = {{"name", "note", "solved"}};
    for (size_t row = dice.below(4); row > 0; --row)
      table.push_back({dice.text(pieces), dice.text(pieces), "0"});
    const std::string text = to_csv(table);
    CAPTURE(text);
    CHECK(parse_csv(text, "t") == table);
    CHECK(parse_csv(byte_order_mark + "Marks\r\n" + replace_matches(text, "\n", "\r\n"), "t") ==
          table);
    const std::string cell = replace_matches(to_csv({{dice.text(pieces) + "a"}}), "\n", " ");
    CHECK_FALSE(contains_match(cell, "^\"?[ \t]*[-=+@]"));
  }
}

TEST_CASE("any bytes are a table with rows of one length, or are refused") {
  Dice dice;
  for (int round = 0; round < 1000; ++round) {
    const std::string text =
        dice.text({"name", "name,", ",", ";", "\t", "\"", "\n", "\r", "\xE9", "x"}, 4);
    try {
      const Table table = parse_csv(text, "t");
      CHECK(std::ranges::count(table, table.at(0).size(), &Cells::size) == std::ssize(table));
    } catch (const Error& error) {
      CHECK_MATCH(error.what(), "^t .*Nothing in it was changed");
    }
  }
  CHECK(parse_csv("sep=;\nname;5\nA, B;0,5\n;\n", "t") == Table{{"name", "5"}, {"A, B", "0,5"}});
  CHECK(number_in("0,5") == 0.5);
  for (const char* text : {"", "nan", "inf", "1e3", "1/2", "1,000.5"}) CHECK_FALSE(number_in(text));
}

TEST_CASE("a service's name gives back the student and the file, whatever those are called") {
  Dice dice;
  for (int round = 0; round < 500; ++round) {
    const std::string name = dice.text({"a", "é", "b2", "o_n"}, 1),
                      id = std::to_string(dice.below(99999));
    const std::string file = dice.text({"_", "1", "_2_3_", "-", " ", "x", "LATE"}) + ".cu";
    const bool late = dice.below(2) == 1;
    const std::map<std::string, std::string> forms = {
        {"canvas", fmt::format("{}{}_{}_5678_{}", name, late ? "_LATE" : "", id, file)},
        {"moodle", fmt::format("{}_{}_assignsubmission_file_{}", name, id, file)}};
    for (const auto& form : forms) {
      CAPTURE(form.second);
      const ServiceName named = parse_service_name(form.second).value_or(ServiceName{});
      CHECK(named.student.key() == fmt::format("{}_{}", name, id));
      CHECK(named.student.service == form.first);
      CHECK(named.file == file);
      CHECK(named.late == (late && form.first == "canvas"));
    }
    CHECK_NOTHROW(plain_name(dice.text({".", "-1", "(2)", "_", "7", "txt", "\xFF", "\n"})));
  }
  for (const char* name : {"ann", "ann_12", "ann_12_halo.cu", "ann_2026_10_05_lab.zip"}) {
    CHECK_MESSAGE(!parse_service_name(name), name);
  }
  CHECK(parse_service_name("LATE_anon_a1B2c_55_a.zip").value_or(ServiceName{}).student.key() ==
        "anon_a1B2c");
  for (const char* name : {"ann_1_2_halo-1.cu", "Halo (2).CU", "halo.cu.txt", "halo-1-2.cu"}) {
    CHECK(plain_name(name) == "halo.cu");
  }
}
