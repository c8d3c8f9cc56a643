#include "embed/save_file.h"

#include <chrono>
#include <cstddef>
#include <cstdint>

#include "absl/algorithm/container.h"
#include "absl/status/status_macros.h"
#include "absl/strings/str_cat.h"
#include "engine/host/compression.h"
#include "engine/host/records.h"
#include "engine/host/sealed_file.h"

namespace arbiter::embed {
namespace {

constexpr size_t kMostSavedBytes = size_t{1} << 30U;

Micros StartOf(int year) {
  return std::chrono::sys_days(std::chrono::year(year) / 1 / 1).time_since_epoch();
}

// A timer can be due long after any date that a clock shows.
bool HasSoundTimes(const internal::SavedStore& store) {
  const auto is_sound = [](int64_t time) { return time >= 0 && Micros(time) < StartOf(30'000); };
  const auto is_past = [&](int64_t time) { return time >= 0 && time <= store.saved_at_us(); };
  return IsUsableTime(Micros(store.saved_at_us())) && is_past(store.reachable_until_us()) &&
         absl::c_all_of(store.outages(),
                        [&](const auto& outage) {
                          return is_past(outage.from_us()) && is_past(outage.to_us());
                        }) &&
         absl::c_all_of(store.bans(), [&](const auto& ban) { return is_sound(ban.at_us()); }) &&
         absl::c_all_of(store.worlds(), [&](const auto& world) {
           return is_sound(world.second.due_at_us()) &&
                  is_sound(world.second.journal_lapses_at_us());
         });
}

}  // namespace

bool IsUsableTime(Micros time) { return time >= StartOf(1971) && time < StartOf(2200); }

absl::StatusOr<std::string> WriteSave(const internal::SavedStore& store) {
  if (store.ByteSizeLong() > kMostSavedBytes)
    return absl::ResourceExhaustedError("save: the state is past the limit of 1 GiB");
  const std::string bytes = store.SerializeAsString();
  internal::SaveFile file;
  file.set_format(engine::kStoredFormat);
  file.mutable_store()->set_size(static_cast<uint32_t>(bytes.size()));
  engine::Compress(bytes, [&](std::string_view block) { file.mutable_store()->set_block(block); });
  return engine::Seal(engine::kSaveFile, file.SerializeAsString());
}

absl::StatusOr<internal::SavedStore> ReadSave(std::string_view bytes) {
  ABSL_ASSIGN_OR_RETURN(const std::string_view body, engine::Unseal(engine::kSaveFile, bytes));
  internal::SaveFile file;
  const bool parses = file.ParseFromString(body);
  if (parses && !engine::IsKnownFormat(file.format())) {
    return absl::InvalidArgumentError(
        absl::StrCat("save: has format ", file.format(),
                     ", and this version of Arbiter reads formats up to ", engine::kStoredFormat));
  }
  internal::SavedStore store;
  if (parses && file.store().size() <= kMostSavedBytes &&
      store.ParseFromString(engine::Decompress(file.store()).value_or("")) &&
      HasSoundTimes(store) && absl::c_all_of(store.publications(), [&](const auto& each) {
        return store.packs().contains(each.pack_id());
      }))
    return store;
  return absl::InvalidArgumentError("save: is damaged");
}

}  // namespace arbiter::embed
