#include "engine/host/pending_entries.h"

#include <algorithm>
#include <iterator>

#include "engine/host/compression.h"
#include "engine/host/records.h"
#include "engine/model/holdings.h"
#include "engine/render/render.h"
#include "engine/storage/format.h"
#include "engine/storage/stored_holdings.h"
#include "engine/transit/departure.h"
#include "protocol/homes.h"

namespace arbiter::engine {
namespace {

// A save takes a fraction of a millisecond.
constexpr size_t kMostSavesInATurn = 16;

template <typename Message>
std::string_view KindNameOf(const Message& message) {
  const auto* field = Message::descriptor()->FindFieldByNumber(message.kind_case());
  return field == nullptr ? "" : field->name();
}

void SetRef(const Holder& holder, internal::CharacterRef& out) {
  out.set_id(FormatRequestId(holder.character));
  out.set_moves(holder.moves);
}

Postings HoldingsIn(const World* engine) {
  Postings postings;
  if (engine == nullptr) return postings;
  for (const Entity* entity : engine->state().All()) {
    if (!entity->departed())
      std::ranges::move(HoldingsOf(engine->pack(), *entity), std::back_inserter(postings));
  }
  return postings;
}

}  // namespace

bool IsByStaff(const internal::Operation& operation) {
  return operation.caller().starts_with("admin:") || operation.caller().starts_with("support:");
}

internal::CharacterState StateOf(const Pack* pack, const internal::StoredEntity& character) {
  internal::CharacterState state;
  SetRef(HolderOf(character), *state.mutable_character());
  state.set_entity(character.id());
  state.set_player(character.player());
  for (const Posting& held : HoldingsOf(pack, character))
    (*(held.kind == Posting::Kind::kItem ? state.mutable_items()
                                         : state.mutable_attributes()))[held.name] += held.after;
  return state;
}

void PendingEntries::OpenLedger() const {
  if (enabled() && world_.engine != nullptr && world_.engine->state().ledger == nullptr)
    world_.engine->mutable_state().ledger = std::make_unique<Ledger>();
}

internal::OutboxRecord& PendingEntries::record() {
  if (record_ == nullptr) record_ = std::make_unique<internal::OutboxRecord>();
  return *record_;
}

void PendingEntries::TakeLines() {
  for (const LedgerLine& line : std::exchange(world_.engine->state().ledger->lines, {})) Add(line);
}

std::string_view PendingEntries::Cause() const {
  if (operation_ == nullptr) return otherwise_;
  if (operation_->has_command())
    return operation_->command().has_advance() ? "timer" : KindNameOf(operation_->command());
  if (operation_->has_address() || operation_->arrive().move().has_shipment()) return "delivery";
  if (operation_->has_arrive() || operation_->has_decide()) return "arrival";
  return operation_->has_upgrade_world() ? "upgrade" : KindNameOf(*operation_);
}

// A run that has waited goes on for the request that began it.
void PendingEntries::SetOrigin(RequestId request, v1::Entry& entry) const {
  const bool is_asked = operation_ != nullptr && !operation_->command().has_advance();
  const RequestId asked = is_asked ? FromRecord(operation_->request_id()) : 0;
  if (request == 0) request = asked;
  entry.set_request_id(FormatRequestId(request));
  if (is_asked && request == asked) {
    entry.set_caller(operation_->caller());
    entry.set_receipt(operation_->to_character().receipt());
  } else if (const auto running = world_.requests.running().find(request);
             running != world_.requests.running().end()) {
    entry.set_caller(running->second.caller());
    entry.set_receipt(running->second.to_character().receipt());
  }
}

void PendingEntries::Add(const LedgerLine& line, std::string_view cause) {
  internal::OutboxEntry& out = *record().add_entries();
  if (line.holder.character != 0) SetRef(line.holder, *out.mutable_character());
  out.set_indexed(line.indexed && line.holder.character != 0);

  v1::Entry& entry = *out.mutable_entry();
  entry.set_kind(line.kind);
  entry.set_entity(line.holder.name);
  entry.set_player(line.holder.player);
  entry.set_name(line.name);
  entry.set_instance(ToString(line.instance));
  entry.set_amount(line.amount);
  entry.set_balance(line.balance);
  entry.set_other(line.other.name);
  entry.set_letter(ToString(line.other.letter));
  entry.set_cause(cause.empty() ? Cause() : cause);
  entry.set_rule(line.rule);
  SetOrigin(line.request, entry);
  if (line.fields != nullptr) {
    for (const auto& [name, value] : *line.fields)
      Render(value, world_.engine->state(), (*entry.mutable_fields())[name]);
  }
  bytes_ += out.ByteSizeLong();
}

void PendingEntries::NoteRequest(RequestId id) {
  if (!enabled() || operation_ == nullptr || !IsByStaff(*operation_) ||
      id != FromRecord(operation_->request_id()))
    return;
  const std::string action(operation_->has_command() ? KindNameOf(operation_->command())
                                                     : KindNameOf(*operation_));
  const std::string about = IsHome(world_.id) ? world_.id.substr(kHomePrefix.size())
                                              : operation_->to_character().character();
  const Entity* character =
      world_.engine == nullptr ? nullptr : world_.engine->state().FindPresent(about);
  Add({.kind = v1::Entry::KIND_ADMIN_ACTION,
       .holder = {about, character == nullptr ? "" : HolderOf(*character).player},
       .name = action,
       .request = id},
      action);
}

void PendingEntries::NoteCharacter(v1::Entry::Kind kind, const internal::StoredParcel& parcel,
                                   std::string other, RequestId request) {
  if (!enabled() || parcel.entities(0).character().empty()) return;
  Add({.kind = kind,
       .holder = HolderOf(parcel.entities(0)),
       .other = {std::move(other)},
       .request = request});
}

void PendingEntries::NoteArrival(const internal::StoredParcel* before, const Pack& before_pack,
                                 const internal::StoredParcel& after, std::string_view cause) {
  if (!enabled()) return;
  const Pack& pack = world_.engine->pack();
  const Holder traveller = HolderOf(after.entities(0));
  for (LedgerLine& line :
       Difference(pack, before == nullptr ? Postings() : HoldingsOf(before_pack, *before),
                  HoldingsOf(pack, after))) {
    if (line.holder.name == traveller.name) line.holder = traveller;
    Add(line, cause);
  }
}

void PendingEntries::NoteReplacement(const World* before, const World* after) {
  if (!enabled()) return;
  if (after == nullptr && IsHome(world_.id))
    record().set_deleted_home_created_at_us(world_.header.created_at_us());
  if (before == nullptr && after == nullptr) return;
  for (const LedgerLine& line : Difference((after == nullptr ? before : after)->pack(),
                                           HoldingsIn(before), HoldingsIn(after)))
    Add(line, before != nullptr && after != nullptr ? "upgrade" : "");
  if (after != nullptr) return;
  for (const Entity* entity : before->state().All()) {
    if (entity->placement().character != 0)
      Add({.kind = v1::Entry::KIND_CHARACTER_GONE, .holder = HolderOf(*entity)});
  }
}

// Nobody holds the items, so the entries have no entity.
void PendingEntries::NoteDropped(const Mail& mail, const std::string& recipient) {
  if (!enabled()) return;
  Postings items;
  AddHoldings({}, mail.goods, items);
  for (const Posting& item : items)
    Add({.kind = v1::Entry::KIND_ITEM_DESTROYED,
         .name = item.name,
         .instance = item.instance,
         .amount = -item.after,
         .other = {recipient, mail.id}},
        "delivery");
}

// A restore keeps the receipts that the character has by then.
void PendingEntries::Save(internal::StoredParcel parcel, v1::Save::Reason reason) {
  if (!enabled() || parcel.entities(0).character().empty()) return;
  parcel.mutable_entities(0)->clear_receipts();
  internal::CharacterState& state = *record().add_states() =
      StateOf(&world_.engine->pack(), parcel.entities(0));
  state.set_reason(reason);
  const std::string bytes = parcel.SerializeAsString();
  state.mutable_parcel()->set_size(static_cast<uint32_t>(bytes.size()));
  Compress(bytes, [&](std::string_view block) { state.mutable_parcel()->set_block(block); });
  bytes_ += state.parcel().block().size();
}

void PendingEntries::SaveLast(const std::string& character, v1::Save::Reason reason) {
  const auto is_same = [&](const auto& each) { return each.first == character; };
  if (enabled() && std::ranges::none_of(saves_, is_same)) saves_.emplace_back(character, reason);
}

void PendingEntries::SaveDue() {
  if (!enabled() || world_.engine == nullptr) return;
  auto& due = world_.saves_due;
  if (due.empty() && now_.count() >= world_.header.saves_due_at_us()) {
    const Micros interval = world_.options.save_interval;
    world_.header.set_saves_due_at_us((now_ + interval).count());
    for (const Entity* entity : world_.engine->state().All()) {
      if (entity->placement().character != 0) due.emplace_back(now_, entity->name());
    }
    for (int64_t i = 0; i < std::ssize(due); ++i) due[i].first += interval * i / std::ssize(due);
  }
  for (; !due.empty() && due.front().first <= now_ && saves_.size() < kMostSavesInATurn;
       due.pop_front())
    SaveLast(due.front().second, v1::Save::REASON_INTERVAL);
}

std::string PendingEntries::Finish(uint64_t sequence) {
  TakeLedger();
  for (const auto& [name, reason] : saves_) {
    if (world_.engine == nullptr) break;
    if (OrRefusal<internal::StoredParcel> parcel = CopyAsItIs(*world_.engine, name); parcel.ok())
      Save(std::move(*parcel), reason);
  }
  if (record_ == nullptr) return "";

  if (has_entries()) world_.header.set_last_entry_sequence(sequence);
  record_->set_format(kStoredFormat);
  record_->set_world(world_.id);
  record_->set_at_us(now_.count());
  record_->set_sequence(sequence);
  return record_->SerializeAsString();
}

}  // namespace arbiter::engine
