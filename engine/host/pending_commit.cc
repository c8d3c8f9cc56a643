#include "engine/host/pending_commit.h"

#include <limits>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/random/distributions.h"
#include "engine/host/feed_record.h"
#include "engine/host/reads.h"
#include "engine/host/records.h"
#include "engine/render/render.h"
#include "engine/storage/save.h"
#include "engine/storage/stored_mail.h"
#include "protocol/request_id.h"

namespace arbiter::engine {
namespace {

// A record's time is read before its commit is stored, so the journal is kept this much longer than
// the repeat window.
constexpr Micros kWindowSlack = std::chrono::seconds(2);

Micros KeptFor(const HostOptions& options) { return options.repeat_window + kWindowSlack; }

// While the store is short of room, a feed gets this fraction of its usual size.
constexpr size_t kScarceFeedDivisor = 32;

void Count(const v1::Event& event, EventTally& tally) {
  ++tally.kinds.at(event.kind_case());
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
  ++tally.kinds.at(KindOf(event));
  if (const auto* started = std::get_if<AbilityStarted>(&event.payload))
    ++tally.activations[state.pack().Name(started->ability)];
  if (const auto* ended = std::get_if<AbilityEnded>(&event.payload))
    ++tally.endings.at(static_cast<size_t>(ended->ending));
}

}  // namespace

PendingCommit::PendingCommit(LiveWorld& world, Micros now, StoreRoom room)
    : world_(world), now_(now), room_(std::move(room)), entries_(world, now) {
  events_.Room(world_.last_events_bytes + world_.last_events_bytes / 4);
  world_.requests.ForgetBefore(now_ - KeptFor(world_.options));
}

Version PendingCommit::version() {
  if (!changed_) return world_.version;
  if (commit_.next == Version{})
    commit_.next = {world_.version.sequence + 1, absl::Uniform<uint64_t>(world_.random)};
  return commit_.next;
}

PendingCommit::Ran PendingCommit::Run(const internal::Operation& operation,
                                      absl::FunctionRef<Outcome()> run, std::string_view where) {
  changed_ = commanded_ = true;
  const RequestId id = FromRecord(operation.request_id());
  const Time time = world_.engine->state().now();
  executing_.id = id;
  if (!operation.caller().empty()) entries_.NoteRequest(id);
  const Outcome ran = run();
  TakeEvents();
  executing_.id = 0;

  scratch_.Clear();
  const Writer<v1::Outcome> outcome(scratch_);
  Render(ran, world_.engine->pack(), outcome);
  outcome.set_time_us(time.count());
  outcome.set_world(where);
  const bool has_ended = executing_.completion.has_value();
  if (has_ended) {
    Render(*executing_.completion, world_.engine->pack(), outcome.completion());
    executing_.completion.reset();
    world_.requests.NoteEnded(id, scratch_.bytes(), operation.player(), operation.fingerprint());
  }
  const size_t id_at = scratch_.size();
  outcome.set_request_id(RequestIdText(id).view());

  if (!operation.player().empty() || operation.has_recipient())
    TellFeed(operation, scratch_.bytes());
  if (!has_ended || world_.header.recorded()) {
    internal::StoredRequest request;
    request.set_format(kStoredFormat);
    std::ignore = request.mutable_outcome()->ParseFromString(scratch_.bytes());
    request.set_fingerprint(operation.fingerprint());
    request.set_player(operation.player());
    if (!has_ended) {
      internal::StoredRequest running = request;
      running.set_caller(operation.caller());
      if (entries_.enabled() && operation.has_to_character())
        *running.mutable_to_character() = operation.to_character();
      NoteRunning(std::move(running));
    }
    if (world_.header.recorded()) {
      *request.mutable_command() = operation.command();
      if (operation.has_to_character()) *request.mutable_to_character() = operation.to_character();
      other_bytes_ += (*replay_.add_requests() = std::move(request)).ByteSizeLong();
    }
  }
  return {scratch_.bytes(), id_at, !ran.refusal};
}

void PendingCommit::TellFeed(const internal::Operation& operation, std::string_view outcome) {
  const auto request = Writer<internal::FeedRecord>(feed_).add_requests();
  request.outcome().Merge(outcome);
  request.set_player(operation.player());
  if (operation.has_recipient()) request.recipient().Merge(operation.recipient());
}

void PendingCommit::NoteRunning(internal::StoredRequest request) {
  running_changes_[request.outcome().request_id()] = request.SerializeAsString();
  world_.requests.Note(std::move(request));
}

internal::StoredChange& PendingCommit::JournalAsDone(RequestId id) {
  const std::string outcome = Encode<v1::Outcome>([](const auto& out) {
    out.set_accepted(true);
    out.completion().set_ending(v1::ENDING_COMPLETED);
  });
  world_.requests.NoteEnded(id, outcome, "", 0);
  entries_.NoteRequest(id);
  return AddChange(id);
}

internal::StoredChange& PendingCommit::AddChange(RequestId id) {
  changed_ = true;
  internal::StoredRequest& request = *replay_.add_requests();
  request.set_format(kStoredFormat);
  request.mutable_outcome()->set_request_id(FormatRequestId(id));
  return *request.mutable_change();
}

void PendingCommit::TakeEvents() {
  entries_.TakeLedger();
  for (const Event& event : world_.engine->events()) {
    Render(event, world_.engine->state(), Writer<internal::FeedRecord>(events_).add_events());
    Count(event, world_.engine->state(), result_.events);
    if (const auto* sent = std::get_if<MailSent>(&event.payload))
      Post(SaveShipment(*sent->shipment, world_.engine->pack(), world_.id));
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
  Writer<internal::FeedRecord>(events_).add_events().Merge(event);
  Count(event, result_.events);
}

// The request's repeat window starts now.
void PendingCommit::NoteCompletion(RequestId id, const v1::Completion& completion) {
  const auto running = world_.requests.running().find(id);
  if (running == world_.requests.running().end()) return;
  internal::StoredRequest request = running->second;
  *request.mutable_outcome()->mutable_completion() = completion;
  // A request that began in this commit has no record to delete.
  if (const auto [change, is_new] = running_changes_.try_emplace(request.outcome().request_id());
      !is_new)
    running_changes_.erase(change);
  if (!request.player().empty()) Writer<internal::FeedRecord>(feed_).add_requests().Merge(request);
  world_.requests.Note(std::move(request));
  changed_ = true;
}

// Watching makes no commits, so the expiry is extended with some slack, and only now and then.
void PendingCommit::KeepAwake() {
  internal::StoredWorld& header = world_.header;
  header.set_awake_until_us((now_ + world_.options.awake_time).count());
  if (header.has_last_location()) header.set_used_at_us(now_.count());
  const int64_t earliest = now_.count() + header.expire_after_us();
  if (header.expire_after_us() == 0 || header.expires_at_us() >= earliest) return;
  header.set_expires_at_us(earliest + header.expire_after_us() / 10);
  changed_ = true;
}

uint64_t PendingCommit::Random64() const { return absl::Uniform<uint64_t>(world_.random); }

absl::uint128 PendingCommit::Random128() const { return absl::MakeUint128(Random64(), Random64()); }

// A stored world may lack the `seeded` flag. Generated seeds have 64 random bits, so a seed that
// fits in 32 bits is taken to be the creator's choice.
void PendingCommit::SecureRolls() {
  Counters& counters = world_.engine->mutable_state().counters();
  if (counters.roll_key != 0 || world_.header.seeded() ||
      counters.seed <= std::numeric_limits<uint32_t>::max())
    return;
  counters.roll_key = Random128();
  replay_.set_roll_key(FormatRequestId(counters.roll_key));
  changed_ = true;
}

void PendingCommit::LimitMail() {
  // Half of the limit on moves, so that mail cannot keep characters from leaving.
  constexpr size_t kMostMoves = 5000;
  replay_.set_mail_closed(world_.engine->mutable_state().mail_closed =
                              world_.moves.size() >= kMostMoves);
}

// The IDs rise, so that letters set out in the order that they were sent.
void PendingCommit::Post(internal::StoredShipment shipment) {
  constexpr int kRandomBits = 44;
  internal::StoredMove move;
  move.set_id(FormatRequestId(absl::MakeUint128(
      now_.count(), ++posted_ << kRandomBits | Random64() >> (64 - kRandomBits))));
  move.set_stage(internal::StoredMove::STAGE_LEFT);
  move.set_from(world_.id);
  move.set_left_at_us(now_.count());
  if (world_.header.isolated()) shipment.mutable_to()->set_world(world_.id);
  move.mutable_transfer()->set_entity(shipment.to().entity());
  if (shipment.to().world() != world_.id) move.mutable_transfer()->set_to(shipment.to().world());
  *move.mutable_shipment() = std::move(shipment);
  PutMove(move);
  world_.has_new_mail = true;
}

void PendingCommit::PutMove(const internal::StoredMove& move) {
  internal::StoredMove& stored = world_.moves[move.id()] = move;
  stored.set_format(kStoredFormat);
  other_bytes_ += (move_changes_[move.id()] = stored.SerializeAsString()).size();
  changed_ = true;
}

void PendingCommit::EraseMove(const std::string& id) {
  move_changes_[id] = "";
  world_.moves.erase(id);
  changed_ = true;
}

void PendingCommit::Create(std::unique_ptr<World> engine, internal::StoredWorld header) {
  commit_.kind = Commit::Kind::kCreate;
  closed_ = changed_ = saves_all_ = world_.exists = true;
  world_.fault = absl::OkStatus();
  world_.engine = std::move(engine);
  world_.header = std::move(header);
  entries_.OpenLedger();
  entries_.NoteReplacement(nullptr, world_.engine.get());
  replay_.set_roll_key(FormatRequestId(world_.engine->state().counters().roll_key));
  world_.header.set_pack_id(world_.engine->pack().id);
  world_.header.set_created_at_us((now_ - world_.engine->state().counters().real).count());
  world_.header.clear_expires_at_us();
  KeepAwake();
  TakeEvents();
}

ParcelSecrets PendingCommit::SecretsForParcel() const {
  const RollKey secret = Random128();
  if (!world_.header.seeded()) return {secret};
  // Each arrival takes serial numbers, so no two get the same rolls. A key is never 0.
  const Counters& counters = world_.engine->state().counters();
  return {absl::MakeUint128(counters.seed, counters.serial + 1), secret};
}

void PendingCommit::Adopt(const internal::StoredRequest& running) { NoteRunning(running); }

void PendingCommit::ChangePack(std::unique_ptr<World> engine,
                               const std::vector<v1::Event>& events) {
  TakeEvents();
  entries_.NoteReplacement(world_.engine.get(), engine.get());
  world_.engine = std::move(engine);
  entries_.OpenLedger();
  for (const v1::Event& event : events) AddEvent(event);
  if (world_.engine->state().entity_count() > kLargeWorld) {
    events_.Clear();
    Writer<internal::FeedRecord>(feed_).set_needs_snapshot(true);
  }
  world_.header.set_previous_pack_id(world_.header.pack_id());
  world_.header.set_pack_id(world_.engine->pack().id);
  Writer<internal::FeedRecord>(feed_).secrets().Merge(SecretsOf(world_.engine->pack()));
  closed_ = saves_all_ = true;
}

void PendingCommit::Delete(RequestId request) {
  v1::Event event;
  event.set_time_us(world_.engine == nullptr ? world_.header.counters().time_us()
                                             : world_.engine->state().now().count());
  event.set_audience(v1::AUDIENCE_CALLER);
  event.mutable_completion()->set_ending(v1::ENDING_CANCELLED);
  while (!world_.requests.running().empty()) {
    event.set_request_id(FormatRequestId(world_.requests.running().begin()->first));
    AddEvent(event);
  }
  event.set_request_id(FormatRequestId(request));
  event.set_audience(v1::AUDIENCE_EVERYONE);
  event.mutable_world_deleted();
  AddEvent(event);
  Writer<internal::FeedRecord>(feed_).set_deletes(true);

  if (request != 0) JournalAsDone(request);
  entries_.NoteReplacement(world_.engine.get(), nullptr);
  while (!world_.moves.empty()) EraseMove(std::string(world_.moves.begin()->first));
  world_ = {
      world_.id,   world_.options,        world_.random, world_.version, std::move(world_.requests),
      world_.pace, std::move(world_.feed)};
  closed_ = true;
}

TurnResult PendingCommit::Finish() {
  if (!changed_) return std::move(result_);
  commit_.world = world_.id;
  commit_.expected = world_.version;
  commit_.next = version();
  commit_.retention = KeptFor(world_.options) + Renewals::Interval(world_.options);
  if (entries_.enabled()) {
    if ((commanded_ || entries_.has_entries()) && !room_.outbox_scarce) entries_.SaveDue();
    commit_.outbox = entries_.Finish(commit_.next.sequence);
  }
  if (world_.engine != nullptr) SaveEntities();
  FinishFeed();
  FinishJournal();

  if (world_.engine != nullptr) {
    world_.header.set_format(kStoredFormat);
    Save(world_.engine->state().counters(), *world_.header.mutable_counters());
    world_.header.set_oldest_in_feed(commit_.feed.oldest_kept);
    world_.header.set_feed_bytes(world_.feed.bytes());
    commit_.header = world_.header.SerializeAsString();
    if (world_.header.recorded() && !commit_.drops_replay_log) FinishReplayLog();
  } else {
    commit_.kind = world_.moves.empty() ? Commit::Kind::kDelete : Commit::Kind::kVacant;
  }
  commit_.running_requests.assign(running_changes_.begin(), running_changes_.end());
  commit_.moves.assign(move_changes_.begin(), move_changes_.end());
  if (!move_changes_.empty())
    commit_.moving = world_.moves.empty() ? Commit::Moving::kNo : Commit::Moving::kYes;
  commit_.due = world_.Due(now_);
  commit_.was_due = std::exchange(world_.is_scheduled, commit_.due.has_value());

  world_.version = commit_.next;
  result_.commit = std::move(commit_);
  return std::move(result_);
}

void PendingCommit::SaveEntities() {
  TakeEvents();
  const WorldState::Unsaved unsaved = world_.engine->Flush();
  if (saves_all_) {
    world_.entities.SaveAll(world_.engine->state(), commit_);
    commit_.is_whole = true;
    for (const auto& [id, request] : world_.requests.running())
      running_changes_[request.outcome().request_id()] = request.SerializeAsString();
    for (const auto& [id, move] : world_.moves) move_changes_[id] = move.SerializeAsString();
  } else {
    world_.entities.SaveChanges(world_.engine->state(), unsaved, commit_);
  }
}

void PendingCommit::FinishFeed() {
  const Writer<internal::FeedRecord> out(feed_);
  out.set_format(kStoredFormat);
  ToRecord(commit_.next, out.version());
  ToRecord(commit_.expected, out.previous());
  out.set_committed_at_us(now_.count());
  if (world_.engine != nullptr) out.set_time_us(world_.engine->state().now().count());
  out.set_commanded(commanded_);
  PackEvents(events_.bytes(), out, world_.options.compresses_feed ? Effort::kUsual : Effort::kNone);
  world_.last_events_bytes = events_.size();
  const bool is_due = world_.feed_renewals.Take(world_.options, now_);
  const bool has_dropped =
      world_.feed.Append(commit_.next.sequence, feed_.size(), now_,
                         is_due ? now_ - KeptFor(world_.options) : Micros::min(),
                         world_.options.feed_bytes / (room_.scarce ? kScarceFeedDivisor : 1));
  commit_.feed = {feed_.Take(), world_.feed.oldest(), is_due || has_dropped};
}

void PendingCommit::FinishJournal() {
  std::string record = world_.requests.TakeRecord(commit_.next.sequence, now_);
  if (record.empty()) return;
  world_.pace.Spend(record.size());
  commit_.journal = {std::move(record), world_.requests.oldest_sequence(),
                     world_.journal_renewals.Take(world_.options, now_)};
}

void PendingCommit::FinishReplayLog() {
  const Counters& counters = world_.engine->state().counters();
  replay_.set_format(kStoredFormat);
  ToRecord(commit_.next, *replay_.mutable_version());
  ToRecord(commit_.expected, *replay_.mutable_previous());
  replay_.set_committed_at_us(now_.count());
  replay_.set_time_us(counters.now.count());
  replay_.set_real_us(counters.real.count());
  commit_.replay_log = replay_.SerializeAsString();
}

}  // namespace arbiter::engine
