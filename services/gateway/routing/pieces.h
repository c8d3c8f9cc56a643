// An export or an import that is too large for one message waits in the store in pieces, so that
// any gateway can take the next call.

#ifndef ARBITER_SERVICES_GATEWAY_ROUTING_PIECES_H_
#define ARBITER_SERVICES_GATEWAY_ROUTING_PIECES_H_

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "services/gateway/core/environment.h"

namespace arbiter::gateway {

inline constexpr size_t kMaxArchiveBytes = size_t{256} << 20U;

// The pieces of one archive, which callers hold as a token.
struct Pieces {
  static Pieces New(absl::BitGenRef random);
  static std::optional<Pieces> Parse(std::string_view token);
  std::string ToString() const;

  uint64_t id = 0;
  uint32_t count = 0;
  uint64_t bytes = 0;
};

// The pieces belong to `world`, and cannot be read in the name of another.
void AddPiece(Environment& env, const std::string& world, Pieces pieces, const std::string& bytes,
              Callback<absl::StatusOr<Pieces>> done);
void ReadPiece(Environment& env, const std::string& world, const Pieces& pieces, uint32_t index,
               Callback<absl::StatusOr<std::string>> done);

}  // namespace arbiter::gateway

#endif  // ARBITER_SERVICES_GATEWAY_ROUTING_PIECES_H_
