#include "services/store/busy_worlds.h"

#include <algorithm>
#include <map>
#include <optional>
#include <string>
#include <tuple>
#include <utility>

#include "absl/strings/str_cat.h"
#include "services/runtime/gather.h"

namespace arbiter::store {
namespace {

constexpr int kMostBusyWorlds = 20;
constexpr Micros kBusyReportLifetime = kBusyReportInterval + std::chrono::seconds(1);

std::string BusyPieceOf(size_t partition) { return absl::StrCat("busy:", partition); }

bool IsBusier(const BusyWorld& left, const BusyWorld& right) {
  return std::pair(-left.commands_per_second(), std::string_view(left.id())) <
         std::pair(-right.commands_per_second(), std::string_view(right.id()));
}

}  // namespace

void ReportBusyWorlds(Store& store, std::vector<BusyWorld> worlds) {
  std::ranges::sort(worlds, IsBusier);
  worlds.resize(std::min<size_t>(worlds.size(), kMostBusyWorlds));
  std::map<uint32_t, v1::ListBusyWorldsResponse> reports;
  for (const BusyWorld& world : worlds)
    *reports[PartitionOf(world.id(), store.partitions())].add_worlds() = world;
  for (const auto& [partition, report] : reports) {
    store.PutPiece(BusyPieceOf(partition), report.SerializeAsString(), kBusyReportLifetime,
                   [](const absl::Status&) {});
  }
}

void ReadBusyWorlds(Store& store, Store::Result<v1::ListBusyWorldsResponse> done) {
  using Piece = absl::StatusOr<std::optional<std::string>>;
  if (absl::Status reachable = store.status(); !reachable.ok()) {
    std::move(done)(std::move(reachable));
    return;
  }
  Gather<Piece>(
      store.partitions(),
      [&](size_t partition, Callback<Piece> read) {
        store.GetPiece(BusyPieceOf(partition), std::move(read));
      },
      [done = std::move(done)](const std::vector<Piece>& pieces) mutable {
        v1::ListBusyWorldsResponse all;
        for (const Piece& piece : pieces) {
          if (!piece.ok()) {
            std::move(done)(piece.status());
            return;
          }
          std::ignore = all.MergeFromString(piece->value_or(""));
        }
        std::ranges::sort(*all.mutable_worlds(), IsBusier);
        while (all.worlds_size() > kMostBusyWorlds) all.mutable_worlds()->RemoveLast();
        std::move(done)(std::move(all));
      });
}

}  // namespace arbiter::store
