#include "engine/host/pending_commit.h"

#include <limits>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "absl/functional/function_ref.h"
#include "engine/host/reads.h"
#include "engine/host/records.h"
#include "engine/render/render.h"
#include "engine/storage/save.h"
#include "protocol/request_id.h"

namespace arbiter::engine {
namespace {

// A record's time is read before its commit is stored, so the journal is kept this much longer than
// the repeat window.
constexpr Micros kWindowSlack = std::chrono::seconds(2);

void Count(const v1::Event& event, EventTally& tally) {
  ++tally.kinds[event.kind_case()];
  if (event.has_ability_started()) ++tally.activations[event.ability_started().ability()];
  if (event.has_ability_ended()) ++tally.endings.at(event.ability_ended().ending());
  if (event.has_failure() || event.completion().ending() == v1::ENDING_REFUSED ||
      event.has_pack_changed() || event.has_world_deleted())
    tally.notable.push_back(event);
}

// Counts an engine event. Only a notable event is rendered as a message.
void Count(const Event& event, const WorldState& state, EventTally& tally) {
  const auto* completed = std::get_if<RequestCompleted>(&event.payload);
  if (completed != nullptr ? completed->completion.ending == Ending::kRefused
                           : std::holds_alternative<Failure>(event.payload))
    Render(event, state, tally.notable.emplace_back());
  ++tally.kinds[KindOf(event)];
  if (const auto* started = std::get_if<AbilityStarted>(&event.payload))
    ++tally.activations[state.pack().Name(started->ability)];
  if (const auto* ended = std::get_if<AbilityEnded>(&event.payload))
    ++tally.endings.at(static_cast<size_t>(ended->ending));
}

}  // namespace

PendingCommit::PendingCommit(LiveWorld& world, Micros now)
    : world_(world), now_(now), sequence_(world.version.sequence + 1) {
  world_.requests.ForgetBefore(now_ - world_.options.repeat_window - kWindowSlack);
}

void PendingCommit::Run(RequestId id, const internal::Operation& operation,
                        absl::FunctionRef<Outcome()> run, v1::Outcome& outcome) {
  changed_ = true;
  const Time time = world_.engine->state().now();
  executing_ = {id};
  const Outcome ran = run();
  TakeEvents();
  const std::optional<Completion> completion = std::exchange(executing_, {}).completion;

  scratch_.Clear();
  const Writer<v1::Outcome> encoded(scratch_);
  Render(ran, world_.engine->pack(), encoded);
  encoded.set_time_us(time.count());
  if (completion) Render(*completion, world_.engine->pack(), encoded.completion());
  world_.requests.Note(id, {scratch_.bytes(), operation.player(), operation.fingerprint()},
                       completion ? std::optional(sequence_) : std::nullopt);
  encoded.set_request_id(operation.request_id());
  std::ignore = outcome.ParseFromString(scratch_.bytes());

  const auto write = [&](const Writer<internal::StoredRequest>& request) {
    request.set_format(kStoredFormat);
    request.outcome().Merge(scratch_.bytes());
    request.set_fingerprint(operation.fingerprint());
    request.set_player(operation.player());
  };
  if (!completion)
    running_changes_[operation.request_id()] = Encode<internal::StoredRequest>(write);
  WriteRequests();
  const auto request = writer_.add_requests();
  write(request);
  request.command().Merge(operation.command());
  if (operation.has_recipient()) request.recipient().Merge(operation.recipient());
}

void PendingCommit::WriteRequests() {
  for (const internal::StoredRequest& request : record_.requests())
    writer_.add_requests().Merge(request);
  record_.clear_requests();
}

internal::StoredRequest& PendingCommit::Journal(const std::string& request_id) {
  changed_ = true;
  internal::StoredRequest& request = *record_.add_requests();
  request.set_format(kStoredFormat);
  request.mutable_outcome()->set_request_id(request_id);
  request.mutable_outcome()->set_accepted(true);
  return request;
}

internal::StoredRequest& PendingCommit::JournalAsDone(const std::string& request_id) {
  internal::StoredRequest& request = Journal(request_id);
  request.mutable_outcome()->mutable_completion()->set_ending(v1::ENDING_COMPLETED);
  world_.requests.Note(request, sequence_);
  return request;
}

internal::StoredRequest& PendingCommit::JournalAgain(const std::string& request_id) {
  internal::StoredRequest& request = Journal(request_id);
  request = world_.requests.Find(RequestIdOrZero(request_id)).value_or(request);
  return request;
}

void PendingCommit::TakeEvents() {
  for (const Event& event : world_.engine->events()) {
    Render(event, world_.engine->state(), writer_.add_events());
    Count(event, world_.engine->state(), result_.events);
    const auto* completed = std::get_if<RequestCompleted>(&event.payload);
    if (completed == nullptr) continue;
    if (event.request == executing_.id) {
      executing_.completion = completed->completion;
    } else {
      v1::Completion completion;
      Render(completed->completion, world_.engine->pack(), completion);
      NoteCompletion(event.request, completion);
    }
  }
  world_.engine->ForgetEvents();
}

void PendingCommit::AddEvent(const v1::Event& event) {
  changed_ = true;
  if (event.has_completion())
    NoteCompletion(RequestIdOrZero(event.request_id()), event.completion());
  writer_.add_events().Merge(event);
  Count(event, result_.events);
}

// The request is journaled again, whole, so that its repeat window starts now.
void PendingCommit::NoteCompletion(RequestId id, const v1::Completion& completion) {
  std::optional<internal::StoredRequest> request = world_.requests.Find(id);
  if (!request) return;
  *request->mutable_outcome()->mutable_completion() = completion;
  world_.requests.Note(*request, sequence_);
  running_changes_[request->outcome().request_id()] = "";
  *record_.add_requests() = *std::move(request);
  changed_ = true;
}

// Watching makes no commits, so the expiry is extended with some slack, and only now and then.
void PendingCommit::KeepAwake() {
  internal::StoredWorld& header = world_.header;
  header.set_awake_until_us((now_ + world_.options.awake_time).count());
  const int64_t earliest = now_.count() + header.expire_after_us();
  if (header.expire_after_us() == 0 || header.expires_at_us() >= earliest) return;
  header.set_expires_at_us(earliest + header.expire_after_us() / 10);
  changed_ = true;
}

absl::uint128 PendingCommit::Random128() const {
  return absl::MakeUint128(absl::Uniform<uint64_t>(world_.random),
                           absl::Uniform<uint64_t>(world_.random));
}

// A stored world may lack the `seeded` flag. Generated seeds have 64 random bits, so a seed that
// fits in 32 bits is taken to be the creator's choice.
void PendingCommit::SecureRolls() {
  Counters& counters = world_.engine->mutable_state().counters();
  if (counters.roll_key != 0 || world_.header.seeded() ||
      counters.seed <= std::numeric_limits<uint32_t>::max())
    return;
  counters.roll_key = Random128();
  record_.set_roll_key(FormatRequestId(counters.roll_key));
  changed_ = true;
}

void PendingCommit::PutMove(const internal::StoredMove& move) {
  internal::StoredMove& stored = world_.moves[move.id()] = move;
  stored.set_format(kStoredFormat);
  move_bytes_ += (move_changes_[move.id()] = stored.SerializeAsString()).size();
  changed_ = true;
}

void PendingCommit::EraseMove(const std::string& id) {
  move_changes_[id] = "";
  world_.moves.erase(id);
  changed_ = true;
}

void PendingCommit::Create(std::unique_ptr<World> engine, internal::StoredWorld header) {
  commit_.kind = Commit::Kind::kCreate;
  closed_ = changed_ = world_.exists = true;
  world_.fault = absl::OkStatus();
  world_.engine = std::move(engine);
  world_.header = std::move(header);
  world_.header.set_format(kStoredFormat);
  record_.set_roll_key(FormatRequestId(world_.engine->state().counters().roll_key));
  world_.header.set_pack_id(world_.engine->pack().id);
  world_.header.set_created_at_us((now_ - world_.engine->state().counters().real).count());
  world_.header.clear_expires_at_us();
  KeepAwake();
  SaveChanged();
  SaveAll();
}

void PendingCommit::Adopt(const internal::StoredRequest& running) {
  running_changes_[running.outcome().request_id()] = running.SerializeAsString();
  world_.requests.Note(running, sequence_);
}

void PendingCommit::ChangePack(std::unique_ptr<World> engine,
                               const std::vector<v1::Event>& events) {
  SaveChanged();
  for (const Entity* entity : world_.engine->state().All()) {
    if (engine->state().Find(entity->id()) == nullptr)
      commit_.entities.emplace_back(static_cast<uint64_t>(entity->id()), "");
  }
  world_.engine = std::move(engine);
  SaveAll();
  for (const v1::Event& event : events) AddEvent(event);
  world_.header.set_previous_pack_id(world_.header.pack_id());
  world_.header.set_pack_id(world_.engine->pack().id);
  *record_.mutable_secrets() = SecretsOf(world_.engine->pack());
  closed_ = true;
}

void PendingCommit::Delete(const std::string& request_id) {
  v1::Event event;
  event.set_time_us(world_.engine == nullptr ? world_.header.counters().time_us()
                                             : world_.engine->state().now().count());
  event.set_audience(v1::AUDIENCE_CALLER);
  event.mutable_completion()->set_ending(v1::ENDING_CANCELLED);
  for (const RequestId id : world_.requests.Running()) {
    event.set_request_id(FormatRequestId(id));
    AddEvent(event);
  }
  event.set_request_id(request_id);
  event.set_audience(v1::AUDIENCE_EVERYONE);
  event.mutable_world_deleted();
  AddEvent(event);
  if (!request_id.empty()) JournalAsDone(request_id);
  while (!world_.moves.empty()) EraseMove(std::string(world_.moves.begin()->first));
  world_ = {world_.id, world_.options, world_.random, world_.version, std::move(world_.requests)};
  closed_ = true;
}

TurnResult PendingCommit::Finish() {
  if (!changed_) return std::move(result_);
  if (world_.engine != nullptr) {
    SaveChanged();
    const Counters& counters = world_.engine->state().counters();
    Save(counters, *world_.header.mutable_counters());
    commit_.header = world_.header.SerializeAsString();
    record_.set_time_us(counters.now.count());
    record_.set_real_us(counters.real.count());
  } else {
    commit_.kind = world_.moves.empty() ? Commit::Kind::kDelete : Commit::Kind::kVacant;
  }
  commit_.world = world_.id;
  commit_.expected = world_.version;
  commit_.next = {sequence_, absl::Uniform<uint64_t>(world_.random)};
  commit_.running_requests.assign(running_changes_.begin(), running_changes_.end());
  commit_.moves.assign(move_changes_.begin(), move_changes_.end());
  if (!move_changes_.empty())
    commit_.moving = world_.moves.empty() ? Commit::Moving::kNo : Commit::Moving::kYes;
  commit_.recorded = world_.header.recorded();
  commit_.oldest_kept = world_.requests.oldest_sequence().value_or(sequence_);
  commit_.retention = world_.options.repeat_window + kWindowSlack;
  commit_.due = world_.Due(now_);

  record_.set_format(kStoredFormat);
  ToRecord(commit_.next, *record_.mutable_version());
  ToRecord(commit_.expected, *record_.mutable_previous());
  record_.set_committed_at_us(now_.count());
  WriteRequests();
  writer_.Merge(record_);
  commit_.journal_record = encoded_record_.Take();
  world_.requests.Append(sequence_, now_, commit_.journal_record.size());
  world_.version = commit_.next;
  result_.commit = std::move(commit_);
  return std::move(result_);
}

// If a commit has two records of one entity, the later wins, so deletions go last.
void PendingCommit::SaveChanged() {
  TakeEvents();
  const WorldState::Unsaved unsaved = world_.engine->Flush();
  commit_.entities.reserve(commit_.entities.size() + unsaved.changed.size());
  for (const Entity* entity : unsaved.changed) SaveEntity(*entity);
  for (const EntityId id : unsaved.dropped)
    commit_.entities.emplace_back(static_cast<uint64_t>(id), "");
}

void PendingCommit::SaveAll() {
  for (const Entity* entity : world_.engine->state().All()) SaveEntity(*entity);
}

void PendingCommit::SaveEntity(const Entity& entity) {
  scratch_.Clear();
  Save(entity, world_.engine->pack(), Writer<internal::StoredEntity>(scratch_));
  commit_.entities.emplace_back(static_cast<uint64_t>(entity.id()), scratch_.bytes());
}

}  // namespace arbiter::engine
