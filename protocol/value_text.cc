#include "protocol/value_text.h"

#include <string>

#include "absl/strings/str_cat.h"
#include "common/names.h"

namespace arbiter {

std::string Show(double number) { return absl::StrFormat("%.10g", number + 0.0); }

std::string Show(const v1::Position& point) {
  return absl::StrCat("point(", Show(point.x()), ", ", Show(point.y()), ", ", Show(point.z()), ")");
}

std::string Show(const v1::Value& value) {
  if (value.has_number()) return Show(value.number());
  if (value.has_boolean()) return value.boolean() ? "true" : "false";
  if (value.has_entity()) return value.entity();
  if (value.has_text()) return Quoted(value.text());
  if (value.has_point()) return Show(value.point());
  if (value.has_spec()) return absl::StrCat("spec(", value.spec().effect(), ")");
  return ShowList(value.entities().ids());
}

std::string ShowSeconds(int64_t microseconds) {
  return Show(static_cast<double>(microseconds) / 1e6) + "s";
}

std::string ShowVariables(const google::protobuf::Map<std::string, double>& variables,
                          std::string_view separator) {
  std::string text;
  for (const auto& [name, value] : Sorted(variables))
    absl::StrAppend(&text, ", ", name, separator, Show(value));
  return text;
}

std::string Show(const v1::Entity& entity) {
  const v1::Ties& ties = entity.ties();
  return absl::StrCat(entity.id(), If(!entity.archetype().empty(), " (", entity.archetype(), ")"),
                      If(entity.has_position(), " at ", Show(entity.position())),
                      If(!ties.player().empty(), ", player ", Quoted(ties.player())),
                      If(ties.team() != 0, ", team ", ties.team()),
                      If(!ties.owner().empty(), ", owner ", ties.owner()),
                      If(!ties.avatar().empty(), ", avatar ", ties.avatar()),
                      If(ties.character(), ", a character"), If(ties.offline(), ", offline"));
}

std::string Show(const v1::ItemStack& stack) {
  return absl::StrCat(stack.count(), " ", stack.item(), ShowVariables(stack.variables()));
}

std::string Show(const v1::Refusal& refusal) {
  return absl::StrCat(NameOf(refusal.reason()), ": ", refusal.message());
}

std::string Show(const v1::Completion& completion) {
  std::string text = absl::StrCat(NameOf(completion.ending()),
                                  If(completion.has_refusal(), ", ", Show(completion.refusal())));
  for (const auto& [name, value] : Sorted(completion.result()))
    absl::StrAppend(&text, ", ", name, " ", Show(value));
  return text;
}

std::string Counted(uint64_t count, std::string_view one, std::string_view many) {
  if (count == 1) return absl::StrCat("1 ", one);
  return many.empty() ? absl::StrCat(count, " ", one, "s") : absl::StrCat(count, " ", many);
}

}  // namespace arbiter
