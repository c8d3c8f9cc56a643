#include "bench/crowd.h"

#include <atomic>
#include <chrono>
#include <deque>
#include <functional>
#include <optional>
#include <string_view>
#include <utility>

#include "absl/algorithm/container.h"
#include "absl/log/check.h"
#include "absl/strings/str_cat.h"
#include "bench/stack.h"
#include "boost/asio/ip/tcp.hpp"
#include "boost/beast/core/flat_buffer.hpp"
#include "boost/beast/websocket/stream.hpp"
#include "google/protobuf/json/json.h"
#include "protocol/compact_events.h"
#include "services/runtime/posix/event_loop.h"
#include "services/runtime/posix/host_port.h"

namespace arbiter::bench {
namespace {

namespace websocket = boost::beast::websocket;
using boost::asio::ip::tcp;

constexpr Micros kCastInterval = std::chrono::seconds(2);
constexpr size_t kSampledEvery = 23;

}  // namespace

class Crowd::Players {
 public:
  Players(std::string address, const CrowdShape& shape)
      : address_(std::move(address)), shape_(shape) {
    for (size_t zone = 0; zone < shape.zones; ++zone) {
      for (size_t index = 0; index < shape.players_in_a_zone; ++index) {
        const bool is_sampled = players_.size() % kSampledEvery == 0;
        players_.emplace_back(zone, index, is_sampled,
                              TokenOf(auth::Role::kPlayer, PlayerAt(zone, index)));
        counts_.sampled_players += is_sampled ? 1 : 0;
      }
    }
  }
  ~Players() { loop_.Stop(); }
  Players(const Players&) = delete;
  Players& operator=(const Players&) = delete;

  void Watch() {
    for (Player& player : players_) loop_.Call([&] { Connect(player); });
    up_to_date_ = 0;
    loop_.Call([&] {
      for (Player& player : players_) StartWatch(player);
    });
    CHECK(test::Eventually([&] { return up_to_date_ == players_.size(); }));
  }

  void StartCasting() {
    // A prime spreads the casts of neighbours apart.
    constexpr int64_t kStride = 7919;
    const int64_t count = std::ssize(players_);
    for (int64_t i = 0; i < count; ++i) {
      loop_.After(kCastInterval * (i * kStride % count) / count, [this, &player = players_[i]] {
        Cast(player);
        loop_.Every(kCastInterval, [this, &player] { Cast(player); });
      });
    }
  }

  void Disconnect() {
    loop_.Call([&] {
      for (Player& player : players_) {
        player.is_open = false;
        player.socket->next_layer().close();
      }
    });
  }

  Counts counts() {
    Counts counts;
    loop_.Call([&] { counts = counts_; });
    return counts;
  }

 private:
  struct Player {
    size_t zone;
    size_t index;
    bool is_sampled;
    std::string token;
    std::optional<websocket::stream<tcp::socket, false>> socket;
    boost::beast::flat_buffer buffer;
    std::string last_update;
    bool is_open = false;
    bool is_up_to_date = false;
  };

  void Connect(Player& player) {
    const HostPort server = HostPort::Parse(address_).value();
    auto& socket = player.socket.emplace(loop_.io());
    socket.next_layer().connect({boost::asio::ip::make_address(server.host), server.port});
    socket.next_layer().set_option(tcp::no_delay(true));
    socket.set_option(
        websocket::stream_base::decorator([token = player.token](websocket::request_type& request) {
          request.set("authorization", "Bearer " + token);
        }));
    socket.handshake(address_, shape_.binary ? "/v1/Session?encoding=binary" : "/v1/Session");
    socket.binary(shape_.binary);
  }

  void StartWatch(Player& player) {
    v1::SessionRequest request;
    request.set_id(1);
    v1::WatchRequest& watch = *request.mutable_watch();
    watch.add_worlds(WorldAt(player.zone));
    watch.set_client("c");
    watch.set_compact(shape_.binary);
    watch.mutable_interest()->set_around(EntityAt(player.index));
    watch.mutable_interest()->set_radius(shape_.radius);
    if (!player.last_update.empty())
      (*watch.mutable_cursors())[WorldAt(player.zone)] =
          Decode(player.last_update).watch().cursor();
    player.is_open = true;
    player.is_up_to_date = false;
    player.buffer.clear();
    Send(player, request);
    Read(player);
  }

  void Cast(Player& player) {
    v1::SessionRequest request;
    request.set_id(2);
    v1::ExecuteRequest& execute = *request.mutable_execute();
    execute.set_world(WorldAt(player.zone));
    execute.set_key(absl::StrCat("c:", ++last_key_));
    execute.set_client("c");
    *execute.mutable_command() = bench::Cast(player.index, player.index ^ 1U);
    if (player.is_open) Send(player, request);
  }

  void Send(Player& player, const v1::SessionRequest& request) const {
    std::string bytes;
    CHECK(shape_.binary ? request.SerializeToString(&bytes)
                        : google::protobuf::json::MessageToJsonString(request, &bytes).ok());
    player.socket->write(boost::asio::buffer(bytes));
  }

  v1::SessionResponse Decode(std::string_view bytes) const {
    v1::SessionResponse response;
    CHECK(shape_.binary ? response.ParseFromString(bytes)
                        : google::protobuf::json::JsonStringToMessage(bytes, &response).ok());
    CHECK(!response.has_error()) << response.error().message();
    return response;
  }

  void Read(Player& player) {
    player.socket->async_read(
        player.buffer, [this, &player](boost::system::error_code error, size_t size) {
          if (!player.is_open) return;
          CHECK(!error) << error.message();
          OnMessage(player, {static_cast<const char*>(player.buffer.data().data()), size});
          player.buffer.clear();
          Read(player);
        });
  }

  void OnMessage(Player& player, std::string_view bytes) {
    constexpr size_t kLongestShortFrame = 125;
    counts_.bytes += bytes.size() + (bytes.size() <= kLongestShortFrame ? 2 : 4);
    if (!bytes.starts_with(shape_.binary ? "\x08\x01\xba" : R"({"id":1,"watch")")) {
      CHECK(Decode(bytes).execute().outcome().accepted());
      ++counts_.casts;
      return;
    }
    player.last_update = bytes;
    if (player.is_up_to_date && !player.is_sampled) return;
    v1::WatchResponse update = Decode(bytes).watch();
    Expand(*update.mutable_events());
    if (player.is_sampled)
      counts_.sampled_positions +=
          absl::c_count_if(update.events(), std::mem_fn(&v1::Event::has_moved));
    if (update.events().empty() && !std::exchange(player.is_up_to_date, true)) ++up_to_date_;
  }

  const std::string address_;
  const CrowdShape shape_;
  EventLoop loop_;
  std::deque<Player> players_;
  Counts counts_;
  std::atomic<size_t> up_to_date_ = 0;
  uint64_t last_key_ = 0;
};

Crowd::Crowd(const std::string& address, const CrowdShape& shape)
    : players_(std::make_unique<Players>(address, shape)) {
  AllowManyFiles();
  players_->Watch();
}

Crowd::~Crowd() = default;

std::string Crowd::PlayerAt(size_t zone, size_t index) {
  return absl::StrCat("p", zone, "-", index);
}

void Crowd::StartCasting() { players_->StartCasting(); }
void Crowd::Disconnect() { players_->Disconnect(); }
void Crowd::Resume() { players_->Watch(); }
Crowd::Counts Crowd::counts() const { return players_->counts(); }

}  // namespace arbiter::bench
