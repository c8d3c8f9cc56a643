// The rules with no host around them, so that a benchmark can time them alone.

#ifndef ARBITER_ENGINE_TESTING_BARE_WORLD_H_
#define ARBITER_ENGINE_TESTING_BARE_WORLD_H_

#include <memory>
#include <string_view>

#include "arbiter/v1/command.pb.h"
#include "protocol/request_id.h"

namespace arbiter::engine {

class World;
struct Pack;

class BareWorld {
 public:
  explicit BareWorld(std::shared_ptr<const Pack> pack);
  ~BareWorld();

  // Runs a command, to the end of any advance, and drops its events. It must be accepted.
  void Run(const v1::Command& command);
  // Does what the rules must after each commit, but encodes nothing.
  void Flush();
  double Number(std::string_view formula) const;

 private:
  std::unique_ptr<World> world_;
  RequestId request_ = 0;
};

}  // namespace arbiter::engine

#endif  // ARBITER_ENGINE_TESTING_BARE_WORLD_H_
