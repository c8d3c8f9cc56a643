// A Lua script, with the hash by which Redis knows it.

#ifndef ARBITER_SERVICES_STORE_REDIS_REDIS_SCRIPT_H_
#define ARBITER_SERVICES_STORE_REDIS_REDIS_SCRIPT_H_

#include <cstdint>
#include <string>
#include <string_view>

namespace arbiter::store {

class Script {
 public:
  // A durable script's writes must reach the durability level, and it must return 0 only if it
  // wrote nothing. An urgent script has a connection of its own, so that it waits behind no other
  // call.
  enum class Kind : uint8_t { kOrdinary, kDurable, kUrgent };
  // What Redis does with the script when out of memory.
  enum class WhenFull : uint8_t { kRefuse, kRun };

  Script(std::string text, Kind kind);
  // A durable script that starts with kMarkedScriptHead.
  static Script Marked(std::string_view body, WhenFull when_full);

  const std::string& text() const { return text_; }
  const std::string& hash() const { return hash_; }
  Kind kind() const { return kind_; }

 private:
  std::string text_;
  std::string hash_;
  Kind kind_;
};

}  // namespace arbiter::store

#endif  // ARBITER_SERVICES_STORE_REDIS_REDIS_SCRIPT_H_
