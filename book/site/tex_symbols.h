// TeX's commands that stand for one symbol, or that choose a style.
#pragma once

#include <map>
#include <set>
#include <string_view>

namespace workbook::book::tex {

using Table = std::map<std::string_view, std::string_view>;

// clang-format off
inline const Table letters = {
    {"alpha", "α"}, {"beta", "β"}, {"gamma", "γ"}, {"delta", "δ"}, {"epsilon", "ϵ"},
    {"varepsilon", "ε"}, {"theta", "θ"}, {"lambda", "λ"}, {"mu", "μ"}, {"pi", "π"}, {"rho", "ρ"},
    {"sigma", "σ"}, {"tau", "τ"}, {"phi", "ϕ"}, {"varphi", "φ"}, {"omega", "ω"}, {"Delta", "Δ"},
    {"ell", "ℓ"}, {"infty", "∞"}, {"partial", "∂"}, {"nabla", "∇"}, {"ldots", "…"}, {"dots", "…"},
    {"cdots", "⋯"}, {"%", "%"}, {"_", "_"}};

inline const Table operators = {
    {"times", "×"}, {"cdot", "⋅"}, {"pm", "±"}, {"le", "≤"}, {"leq", "≤"}, {"ge", "≥"},
    {"geq", "≥"}, {"ne", "≠"}, {"neq", "≠"}, {"lt", "<"}, {"gt", ">"}, {"ll", "≪"}, {"gg", "≫"},
    {"approx", "≈"}, {"in", "∈"}, {"to", "→"}, {"rightarrow", "→"}, {"mapsto", "↦"},
    {"circ", "∘"}, {"sum", "∑"}, {"prod", "∏"}, {"int", "∫"}, {"bmod", "mod"}};

inline const Table brackets = {
    {"lfloor", "⌊"}, {"rfloor", "⌋"}, {"lceil", "⌈"}, {"rceil", "⌉"}, {"{", "{"}, {"}", "}"},
    {"lvert", "|"}, {"rvert", "|"}, {"|", "‖"}, {"lVert", "‖"}, {"rVert", "‖"}};

inline const Table spaces = {
    {",", "0.17em"}, {":", "0.22em"}, {";", "0.28em"}, {" ", "0.33em"}, {"quad", "1em"},
    {"qquad", "2em"}};

inline const Table accents = {{"hat", "^"}, {"bar", "¯"}, {"tilde", "~"}, {"vec", "→"}};

// To a class of the theme.
inline const Table text_styles = {
    {"text", "roman"}, {"mathrm", "roman"}, {"mathit", "italic"}, {"mathbf", "bold"},
    {"texttt", "mono"}, {"mathtt", "mono"}};

inline const std::set<std::string_view> functions = {
    "sin", "cos", "tan", "exp", "log", "ln", "min", "max"};
// clang-format on

}  // namespace workbook::book::tex
