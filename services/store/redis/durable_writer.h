// Sends writes to one primary, and answers them once they have reached the durability level.
//
// WAIT and WAITAOF block their connection, and cover only that connection's writes. So the writer
// has its own connection, on which writes go in batches, each followed by one wait. Writes that
// arrive during a wait make up the next batch.
//
// After a reconnection a wait succeeds at once, whatever became of earlier writes. So each step of
// a batch is sent from the reply to the step before, when no reconnection can have happened.

#ifndef ARBITER_SERVICES_STORE_REDIS_DURABLE_WRITER_H_
#define ARBITER_SERVICES_STORE_REDIS_DURABLE_WRITER_H_

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "services/store/redis/level_finder.h"
#include "services/store/redis/redis_dialer.h"

namespace arbiter::store {

class DurableWriter : public std::enable_shared_from_this<DurableWriter> {
 public:
  using OnUnfit = std::function<void(const absl::Status&)>;

  // `on_unfit`, which may be null, is called if the primary is first found unable to reach the
  // level. `dialer` must outlive the writer.
  static std::shared_ptr<DurableWriter> Open(const RedisDialer& dialer, const HostPort& server,
                                             OnUnfit on_unfit);
  // Only Open should call this.
  DurableWriter(const RedisDialer& dialer, HostPort server, OnUnfit on_unfit)
      : dialer_(dialer), server_(std::move(server)), on_unfit_(std::move(on_unfit)) {}

  // `command` is encoded, and must last until `done` has run. A reply of 0 means that nothing was
  // written, and needs no level. If the level is missed, the error has a retry hint.
  void Send(std::string_view command, RedisConnection::Done done);
  void Close();

 private:
  struct Write {
    std::string_view command;
    RedisConnection::Done done;
    absl::StatusOr<Reply> reply = Reply{};
  };

  void OnUp();
  void ReviewRegularly();
  void Wake();
  void Review(Callback<absl::Status> then);
  void Adopt(const WriteLevel& level);
  void Flush();
  void SendBatch();
  void Wait();
  void OnWaited(const absl::StatusOr<Reply>& waited, bool has_new_replica);
  absl::Status Judge(const absl::StatusOr<Reply>& waited) const;
  void FinishBatch(const absl::Status& level);

  const RedisDialer& dialer_;
  const HostPort server_;
  OnUnfit on_unfit_;
  std::shared_ptr<RedisConnection> connection_;
  bool closed_ = false;

  std::string appendfsync_;  // Empty if it is not known.
  bool config_withheld_ = false;
  std::optional<WriteLevel> level_;
  bool review_due_ = true;

  std::shared_ptr<std::vector<Write>> batch_;
  Micros batch_sent_at_{};
  std::vector<Write> next_;
  bool busy_ = false;
};

bool MissedDurability(const absl::Status& status);

}  // namespace arbiter::store

#endif  // ARBITER_SERVICES_STORE_REDIS_DURABLE_WRITER_H_
