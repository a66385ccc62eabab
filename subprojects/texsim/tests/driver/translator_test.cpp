#define DOCTEST_CONFIG_IMPLEMENT_WITH_MAIN
#include <doctest/doctest.h>

#include <algorithm>
#include <random>
#include <string>
#include <vector>

#include "translate.h"

namespace {

struct Translation {
  std::string text, errors;
};

Translation translate(const std::string& text,
                      const texsim::Dialect& dialect = {.guards_locals = true}) {
  texsim::Source source("# 1 \"a.cu\"\n" + text);
  texsim::mark_call_sites(source, {"cudaFree"});
  texsim::translate_cuda(source, dialect);
  return {source.edited().substr(11), source.errors()};
}

std::string without_spaces(std::string text) {
  std::erase_if(text, [](char c) { return c == ' ' || c == '\n' || c == '\t'; });
  return text;
}

class Random {
 public:
  std::string pick(const std::vector<std::string>& choices) {
    return choices[engine_() % choices.size()];
  }
  std::string gap() { return pick({"", "", " ", "\n", "\t", " \n "}); }
  std::string string_of(const std::vector<std::string>& choices, const std::string& separator) {
    std::string text;
    for (size_t n = engine_() % 40; n > 0; --n) text += pick(choices) + separator + gap();
    return text;
  }

 private:
  std::mt19937 engine_{7};  // NOLINT(bugprone-random-generator-seed): a failure must repeat
};

}  // namespace

TEST_CASE("a launch keeps its kernel, configuration, arguments and lines") {
  Random random;
  for (int round = 0; round < 2000; ++round) {
    const std::string before = random.pick(
        {"", "if (a < b) ", "else ", "return ", "x = y > z;", "case 1: ", "for (;;)", "do "});
    const std::string kernel =
        random.pick({"k", "::k", "a::b::k", "k<int>", "k<v<v<int>>>", "k<(1 > 2), '>'>", "(*p)",
                     "table[i][j]", "s.k", "p->k", "pick(1)", "T::template k<3>", "A<int>::k"});
    const std::string configuration =
        random.pick({"1, 2", "n >> 1, n << 2", "dim3{1, 2}, f<int>(3)",
                     "(a > b), 1'000, 0, s[\">>>(\"[0]]", "g, size<v<int>>"});
    const std::string arguments = random.pick(
        {"()", "(a, b)", "(\"<<<\", ')')", "({1, 2}, [] { return 1; })", "(R\"x()\n\")x\")"});
    std::string text = "void f() { " + before;
    for (const std::string& part : {kernel, random.pick({"<<<", "<< <"}), configuration,
                                    random.pick({">>>", ">> >"}), arguments})
      text += part + random.gap();
    text += "; }";
    INFO(text);
    const Translation result = translate(text);
    std::string expected = "void f() { " + before;
    expected.append("(::texsim::Configuration({__builtin_FILE(), __builtin_LINE()},")
        .append(configuration)
        .append("),")
        .append(kernel)
        .append(arguments)
        .append("); }");
    REQUIRE(result.errors.empty());
    REQUIRE(without_spaces(result.text) == without_spaces(expected));
    REQUIRE(std::ranges::count(result.text, '\n') == std::ranges::count(text, '\n'));
  }
}

TEST_CASE("plain C++ passes through unchanged") {
  Random random;
  for (int round = 0; round < 500; ++round) {
    const std::string text = random.string_of(
        {"const char* s = \"k<<<1, 1>>>() __global__ \\\" cudaFree(p)\";",
         "auto r = u8R\"(\n# 1 \"x\"\n__shared__)\";", "char q = '\"', h = '#';",
         "long n = 1'000'000;", "template <class T> struct A : B<T>, C { A() : b{1}, c(2) {} };",
         "struct D { friend O& operator<<<T>(O&, D); };",
         "std::vector<std::vector<std::vector<int>>> deep(3);",
         "extern \"C\" { int cudaFreeAll(void* p); }", "enum class E { a = 1 << 2, b };",
         "namespace n { int g(int x) { return x << 1 < 3; } }", "int caf\xc3\xa9 = 1;",
         "__attribute__((__noinline__)) void h();"},
        "");
    const Translation result = translate(text);
    REQUIRE(result.errors.empty());
    REQUIRE(result.text == text);
  }
}

TEST_CASE("what only looks like a cast is left alone") {
  for (const std::string statement :
       {"int (*row)[3];", "int (*f)(int);", "int (n) = 1;", "unsigned int (n);", "F<int(float)> f;",
        "using G = int(float);", "n = sizeof(int) * 2;", "f([](int) mutable {});",
        "p = new int(4);", "f(T(), T(a, b), T(pack...));", "f((float)x, static_cast<T&>(x));"}) {
    const std::string text = "template <class T> __device__ void f() { " + statement + " }";
    CHECK(translate(text).text.find(statement) != std::string::npos);
  }
}

TEST_CASE("nonsense is survived, and keeps its lines") {
  Random random;
  for (int round = 0; round < 20000; ++round) {
    const std::string text = random.string_of({"<<<",
                                               ">>>",
                                               "<",
                                               ">",
                                               "(",
                                               ")",
                                               "{",
                                               "}",
                                               "[",
                                               "]",
                                               ";",
                                               ",",
                                               "=",
                                               "*",
                                               "::",
                                               ":",
                                               "...",
                                               "k",
                                               "void",
                                               "__global__",
                                               "__device__",
                                               "__shared__",
                                               "__constant__",
                                               "extern",
                                               "template",
                                               "struct",
                                               "operator",
                                               "namespace",
                                               "public",
                                               "alignas",
                                               "__launch_bounds__",
                                               "cudaFree",
                                               "printf",
                                               "sizeof",
                                               "constexpr",
                                               "\"",
                                               "'",
                                               "R\"",
                                               "\\",
                                               "#",
                                               "void k(int a) {",
                                               "k<<<1, 1>>>()"},
                                              " ");
    INFO(text);
    const Translation result = translate(text);
    // A stray quote can make a literal of several lines part of a kernel's name.
    if (text.find('"') != text.npos) continue;
    if (text.find_first_of("#'") != text.npos) continue;
    const auto last_line = [](const std::string& whole) {
      const texsim::Source source("# 1 \"a.cu\"\n" + whole + "\nend");
      return source.line_marker(source.size() - 1);
    };
    REQUIRE(last_line(result.text) == last_line(text));

    // Whichever token the host compiler names, the brackets stay in pairs.
    const std::string marked = "# 1 \"a.cu\"\n" + text;
    const texsim::Source before(marked);
    if (before.size() == 0 || !before.is_balanced()) continue;
    const std::string message =
        before.place(round % before.size()) + ": error: [-Wfloat-conversion]";
    REQUIRE(texsim::Source(texsim::saturate_conversions(marked, message)).is_balanced());
  }
}

TEST_CASE("what is converted with no cast is wrapped whole") {
  // The host compiler names the token after the $.
  const std::pair<std::string, std::string> cases[] = {
      {"int n = a $* g<b, c>(d), m;", "intn=::texsim::implicit(a*g<b,c>(d)),m;"},
      {"f(1, c $? x : y, 2);", "f(1,::texsim::implicit(c?x:y),2);"},
      {"if (a <= b) *p[i] $+= x;", "if(a<=b)::texsim::updated(*p[i])+=x;"},
      {"if (a) { } n $-= x;", "if(a){}::texsim::updated(n)-=x;"},
      {"return floor$(x);", "return::texsim::implicit(floor(x));"},
      {"a[i] = b == c $? x : 0;", "a[i]=::texsim::implicit(b==c?x:0);"},
  };
  for (auto [text, expected] : cases) {
    const size_t at = text.find('$');
    const std::string message =
        "a.cu:1:" + std::to_string(at + 1) + ": error: [-Wfloat-conversion]";
    const std::string result =
        texsim::saturate_conversions("# 1 \"a.cu\"\n" + text.erase(at, 1), message);
    CHECK(without_spaces(result.substr(11)) == expected);
  }
}

TEST_CASE("what nvcc refuses, or texsim does not cover, is named at its line") {
  const std::pair<const char*, const char*> cases[] = {
      {"\nvoid f() { g([] __device__ {}); }", "--extended-lambda"},
      {"\nvoid f() { k<<<1, 1>>(); }", "a launch has the form"},
      {"\n__global__ void k() { k<<<1, 1>>>(); }", "a launch from device code"},
      {"\n__global__ void k(int& n) {}", "a reference as a kernel's parameter: it is the address"},
      {"\n__device__ void f() { asm(\"exit;\"); }", "inline PTX"},
  };
  for (const auto& [text, message] : cases) {
    const std::string source = text;
    const std::string errors = translate(source).errors;
    CHECK_MESSAGE((errors.starts_with("a.cu:2: error: ") && errors.find(message) != errors.npos),
                  source);
  }
}

TEST_CASE("only the declaration of an array is given margins") {
  for (const std::string statement :
       {"a[3] = b * c[2];", "return a[1];", "delete[] p;", "else a[1] = 2;", "p->a[1] += 2;",
        "struct S { float a[2]; };", "constexpr int a[2] = {1, 2};", "float a[2], *p = a;",
        "switch (n) { case 1: f(); float a[2]; }", "goto end; float a[2]; end:;", "f(x)[1] = 0;"}) {
    const std::string text = "__device__ void f() { " + statement + " }";
    CHECK(translate(text).text.find(statement) != std::string::npos);
  }
  for (const std::string statement :
       {"float a[2];", "const ns::T<int, 2> b = f(1), a[] = {g(1, 2)};",
        "if (x) { int* a[2][3]{}; }"})
    CHECK(translate("__device__ void f() { " + statement + " }").text.find("auto& a =") !=
          std::string::npos);
}
