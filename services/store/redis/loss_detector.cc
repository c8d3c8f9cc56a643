#include "services/store/redis/loss_detector.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/random/random.h"
#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "services/runtime/then.h"
#include "services/store/redis/log.h"
#include "services/store/redis/scripts.h"

namespace arbiter::store {
namespace {

// Reads the count from a reply that has a mark's ID and count.
int64_t CountIn(const Reply& fields) {
  int64_t count = 0;
  return absl::SimpleAtoi(fields.items.at(1).text, &count) ? count : 0;
}

}  // namespace

LossDetector::LossDetector(RedisRouter& router, RedisMetrics& metrics)
    : router_(router),
      metrics_(metrics),
      secure_script_(Script::Marked(kSecureMarkScriptBody, Script::WhenFull::kRun)) {}

void LossDetector::Watch(const KeyLayout& keys) {
  for (uint32_t partition = 0; partition < keys.partitions; ++partition)
    marks_[keys.Mark(partition)].key = keys.Mark(partition);
  marks_[keys.PacksMark()].key = keys.PacksMark();
}

void LossDetector::Check(Task done) {
  struct Round {
    uint64_t number;
    Task done;
    size_t waiting = 1;
  };
  const auto round = std::make_shared<Round>(++checks_begun_, std::move(done));
  const auto finish_one = [this, round] {
    if (--round->waiting > 0) return;
    if (round->number >= rollback_ends_with_check_) rollback_ends_with_check_ = 0;
    std::move(round->done)();
  };
  for (auto& [key, mark] : marks_) {
    if (std::exchange(mark.reading, true)) continue;
    ++round->waiting;
    CheckMark(mark, finish_one);
  }
  finish_one();
}

void LossDetector::CheckMark(Mark& mark, Task done) {
  router_.Send({SlotOf(mark.key), Encode({"HMGET", mark.key, "id", "writes"})},
               [this, &mark, known = Known{mark.secured, mark.rollbacks}, id = mark.id,
                done = std::move(done)](const absl::StatusOr<Reply>& fields) mutable {
                 mark.reading = false;
                 if (fields.ok() && id.empty() && status_.ok()) {
                   if (mark.id.empty()) mark.id = fields->items.at(0).text;
                   Secure(mark, std::move(done));
                   return;
                 }
                 if (fields.ok() && !id.empty())
                   NotePresence(mark.key, fields->items.at(0).text == id);
                 if (fields.ok() && status_.ok()) {
                   NoteCount(mark, known, CountIn(*fields));
                   // The service that made those writes already has its own answer, so nothing
                   // waits for this one.
                   if (std::exchange(mark.last_read, CountIn(*fields)) > mark.secured)
                     Secure(mark, [] {});
                 }
                 std::move(done)();
               });
}

void LossDetector::Secure(Mark& mark, Task done) {
  if (std::exchange(mark.securing, true)) {
    std::move(done)();
    return;
  }
  const std::string new_id = absl::StrCat(absl::Hex(absl::Uniform<uint64_t>(absl::BitGen())));
  Evaluate(mark, secure_script_, {}, {new_id},
           [&mark, rollbacks = mark.rollbacks,
            done = std::move(done)](const absl::StatusOr<Reply>& fields) mutable {
             mark.securing = false;
             if (fields.ok() && rollbacks == mark.rollbacks) {
               mark.id = fields->items.at(0).text;
               mark.secured = std::max(mark.secured, CountIn(*fields));
             }
             std::move(done)();
           });
}

void LossDetector::Read(const std::string& key, std::vector<std::string> commands, Done done) {
  commands.push_back(Encode({"HGET", key, "id"}));
  router_.SendAll(
      SlotOf(key), std::move(commands),
      Then<Reply>(std::move(done), [this, key, id = marks_.at(key).id](Reply replies, Done answer) {
        if (!id.empty() && replies.items.back().text != id) NotePresence(key, false);
        replies.items.pop_back();
        std::move(answer)(status_.ok() ? absl::StatusOr<Reply>(std::move(replies)) : status_);
      }));
}

void LossDetector::Write(const std::string& key, const Script& script, Words keys, Words arguments,
                         Done done) {
  Mark& mark = marks_.at(key);
  Evaluate(mark, script, keys, arguments,
           [this, &mark, known = Known{mark.secured, mark.rollbacks},
            done = std::move(done)](absl::StatusOr<Reply> reply) mutable {
             const int64_t count =
                 reply.ok() ? (reply->items.empty() ? *reply : reply->items[0]).integer : 0;
             if (count > 0 && known.rollbacks == mark.rollbacks) {
               NoteCount(mark, known, count - 1);
               mark.secured = std::max(mark.secured, count);
             }
             std::move(done)(std::move(reply));
           });
}

void LossDetector::Evaluate(Mark& mark, const Script& script, Words keys, Words arguments,
                            Done done) {
  const std::string key_count = absl::StrCat(keys.size() + 1);
  std::vector<std::string_view> command = {"EVALSHA", script.hash(), key_count, mark.key};
  command.insert(command.end(), keys.begin(), keys.end());
  command.emplace_back(mark.id);
  command.insert(command.end(), arguments.begin(), arguments.end());
  router_.Send({SlotOf(mark.key), Encode(command), script.text(), script.kind()},
               [this, &mark, done = std::move(done)](absl::StatusOr<Reply> reply) mutable {
                 if (IsRedisError(reply.status(), "EMPTIED")) {
                   NotePresence(mark.key, false);
                   reply = status_;
                 }
                 std::move(done)(std::move(reply));
               });
}

void LossDetector::NotePresence(const std::string& key, bool present) {
  if (present) {
    missing_.erase(key);
  } else {
    missing_.insert(key);
  }
  if (missing_.empty() == status_.ok()) return;
  if (missing_.empty()) {
    status_ = absl::OkStatus();
    kLog.Write(Level::kInfo, "Redis has its data again");
    return;
  }
  status_ = absl::UnavailableError(absl::StrCat(
      "Redis has been emptied: ", key,
      " has gone. Restore its data, or restart every gateway and resolver to go on without it"));
  metrics_.emptied.Increment();
  kLog.Write(Level::kError, "Redis has been emptied", {{"error", status_.message()}});
}

void LossDetector::NoteCount(Mark& mark, const Known& known, int64_t count) {
  if (count >= known.secured || known.rollbacks != mark.rollbacks) return;
  ++mark.rollbacks;
  mark.secured = mark.last_read = count;
  if (std::exchange(rollback_ends_with_check_, checks_begun_ + 1) == 0)
    metrics_.rollbacks.Increment();
  kLog.WriteRateLimited(Level::kError, "Redis has lost acknowledged writes",
                        {{"key", mark.key}, {"at_least", absl::StrCat(known.secured - count)}});
}

}  // namespace arbiter::store
