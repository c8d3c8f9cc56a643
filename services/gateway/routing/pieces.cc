#include "services/gateway/routing/pieces.h"

#include <chrono>
#include <utility>
#include <vector>

#include "absl/random/distributions.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "services/runtime/then.h"

namespace arbiter::gateway {
namespace {

constexpr Micros kPieceLifetime = std::chrono::minutes(10);

std::string NameOfPiece(const std::string& world, const Pieces& pieces, uint32_t index) {
  return absl::StrCat(pieces.id, ":", index, ":", world);
}

}  // namespace

Pieces Pieces::New(absl::BitGenRef random) { return {absl::Uniform<uint64_t>(random)}; }

std::optional<Pieces> Pieces::Parse(std::string_view token) {
  const std::vector<std::string_view> parts = absl::StrSplit(token, '.');
  Pieces pieces;
  const bool parsed = parts.size() == 3 && absl::SimpleAtoi(parts[0], &pieces.id) &&
                      absl::SimpleAtoi(parts[1], &pieces.count) &&
                      absl::SimpleAtoi(parts[2], &pieces.bytes) && pieces.bytes <= kMaxArchiveBytes;
  return parsed ? std::optional(pieces) : std::nullopt;
}

std::string Pieces::ToString() const { return absl::StrCat(id, ".", count, ".", bytes); }

void AddPiece(Environment& env, const std::string& world, Pieces pieces, const std::string& bytes,
              Callback<absl::StatusOr<Pieces>> done) {
  const std::string name = NameOfPiece(world, pieces, pieces.count++);
  pieces.bytes += bytes.size();
  if (pieces.bytes > kMaxArchiveBytes) {
    std::move(done)(absl::InvalidArgumentError(
        absl::StrCat("archive: is past the limit of ", kMaxArchiveBytes, " bytes")));
    return;
  }
  env.store.PutPiece(name, bytes, kPieceLifetime,
                     [pieces, done = std::move(done)](const absl::Status& stored) mutable {
                       std::move(done)(stored.ok() ? absl::StatusOr<Pieces>(pieces) : stored);
                     });
}

void ReadPiece(Environment& env, const std::string& world, const Pieces& pieces, uint32_t index,
               Callback<absl::StatusOr<std::string>> done) {
  env.store.GetPiece(
      NameOfPiece(world, pieces, index),
      Then<std::optional<std::string>>(std::move(done), [](std::optional<std::string> piece,
                                                           auto reply) {
        std::move(reply)(piece ? absl::StatusOr<std::string>(*std::move(piece))
                               : absl::NotFoundError("the archive's pieces have gone, since they "
                                                     "are kept for 10 minutes; start again"));
      }));
}

}  // namespace arbiter::gateway
