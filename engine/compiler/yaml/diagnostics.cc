#include "engine/compiler/yaml/diagnostics.h"

#include <utility>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "common/names.h"

namespace arbiter::engine {

Location Location::Within(std::string_view text, size_t offset) const {
  if (text_shift < 0) return *this;
  return {file, line, column + text_shift + CountCharacters(text.substr(0, offset))};
}

std::string Location::ToString() const {
  return line == 0 ? std::string(file) : absl::StrCat(file, ":", line, ":", column);
}

std::string Diagnostic::ToString() const {
  if (file.empty()) return message;
  return absl::StrCat(Location{file, line, column}.ToString(), ": ", message);
}

void Diagnostics::Error(const Location& where, std::string message) {
  if (full()) return;
  errors_.insert({std::string(where.file), where.line, where.column, std::move(message)});
}

void Diagnostics::ErrorUnlessStored(const Location& where, std::string message) {
  if (!stored_) Error(where, std::move(message));
}

void Diagnostics::Warn(const Location& where, std::string message) {
  if (warnings_.size() < kMax)
    warnings_.insert({std::string(where.file), where.line, where.column, std::move(message)});
}

std::vector<Diagnostic> Diagnostics::SortedWarnings() const {
  return {warnings_.begin(), warnings_.end()};
}

std::vector<Diagnostic> Diagnostics::Sorted() const {
  std::vector<Diagnostic> sorted(errors_.begin(), errors_.end());
  if (full()) sorted.push_back({.message = absl::StrCat("stopped after ", kMax, " errors")});
  return sorted;
}

std::string Diagnostics::ToString() const {
  return absl::StrJoin(Sorted(), "\n", [](std::string* out, const Diagnostic& error) {
    absl::StrAppend(out, error.ToString());
  });
}

}  // namespace arbiter::engine
