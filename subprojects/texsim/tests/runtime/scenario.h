// Lets .cu files, which texsimcc compiles, hold cases for the doctest program that Meson compiles.
// Each scenario starts on a fresh device, and fails if it gets a finding that it did not expect.
#pragma once

#include <cstddef>

struct Scenario {
  Scenario(const char* name, void (*run)());
};

void expect(bool holds, const char* text, const char* file, int line);
void expect_finding(const char* rule, const char* file, int line, const char* words = "");
// Drops the findings whose text has these words, and counts them.
size_t take_findings(const char* words);

#define CASE(name)                                    \
  static void name();                                 \
  static const Scenario name##_scenario(#name, name); \
  static void name()

#define EXPECT(...) expect((__VA_ARGS__), #__VA_ARGS__, __FILE__, __LINE__)

// By the end of the statement there must be exactly one new finding: this rule, at this line.
#define FINDS(rule, ...)          \
  static_cast<void>(__VA_ARGS__); \
  expect_finding(rule, __FILE__, __LINE__)

// The same, and its text has these words.
#define SAYS(rule, words, ...)    \
  static_cast<void>(__VA_ARGS__); \
  expect_finding(rule, __FILE__, __LINE__, words)
