#include "services/store/redis/redis_topology.h"

#include <algorithm>
#include <chrono>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <limits>
#include <memory>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/algorithm/container.h"
#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/types/span.h"
#include "boost/crc.hpp"

namespace arbiter::store {
namespace {

using Form = RedisAddress::Form;

constexpr Slot kSlots = 16384;
constexpr uint16_t kNobody = std::numeric_limits<uint16_t>::max();
constexpr Micros kIntervalInDoubt = std::chrono::milliseconds(100);
constexpr Micros kInterval = std::chrono::seconds(1);

uint16_t IndexIn(std::vector<HostPort>& servers, const HostPort& server) {
  const auto index = static_cast<size_t>(std::ranges::find(servers, server) - servers.begin());
  if (index == servers.size()) servers.push_back(server);
  return static_cast<uint16_t>(index);
}

}  // namespace

Slot SlotOf(std::string_view key) {
  const size_t open = key.find('{');
  const size_t close = key.find('}', open);
  if (close != std::string_view::npos && close > open + 1)
    key = key.substr(open + 1, close - open - 1);
  boost::crc_xmodem_t crc;
  crc.process_bytes(key.data(), key.size());
  return crc.checksum() % kSlots;
}

RedisTopology::RedisTopology(const RedisDialer& dialer, std::function<void()> on_news)
    : dialer_(dialer), on_news_(std::move(on_news)), informants_(dialer.options().address.servers) {
  if (dialer.options().address.form == Form::kSingle) {
    dialer.loop().Post([this] { Adopt({{0, kSlots - 1, informants_.front()}}); });
    return;
  }
  Ask();
  dialer.loop().Every(kIntervalInDoubt, [this] {
    const bool in_doubt = std::exchange(in_doubt_, false);
    if (in_doubt) ++turn_;
    if (in_doubt || dialer_.loop().Now() - asked_at_ >= kInterval) Ask();
  });
}

const HostPort* RedisTopology::PrimaryOf(Slot slot) const {
  return owners_.empty() || owners_[slot] == kNobody ? nullptr : &primaries_[owners_[slot]];
}

void RedisTopology::NoteMoved(Slot slot, const HostPort& primary) {
  Doubt();
  const uint16_t index = IndexIn(primaries_, primary);
  if (std::exchange(owners_.at(slot), index) != index) on_news_();
}

void RedisTopology::Doubt() { in_doubt_ = true; }

void RedisTopology::Ask() {
  asked_at_ = dialer_.loop().Now();
  const RedisAddress& address = dialer_.options().address;
  const bool sentinel = address.form == Form::kSentinel;
  const HostPort informant = informants_[turn_ % informants_.size()];
  std::shared_ptr<RedisConnection>& connection = connections_[informant];
  if (connection == nullptr)
    connection = sentinel ? dialer_.OpenSentinel(informant) : dialer_.Open(informant, {});
  connection->Send(sentinel ? Encode({"SENTINEL", "GET-MASTER-ADDR-BY-NAME", address.service})
                            : Encode({"CLUSTER", "SLOTS"}),
                   [this, sentinel, informant](const absl::StatusOr<Reply>& reply) {
                     absl::Status read = reply.status();
                     if (read.ok())
                       read = sentinel ? ReadSentinel(*reply) : ReadSlots(*reply, informant);
                     if (read.ok()) return;
                     Doubt();
                     if (primaries_.empty() && std::exchange(status_, read) != read) on_news_();
                   });
}

absl::Status RedisTopology::ReadSentinel(const Reply& reply) {
  uint32_t port = 0;
  if (reply.items.size() != 2 || !absl::SimpleAtoi(reply.items[1].text, &port)) {
    return absl::UnavailableError(absl::StrCat("the Redis sentinel knows no service named ",
                                               dialer_.options().address.service));
  }
  Adopt({{0, kSlots - 1, {reply.items[0].text, static_cast<uint16_t>(port)}}});
  return absl::OkStatus();
}

// Each item is a first slot, a last slot, and then the primary and its replicas as host and port.
absl::Status RedisTopology::ReadSlots(const Reply& reply, const HostPort& informant) {
  std::vector<Range> ranges;
  std::vector<HostPort> informants = dialer_.options().address.servers;
  for (const Reply& item : reply.items) {
    for (size_t i = 2; i < item.items.size(); ++i) {
      const std::vector<Reply>& node = item.items[i].items;
      const HostPort server{node.at(0).text.empty() ? informant.host : node[0].text,
                            static_cast<uint16_t>(node.at(1).integer)};
      IndexIn(informants, server);
      if (i == 2) ranges.push_back({item.items[0].integer, item.items[1].integer, server});
    }
  }
  if (ranges.empty()) return absl::UnavailableError("the Redis cluster has no slots assigned");
  informants_ = std::move(informants);
  std::erase_if(connections_, [this](const auto& entry) {
    const bool gone = !absl::c_linear_search(informants_, entry.first);
    if (gone) entry.second->Close();
    return gone;
  });
  Adopt(ranges);
  return absl::OkStatus();
}

void RedisTopology::Adopt(const std::vector<Range>& ranges) {
  std::vector<HostPort> primaries;
  std::vector<uint16_t> owners(kSlots, kNobody);
  for (const Range& range : ranges) {
    std::ranges::fill(absl::MakeSpan(owners).subspan(range.first, range.last - range.first + 1),
                      IndexIn(primaries, range.primary));
  }
  if (primaries == primaries_ && owners == owners_) return;
  primaries_ = std::move(primaries);
  owners_ = std::move(owners);
  status_ = absl::OkStatus();
  on_news_();
}

}  // namespace arbiter::store
