// The C header, as tests use it: requests in text format, and a clock that they move.

#ifndef ARBITER_EMBED_TESTING_RIG_H_
#define ARBITER_EMBED_TESTING_RIG_H_

#include <chrono>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "arbiter/v1/service.pb.h"
#include "common/micros.h"
#include "embed/arbiter.h"

namespace arbiter::test {

// What `arbiter bundle` would write.
std::string BundleOf(const v1::PublishPackRequest& pack);
std::string BundleOf(std::string_view name, std::string_view rules);

class LibraryRig {
 public:
  // The start of 2030.
  static constexpr Micros kStart = std::chrono::seconds(1'893'456'000);

  explicit LibraryRig(Micros start = kStart);

  ArbiterBackend* get() const { return backend_.get(); }
  std::string error() const { return arbiter_error(get()); }

  ArbiterStatus Publish(std::string_view bundle) const;
  ArbiterStatus Load(std::string_view save) const;
  std::string Save() const;
  ArbiterStatus Tick(Micros step = Micros(0), Micros budget = Micros(0));

  // A player has every world.
  ArbiterSession Open(const char* role, const char* subject) const;
  ArbiterStatus Send(ArbiterSession session, std::string_view request) const;
  std::vector<v1::SessionResponse> Receive(ArbiterSession session) const;

  // These tick, in an admin's session of their own. `call` is a SessionRequest without its ID.
  v1::SessionResponse Call(v1::SessionRequest call);
  v1::SessionResponse Call(std::string_view call);
  // The command must be accepted.
  v1::Outcome Run(std::string_view world, std::string_view command);
  double Number(std::string_view world, std::string_view formula);

 private:
  Micros now_;
  std::unique_ptr<ArbiterBackend, decltype(&arbiter_destroy)> backend_;
};

}  // namespace arbiter::test

#endif  // ARBITER_EMBED_TESTING_RIG_H_
