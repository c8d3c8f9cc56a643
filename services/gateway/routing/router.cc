#include "services/gateway/routing/router.h"

#include <algorithm>
#include <utility>

#include "absl/strings/str_cat.h"
#include "arbiter/internal/resolver.writer.h"
#include "protocol/errors.h"

namespace arbiter::gateway {
namespace {

constexpr size_t kBytesPerWeight = 1024;
constexpr size_t kJobWeight = 1000;
// How many redirects are followed without delay. More suggest that a lease is changing hands.
constexpr int kEagerAttempts = 2;
constexpr Micros kRetryDelay = std::chrono::milliseconds(50);
constexpr Micros kShunTime = std::chrono::seconds(30);
constexpr Micros kRetryHint = std::chrono::milliseconds(500);
constexpr Micros kPresenceInterval = std::chrono::milliseconds(500);
constexpr Micros kPresenceLifetime = std::chrono::milliseconds(1500);

}  // namespace

Router::Router(Environment& env) : env_(env) {
  env_.transport.Listen({
      .on_result = [this](internal::JobResult result) { OnResult(std::move(result)); },
      .on_broken = [this](const std::string& address,
                          const absl::Status& why) { OnBroken(address, why); },
  });
  env_.executor.Every(std::min(env_.options.attempt_timeout, env_.options.timeout) / 10,
                      [this] { RetrySilent(); });
  env_.executor.Every(kPresenceInterval, [this] { ShowPresence(); });
}

// Worlds age towards expiry only while some gateway reports that it is serving. A gateway whose
// jobs are not getting through must not report that, since its watchers cannot keep worlds awake.
void Router::ShowPresence() {
  const Micros now = env_.clock.Now();
  const bool stuck = !flights_.empty() &&
                     now - flights_.begin()->second.launched_at >= env_.options.attempt_timeout;
  if (stuck) NoteTrouble();
  if (now >= troubled_until_) env_.store.NoteGateway(kPresenceLifetime);
}

// The gateway counts as troubled until a watcher's next job could have run into the same problem.
void Router::NoteTrouble() {
  troubled_until_ = env_.clock.Now() + 2 * env_.options.watch_check + env_.options.attempt_timeout;
}

void Router::Submit(const std::string& world, std::string operation, Done done, Micros deadline) {
  absl::Status status = env_.store.status();
  status.Update(CheckRoom(world));
  if (!status.ok()) {
    std::move(done)(WithRetryHint(status, kRetryHint));
    return;
  }
  env_.metrics.queued.Set(static_cast<double>(++unanswered_));
  const size_t weight = 1 + operation.size() / kBytesPerWeight;
  const auto [lane, is_new] = lanes_.try_emplace(world);
  lane->second.waiting.push_back(
      {std::move(operation), std::move(done), env_.clock.Now(), deadline, weight});
  lane->second.weight += weight;
  weight_ += weight;
  // Posting lets the rest of the caller's batch join the job.
  if (is_new) env_.executor.Post([this, world] { Launch(world); });
}

absl::Status Router::CheckRoom(const std::string& world) const {
  if (weight_ >= env_.options.max_queued) {
    env_.metrics.shed.Increment(Metrics::kGatewayFull);
    return absl::ResourceExhaustedError("this gateway's queue is full");
  }
  const auto lane = lanes_.find(world);
  if (lane == lanes_.end() || lane->second.weight < env_.options.max_queued - weight_)
    return absl::OkStatus();
  env_.metrics.shed.Increment(Metrics::kWorldFull);
  return absl::ResourceExhaustedError("the world has filled its share of this gateway's queue");
}

absl::Status Router::CheckTime(const Waiting& waiting, Micros now) const {
  if (now < waiting.deadline && now < waiting.queued_at + env_.options.timeout)
    return absl::OkStatus();
  env_.metrics.shed.Increment(Metrics::kTooLate);
  if (now >= waiting.deadline)
    return absl::DeadlineExceededError("its deadline passed before it was sent");
  return WithRetryHint(
      absl::UnavailableError(
          "it waited too long behind the world's other commands, and was not sent"),
      kRetryHint);
}

void Router::Unload(Lane& lane, size_t weight) {
  lane.weight -= weight;
  weight_ -= weight;
}

void Router::Launch(const std::string& world) {
  Lane& lane = lanes_.at(world);
  Flight flight{.world = world, .launched_at = env_.clock.Now()};
  Encoding job;
  const Writer<internal::Job> out(job);
  std::vector<std::pair<Done, absl::Status>> expired;
  for (; !lane.waiting.empty() && flight.weight < kJobWeight; lane.waiting.pop_front()) {
    Waiting& next = lane.waiting.front();
    if (absl::Status in_time = CheckTime(next, flight.launched_at); !in_time.ok()) {
      Unload(lane, next.weight);
      expired.emplace_back(std::move(next.done), std::move(in_time));
      continue;
    }
    if (flight.callers.empty())
      env_.metrics.queue_time.Observe(flight.launched_at - next.queued_at);
    out.add_operations().Merge(next.operation);
    flight.callers.push_back(std::move(next.done));
    flight.weight += next.weight;
    flight.deadline = next.queued_at + env_.options.timeout;
  }
  if (flight.callers.empty()) {
    lanes_.erase(world);
  } else {
    env_.metrics.jobs.Increment();
    flight.id = ++last_id_;
    out.set_id(flight.id);
    out.set_world(world);
    out.set_expires_at_us((env_.store.Now() + flight.deadline - env_.clock.Now()).count());
    flight.job = job.Take();
    flights_.emplace(last_id_, std::move(flight));
    Send(last_id_);
  }
  for (auto& [done, why] : expired) Answer(std::move(done), std::move(why));
}

void Router::Send(uint64_t id) {
  const auto entry = flights_.find(id);
  if (entry == flights_.end()) return;  // An earlier attempt was answered after all.
  Flight& flight = entry->second;
  if (flight.attempts > 0) {
    absl::Status status = env_.store.status();
    if (env_.clock.Now() >= flight.deadline) status.Update(flight.last_error);
    if (!status.ok()) {
      Land(id, WithRetryHint(status, kRetryHint));
      return;
    }
    env_.metrics.retries.Increment();
  }
  const std::string& holder = HolderOf(flight.world);
  flight.address = holder.empty() ? Guess(flight) : holder;
  flight.sent_at = env_.clock.Now();
  ++flight.attempts;
  env_.transport.Send(flight.address, flight.job);
}

// Picks a resolver when the lease holder is unknown. Each job cycles through the configured list,
// skipping recently silent resolvers if it can. The list may be one load-balanced address, or name
// resolvers that have gone, so the known lease holders are tried next.
std::string Router::Guess(Flight& flight) const {
  const auto is_sound = [&](const std::string& address) {
    return !address.empty() && !shunned_until_.contains(address);
  };
  std::vector<std::string> choices;
  absl::c_copy_if(env_.options.resolvers, std::back_inserter(choices), is_sound);
  if (flight.guesses >= choices.size())
    absl::c_copy_if(holders_, std::back_inserter(choices), is_sound);
  if (choices.empty()) choices = env_.options.resolvers;
  return choices[(flight.id + flight.guesses++) % choices.size()];
}

void Router::OnResult(internal::JobResult result) {
  const auto entry = flights_.find(result.id());
  if (entry == flights_.end()) return;
  Flight& flight = entry->second;
  if (!flight.address.empty()) heard_at_[flight.address] = env_.clock.Now();
  if (std::cmp_equal(result.results_size(), flight.callers.size())) {
    HolderOf(flight.world) = flight.address;
    const uint64_t id = result.id();
    Land(id, std::move(result));
  } else if (!flight.address.empty()) {
    HolderOf(flight.world) = result.redirect();
    Retry(flight, absl::UnavailableError("no resolver has taken the world's partition"),
          !result.redirect().empty() && flight.attempts <= kEagerAttempts);
  }
}

void Router::OnBroken(const std::string& address, const absl::Status& why) {
  heard_at_.erase(address);
  std::ranges::replace(holders_, address, std::string());
  for (auto& [id, flight] : flights_) {
    if (flight.address != address) continue;
    Retry(flight,
          absl::UnavailableError(
              absl::StrCat("cannot reach the resolver at ", address, ": ", why.message())),
          false);
  }
}

void Router::RetrySilent() {
  const Micros now = env_.clock.Now();
  absl::erase_if(shunned_until_, [&](const auto& entry) { return entry.second <= now; });
  for (auto& [id, flight] : flights_) {
    const bool silent = now - flight.sent_at >= env_.options.attempt_timeout;
    if (flight.address.empty() || (!silent && now < flight.deadline)) continue;
    if (silent) MarkUnhealthy(flight.address);
    Retry(flight,
          absl::UnavailableError(
              absl::StrCat("the resolver at ", flight.address, " does not answer")),
          true);
  }
}

// A connection that answers other jobs is only slow. One that answers none may lead to a frozen
// pod.
void Router::MarkUnhealthy(const std::string& address) {
  const Micros now = env_.clock.Now();
  std::ranges::replace(holders_, address, std::string());
  shunned_until_[address] = now + kShunTime;
  const auto [heard, never] = heard_at_.try_emplace(address, now);
  if (!never && now - heard->second < env_.options.attempt_timeout) return;
  heard->second = now;
  env_.transport.Disconnect(address);
}

void Router::Retry(Flight& flight, absl::Status why, bool at_once) {
  flight.address.clear();
  flight.last_error = std::move(why);
  env_.executor.After(at_once ? Micros(0) : kRetryDelay, [this, id = flight.id] { Send(id); });
}

void Router::Land(uint64_t id, absl::StatusOr<internal::JobResult> result) {
  Flight flight = std::move(flights_.extract(id).mapped());
  env_.metrics.round_trip_time.Observe(env_.clock.Now() - flight.launched_at);
  if (!result.ok()) NoteTrouble();
  Unload(lanes_.at(flight.world), flight.weight);
  Launch(flight.world);
  for (size_t i = 0; i < flight.callers.size(); ++i) {
    if (!result.ok()) {
      Answer(std::move(flight.callers[i]), result.status());
    } else if (internal::OperationResult& one = *result->mutable_results(static_cast<int>(i));
               one.has_error()) {
      Answer(std::move(flight.callers[i]), FromError(one.error()));
    } else {
      Answer(std::move(flight.callers[i]), std::move(one));
    }
  }
}

void Router::Answer(Done done, absl::StatusOr<internal::OperationResult> result) {
  env_.metrics.queued.Set(static_cast<double>(--unanswered_));
  std::move(done)(std::move(result));
}

std::string& Router::HolderOf(const std::string& world) {
  holders_.resize(env_.store.partitions());
  return holders_[store::PartitionOf(world, env_.store.partitions())];
}

}  // namespace arbiter::gateway
