#include "engine/compiler/zones/time_zones.h"

#include <algorithm>
#include <array>
#include <functional>
#include <memory>
#include <mutex>

#include "absl/strings/str_cat.h"
#include "absl/time/internal/cctz/include/cctz/zone_info_source.h"

namespace arbiter::engine {
namespace {

using absl::time_internal::cctz::ZoneInfoSource;
using std::string_view_literals::operator""sv;  // NOLINT(misc-unused-using-decls): zones.inc uses
                                                // it.

struct ZoneFile {
  std::string_view name;
  std::string_view bytes;
};

#include "engine/compiler/zones/zones.inc"

// Abseil asks its factory for a zone by name. This marks the names that are ours.
constexpr std::string_view kBuiltIn = "arbiter:";

class BuiltInSource final : public ZoneInfoSource {
 public:
  explicit BuiltInSource(std::string_view bytes) : rest_(bytes) {}

  size_t Read(void* out, size_t size) override {
    const size_t count = rest_.copy(static_cast<char*>(out), size);
    rest_.remove_prefix(count);
    return count;
  }
  int Skip(size_t size) override {
    rest_.remove_prefix(std::min(size, rest_.size()));
    return 0;
  }

 private:
  std::string_view rest_;
};

const ZoneFile* FileOf(std::string_view name) {
  const auto* found = std::ranges::find(kZoneFiles, name, &ZoneFile::name);
  return found == kZoneFiles.end() ? nullptr : found;
}

void InstallFactory() {
  auto& factory = absl::time_internal::cctz_extension::zone_info_source_factory;
  static const auto kPrevious = factory;
  factory = [](const std::string& name,
               const std::function<std::unique_ptr<ZoneInfoSource>(const std::string&)>& fallback)
      -> std::unique_ptr<ZoneInfoSource> {
    const ZoneFile* file =
        name.starts_with(kBuiltIn) ? FileOf(name.substr(kBuiltIn.size())) : nullptr;
    if (file == nullptr) return kPrevious(name, fallback);
    return std::make_unique<BuiltInSource>(file->bytes);
  };
}

}  // namespace

std::optional<absl::TimeZone> FindTimeZone(std::string_view name) {
  static std::once_flag installed;
  std::call_once(installed, InstallFactory);
  absl::TimeZone zone;
  if (FileOf(name) == nullptr || !absl::LoadTimeZone(absl::StrCat(kBuiltIn, name), &zone))
    return std::nullopt;
  return zone;
}

std::vector<std::string> TimeZoneNames() {
  std::vector<std::string> names;
  names.reserve(kZoneFiles.size());
  for (const ZoneFile& file : kZoneFiles) names.emplace_back(file.name);
  return names;
}

}  // namespace arbiter::engine
