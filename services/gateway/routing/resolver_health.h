// What a gateway has lately seen of each resolver, for choosing one when a lease's holder is
// unknown.

#ifndef ARBITER_SERVICES_GATEWAY_ROUTING_RESOLVER_HEALTH_H_
#define ARBITER_SERVICES_GATEWAY_ROUTING_RESOLVER_HEALTH_H_

#include <cstdint>
#include <string>

#include "absl/container/flat_hash_map.h"
#include "services/gateway/core/environment.h"

namespace arbiter::gateway {

class ResolverHealth {
 public:
  // Best first. A resolver that is silent may only be slow, and one that is broken has likely gone.
  enum class Grade : uint8_t { kSound, kSilent, kBroken };

  explicit ResolverHealth(Environment& env) : env_(env) {}

  Grade Of(const std::string& address) const;

  void NoteAnswer(const std::string& address);
  // Drops the connection if it has answered no other job either, since it may lead to a frozen pod.
  void NoteSilence(const std::string& address);
  void NoteBreak(const std::string& address);
  // Forgets the resolvers of which there has been no news for long.
  void Age();

 private:
  struct Record {
    Grade grade = Grade::kSound;
    Micros graded_at{};
    Micros heard_at = Micros::min();  // Or when its connection was last dropped.
    bool dropping = false;            // The next break is this gateway's own doing.
  };

  Environment& env_;
  absl::flat_hash_map<std::string, Record> records_;
};

}  // namespace arbiter::gateway

#endif  // ARBITER_SERVICES_GATEWAY_ROUTING_RESOLVER_HEALTH_H_
