// What a file's name says: whose it is, and what it was called before a service renamed it.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace workbook::course {

struct Student {
  std::string name;
  std::string id{}, service{};  // "canvas" or "moodle", and its number for the student

  // Unique in a class, and a relative path.
  std::string key() const { return id.empty() ? name : name + "_" + id; }
};

struct ServiceName {
  Student student;
  std::string file;  // as it was uploaded; empty for a student's folder
  bool late = false;
};

// Canvas: NAME[_LATE]_ID_FILEID_FILE. Moodle: NAME_ID_assignsubmission_file[_FILE].
std::optional<ServiceName> parse_service_name(const std::string& name);

// In lower case, and without a service's prefix, the `-1` or ` (1)` of a second upload, or `.txt`.
std::string plain_name(const std::string& name);

bool is_archive(const std::string& name);
std::string without_archive_suffix(const std::string& name);

std::string lower_case(std::string text);

// A program can print, and a file be named with, control characters and bytes that are not UTF-8.
std::string as_text(std::string_view bytes);

}  // namespace workbook::course
