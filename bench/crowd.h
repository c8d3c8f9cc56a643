// Players on WebSockets, who each watch a radius around their own entity and cast at a neighbour.

#ifndef ARBITER_BENCH_CROWD_H_
#define ARBITER_BENCH_CROWD_H_

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>

namespace arbiter::bench {

struct CrowdShape {
  size_t zones = 1;
  size_t players_in_a_zone = 200;
  double radius = 0;
  // Binary and compact, as the clients are, or else plain JSON.
  bool binary = false;
};

// It has one thread, and parses only the replies to casts and the messages of a few players.
class Crowd {
 public:
  struct Counts {
    uint64_t bytes = 0;  // Of messages and their frames.
    uint64_t casts = 0;  // Every one must be accepted.
    // Of the players whose messages are parsed: how many they are, and the positions that they got.
    uint64_t sampled_players = 0;
    uint64_t sampled_positions = 0;
  };

  // Player N of each zone is `PlayerAt(zone, N)`, and must have the entity `EntityAt(N)`. Returns
  // once all are watching.
  Crowd(const std::string& address, const CrowdShape& shape);
  ~Crowd();

  static std::string PlayerAt(size_t zone, size_t index);

  // Each then casts every 2 seconds.
  void StartCasting();
  void Disconnect();
  // All connect, and then all watch from their cursors at once. Returns once all are up to date.
  void Resume();
  Counts counts() const;

 private:
  class Players;
  std::unique_ptr<Players> players_;
};

}  // namespace arbiter::bench

#endif  // ARBITER_BENCH_CROWD_H_
