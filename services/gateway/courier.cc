#include "services/gateway/courier.h"

#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "engine/text/names.h"
#include "services/store/homes.h"

namespace arbiter::gateway {
namespace {

constexpr Micros kSweepInterval = std::chrono::seconds(1);
// A reply waits this long for its move, since the replies behind it in a stream wait too.
constexpr Micros kPatience = std::chrono::milliseconds(250);
constexpr size_t kMostErrands = 10'000;

void Tell(Courier::Done& done, std::optional<v1::Completion> completion) {
  if (done != nullptr) std::exchange(done, nullptr)(std::move(completion));
}

}  // namespace

Courier::Courier(Environment& env, Router& router) : env_(env), router_(router) {
  env_.executor.Every(kSweepInterval, [this] { Sweep(); });
}

void Courier::Carry(const std::string& source, const std::string& id, Done done) {
  const auto waiting = std::make_shared<Done>(std::move(done));
  if (Errand* errand = Begin(source, id)) errand->waiting.push_back(waiting);
  env_.executor.After(kPatience, [waiting] { Tell(*waiting, std::nullopt); });
}

// Null if there are too many, and it is left to a sweep.
Courier::Errand* Courier::Begin(const std::string& source, const std::string& id) {
  if (errands_.size() >= kMostErrands) return nullptr;
  const auto [entry, is_new] = errands_.try_emplace({source, id}, Errand{source, id});
  Errand& errand = entry->second;
  if (is_new) {
    env_.executor.Post([this, &errand] {
      v1::Operation operation;
      operation.set_get_move(errand.id);
      Ask(errand, errand.source, operation, &Courier::OnRead);
    });
  }
  return &errand;
}

void Courier::Ask(Errand& errand, const std::string& world, const v1::Operation& operation,
                  Next next) {
  router_.Submit(world, operation,
                 [this, &errand, next](absl::StatusOr<v1::OperationResult> result) {
                   if (result.ok()) {
                     (this->*next)(errand, *result);
                     return;
                   }
                   // That is an offer that another courier has overtaken.
                   if (!absl::IsAborted(result.status())) {
                     env_.metrics.move_delays.Increment();
                     kLog.WriteSparingly(Level::kWarning, "move delayed",
                                         {{"request_id", errand.id},
                                          {"world", errand.source},
                                          {"error", result.status().message()}});
                   }
                   v1::OperationResult nothing;
                   End(errand, nothing);
                 });
}

void Courier::OnRead(Errand& errand, v1::OperationResult& result) {
  errand.move = result.offer().move();
  if (!result.has_offer()) {
    OnForgotten(errand, result);
  } else if (errand.move.stage() == v1::StoredMove::STAGE_ANSWERED) {
    v1::Operation operation;
    operation.set_get_move(errand.id);
    Ask(errand, errand.move.from(), operation, &Courier::OnSourceRead);
  } else if (errand.move.stage() == v1::StoredMove::STAGE_DECIDED) {
    OnDecided(errand, result);
  } else {
    v1::Operation operation;
    *operation.mutable_arrive() = std::move(*result.mutable_offer());
    Ask(errand, errand.move.transfer().to(), operation, &Courier::OnAnswered);
  }
}

// This errand began at the destination. If the source knows of the move, it has one of its own.
void Courier::OnSourceRead(Errand& errand, v1::OperationResult& result) {
  if (result.has_offer()) {
    End(errand, result);
    return;
  }
  v1::Operation operation;
  operation.set_forget_move(errand.id);
  Ask(errand, errand.source, operation, &Courier::End);
}

void Courier::OnAnswered(Errand& errand, v1::OperationResult& result) {
  if (result.answer().has_refusal()) *errand.move.mutable_refusal() = result.answer().refusal();
  const v1::StoredEntity& traveller = errand.move.parcel().entities(0);
  const std::string& to = errand.move.transfer().to();
  if (errand.move.has_refusal() || traveller.character().empty() || store::IsHome(to)) {
    OnNoted(errand, result);
    return;
  }
  v1::Operation operation;
  v1::Whereabouts& news = *operation.mutable_note_whereabouts();
  news.set_entity(traveller.id());
  news.set_character(traveller.character());
  news.set_moves(traveller.moves() + 1);
  news.set_world(to);
  Ask(errand, store::HomeOf(traveller.id()), operation, &Courier::OnNoted);
}

void Courier::OnNoted(Errand& errand, v1::OperationResult&) {
  v1::Operation operation;
  operation.mutable_decide()->set_id(errand.id);
  if (errand.move.has_refusal())
    *operation.mutable_decide()->mutable_refusal() = errand.move.refusal();
  Ask(errand, errand.source, operation, &Courier::OnDecided);
}

void Courier::OnDecided(Errand& errand, v1::OperationResult&) {
  v1::Operation operation;
  operation.set_forget_move(errand.id);
  Ask(errand, errand.move.transfer().to(), operation, &Courier::OnForgotten);
}

void Courier::OnForgotten(Errand& errand, v1::OperationResult&) {
  v1::Operation operation;
  operation.set_close_move(errand.id);
  Ask(errand, errand.source, operation, &Courier::End);
}

void Courier::End(Errand& errand, v1::OperationResult& result) {
  const auto ended = errands_.extract({errand.source, errand.id});
  const v1::Outcome& outcome = result.outcome();
  if (outcome.has_completion() && errand.move.has_transfer())
    env_.metrics.move_time.Observe(env_.store.Now() - Micros(errand.move.left_at_us()));
  for (const std::shared_ptr<Done>& done : errand.waiting)
    Tell(*done, outcome.has_completion() ? std::optional(outcome.completion()) : std::nullopt);
}

void Courier::Sweep() {
  if (sweeping_ > 0 || !env_.store.status().ok()) return;
  sweeping_ = env_.store.partitions();
  for (uint32_t partition = 0; partition < env_.store.partitions(); ++partition) {
    env_.store.ListMoving(
        partition, [this](const absl::StatusOr<std::vector<std::string>>& worlds) {
          --sweeping_;
          for (const std::string& world : worlds.value_or(std::vector<std::string>()))
            Inquire(world);
        });
  }
}

void Courier::Inquire(const std::string& world) {
  if (!inquiring_.insert(world).second) return;
  v1::Operation operation;
  operation.mutable_list_moves();
  router_.Submit(world, operation,
                 [this, world](const absl::StatusOr<v1::OperationResult>& result) {
                   inquiring_.erase(world);
                   if (!result.ok()) return;
                   for (const std::string& id : result->moves().ids()) Begin(world, id);
                 });
}

// A source answers for its entity until the home has been told. So if the world that the home names
// knows nothing of it, and the home still names that arrival, the character is no more.
void Courier::Locate(const std::string& entity,
                     Callback<absl::StatusOr<v1::LocateEntityResponse>> done,
                     std::optional<v1::Whereabouts> searched) {
  v1::Operation ask;
  ask.mutable_locate()->set_entity(entity);
  router_.Submit(
      store::HomeOf(entity), ask,
      [this, entity, ask, searched = std::move(searched),
       done = std::move(done)](const absl::StatusOr<v1::OperationResult>& home) mutable {
        if (!home.ok() || !home->sighting().has_last()) {
          std::move(done)(home.ok() ? absl::NotFoundError(absl::StrCat(
                                          "entity: ", engine::Quoted(entity),
                                          " has no home; it gets one when it is first parked"))
                                    : home.status());
          return;
        }
        const v1::Whereabouts& last = home->sighting().last();
        if (home->sighting().has_here() || (searched && searched->moves() == last.moves())) {
          v1::LocateEntityResponse gone;
          gone.set_state(v1::LocateEntityResponse::STATE_GONE);
          gone.set_world(last.world());
          std::move(done)(home->sighting().has_here() ? home->sighting().here() : gone);
          return;
        }
        ask.mutable_locate()->set_character(last.character());
        router_.Submit(last.world(), ask,
                       [this, entity, last, done = std::move(done)](
                           const absl::StatusOr<v1::OperationResult>& there) mutable {
                         if (!there.ok()) {
                           std::move(done)(there.status());
                         } else if (there->sighting().has_here()) {
                           std::move(done)(there->sighting().here());
                         } else {
                           Locate(entity, std::move(done), last);
                         }
                       });
      });
}

}  // namespace arbiter::gateway
