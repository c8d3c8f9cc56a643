#include "services/gateway/routing/resolver_health.h"

#include <chrono>

namespace arbiter::gateway {

ResolverHealth::Grade ResolverHealth::Of(const std::string& address) const {
  const auto record = records_.find(address);
  return record == records_.end() ? Grade::kSound : record->second.grade;
}

void ResolverHealth::NoteAnswer(const std::string& address) {
  const Micros now = env_.clock.Now();
  records_[address] = {.graded_at = now, .heard_at = now};
}

void ResolverHealth::NoteSilence(const std::string& address) {
  const Micros now = env_.clock.Now();
  Record& record = records_[address];
  record.grade = Grade::kSilent;
  record.graded_at = now;
  if (now < record.heard_at + env_.options.attempt_timeout) return;
  record.heard_at = now;
  record.dropping = true;
  env_.transport.Disconnect(address);
}

void ResolverHealth::NoteBreak(const std::string& address) {
  Record& record = records_[address];
  record = {.grade = record.dropping ? record.grade : Grade::kBroken,
            .graded_at = env_.clock.Now()};
}

void ResolverHealth::Age() {
  constexpr Micros kMemory = std::chrono::seconds(30);
  absl::erase_if(records_, [since = env_.clock.Now() - kMemory](const auto& entry) {
    return entry.second.graded_at < since;
  });
}

}  // namespace arbiter::gateway
