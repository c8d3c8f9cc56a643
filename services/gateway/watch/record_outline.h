// What a gateway needs of a journal record to pass its events on, which it does without parsing
// them.

#ifndef ARBITER_SERVICES_GATEWAY_WATCH_RECORD_OUTLINE_H_
#define ARBITER_SERVICES_GATEWAY_WATCH_RECORD_OUTLINE_H_

#include <optional>
#include <string_view>
#include <vector>

#include "arbiter/internal/storage.pb.h"

namespace arbiter::gateway {

struct RecordOutline {
  internal::JournalRecord rest;          // Without its requests and events.
  std::vector<std::string_view> events;  // Each is an encoded Event, within the record's bytes.
  bool has_command = false;
  bool deletes = false;

  // Returns nullopt if the record is damaged, or of another format.
  static std::optional<RecordOutline> Of(std::string_view record);
};

}  // namespace arbiter::gateway

#endif  // ARBITER_SERVICES_GATEWAY_WATCH_RECORD_OUTLINE_H_
