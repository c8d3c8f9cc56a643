// The API's values, written as formulas would be.

#ifndef ARBITER_CLI_SCENARIO_VALUE_TEXT_H_
#define ARBITER_CLI_SCENARIO_VALUE_TEXT_H_

#include <cstdint>
#include <string>
#include <string_view>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "arbiter/v1/command.pb.h"
#include "engine/document/schema_reader.h"

namespace arbiter::cli {

std::string Show(double number);
std::string Show(const v1::Position& point);
std::string Show(const v1::Value& value);

// As in "1 slot" and "2 slots". `many` is for a noun that takes more than an s.
std::string Counted(uint64_t count, std::string_view one, std::string_view many = "");

std::string ShowList(const auto& names) {
  return absl::StrCat("[", absl::StrJoin(names, ", "), "]");
}

template <typename Enum>
std::string NameOf(Enum value) {
  const auto* known = google::protobuf::GetEnumDescriptor<Enum>()->FindValueByNumber(value);
  return known == nullptr ? "?" : engine::YamlName(*known);
}

}  // namespace arbiter::cli

#endif  // ARBITER_CLI_SCENARIO_VALUE_TEXT_H_
