// Takes moves between worlds through their stages, which services/resolver/moves.h sets out.
//
// It holds nothing that matters. The gateway that accepted a move carries it at once, and every
// gateway looks each second for those that were dropped on the way. Any number may carry one move.

#ifndef ARBITER_SERVICES_GATEWAY_COURIER_H_
#define ARBITER_SERVICES_GATEWAY_COURIER_H_

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_set.h"
#include "services/gateway/environment.h"
#include "services/gateway/router.h"

namespace arbiter::gateway {

class Courier {
 public:
  using Done = Callback<std::optional<v1::Completion>>;

  Courier(Environment& env, Router& router);

  // `done` gets the completion, or nothing if the move is still to settle after a moment.
  void Carry(const std::string& source, const std::string& id, Done done);

  // Starts from the character's home, and goes back to it if the character has moved on.
  void Locate(const std::string& entity, Callback<absl::StatusOr<v1::LocateEntityResponse>> done,
              std::optional<v1::Whereabouts> searched = std::nullopt);

 private:
  struct Errand {
    std::string source;  // The world whose record it is about.
    std::string id;
    v1::StoredMove move;
    std::vector<std::shared_ptr<Done>> waiting;
  };
  using Next = void (Courier::*)(Errand&, v1::OperationResult&);

  Errand* Begin(const std::string& source, const std::string& id);
  void Ask(Errand& errand, const std::string& world, const v1::Operation& operation, Next next);
  void OnRead(Errand& errand, v1::OperationResult& result);
  void OnSourceRead(Errand& errand, v1::OperationResult& result);
  void OnAnswered(Errand& errand, v1::OperationResult& result);
  void OnNoted(Errand& errand, v1::OperationResult& result);
  void OnDecided(Errand& errand, v1::OperationResult& result);
  void OnForgotten(Errand& errand, v1::OperationResult& result);
  void End(Errand& errand, v1::OperationResult& result);
  void Sweep();
  void Inquire(const std::string& world);

  Environment& env_;
  Router& router_;
  std::map<std::pair<std::string, std::string>, Errand> errands_;  // By source and ID.
  absl::flat_hash_set<std::string> inquiring_;
  uint32_t sweeping_ = 0;  // Partitions that have not answered.
};

}  // namespace arbiter::gateway

#endif  // ARBITER_SERVICES_GATEWAY_COURIER_H_
