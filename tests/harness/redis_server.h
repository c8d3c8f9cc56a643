// A real Redis on loopback, with an append-only file that it syncs before it answers. So it can be
// stopped and started, and services take it with their default settings.

#ifndef ARBITER_TESTS_HARNESS_REDIS_SERVER_H_
#define ARBITER_TESTS_HARNESS_REDIS_SERVER_H_

#include <cstdint>
#include <filesystem>
#include <memory>
#include <string>
#include <vector>

#include "tests/harness/process.h"

namespace arbiter::test {

class RedisServer {
 public:
  explicit RedisServer(std::vector<std::string> flags = {}, std::string program = "redis-server");

  // Redis can refuse to stop, as while it writes its first append-only file.
  ~RedisServer() { Kill(); }

  uint16_t port() const { return port_; }
  std::string url() const;

  // Returns once it answers.
  void Start();
  void Kill();
  void Restart() {
    Kill();
    Start();
  }
  Process& process() { return *process_; }

  // Writes a snapshot, which a restart loads if there is no append-only file.
  void Save() const;
  // Becomes a replica, and returns once the primary would wait for it.
  void Follow(const RedisServer& primary) const;
  // A replica loses its link to its primary, and cannot make another until it is mended.
  void CutLink() const;
  void MendLink() const;

  // The reply as text. The items of a list are joined by spaces.
  std::string Command(const std::vector<std::string>& command) const;
  // Its keys as text, and back. Lifetimes are left out.
  std::string Dump() const;
  void Restore(std::string_view dump) const;

  // The one key that matches.
  std::string Key(const std::string& pattern) const { return Command({"KEYS", pattern}); }

 private:
  std::vector<std::string> flags_;
  std::string program_;
  uint16_t port_;
  std::filesystem::path folder_ = NewFolder();
  std::unique_ptr<Process> process_;
};

}  // namespace arbiter::test

#endif  // ARBITER_TESTS_HARNESS_REDIS_SERVER_H_
