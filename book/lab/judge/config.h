// Where things are among a browser's files.
#pragma once

namespace workbook::config {

inline constexpr const char* source_root = "/workbook";
inline constexpr const char* build_root = "/kit";
inline constexpr const char* png_include_dir = "/usr/include";
inline constexpr const char* png_library_dir = "/usr/lib";
inline constexpr const char* nvcc = "";
inline constexpr const char* cuda_library_dir = "";

}  // namespace workbook::config
