#include "cli/scenario/value_text.h"

#include <string>

#include "absl/strings/str_cat.h"
#include "engine/text/names.h"

namespace arbiter::cli {

std::string Show(double number) { return absl::StrFormat("%.10g", number); }

std::string Show(const v1::Position& point) {
  return absl::StrCat("point(", Show(point.x()), ", ", Show(point.y()), ", ", Show(point.z()), ")");
}

std::string Show(const v1::Value& value) {
  if (value.has_number()) return Show(value.number());
  if (value.has_boolean()) return value.boolean() ? "true" : "false";
  if (value.has_entity()) return value.entity();
  if (value.has_text()) return engine::Quoted(value.text());
  if (value.has_point()) return Show(value.point());
  if (value.has_spec()) return absl::StrCat("spec(", value.spec().effect(), ")");
  return ShowList(value.entities().ids());
}

std::string Counted(uint64_t count, std::string_view one, std::string_view many) {
  if (count == 1) return absl::StrCat("1 ", one);
  return many.empty() ? absl::StrCat(count, " ", one, "s") : absl::StrCat(count, " ", many);
}

}  // namespace arbiter::cli
