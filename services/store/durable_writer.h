// Sends writes to one primary, and answers them once they have reached the durability level.
//
// WAIT and WAITAOF block their connection, and cover only what it wrote. So this has a connection
// of its own, on which writes go in batches, each followed by one wait. What arrives during a wait
// makes up the next batch.

#ifndef ARBITER_SERVICES_STORE_DURABLE_WRITER_H_
#define ARBITER_SERVICES_STORE_DURABLE_WRITER_H_

#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "services/store/redis_dialer.h"

namespace arbiter::store {

class DurableWriter : public std::enable_shared_from_this<DurableWriter> {
 public:
  DurableWriter(const RedisDialer& dialer, const HostPort& server,
                std::function<void(const absl::Status&)> on_unfit);

  // `command` is encoded, and must last until `done` has run. A reply of 0 means that nothing was
  // written, and needs no level. If the level is missed, the error has a retry hint.
  void Send(std::string_view command, RedisConnection::Done done);
  void Close() { connection_->Close(); }

 private:
  struct Write {
    std::string_view command;
    RedisConnection::Done done;
    absl::StatusOr<Reply> reply = Reply{};
  };

  void CheckSyncing();
  void Flush();
  absl::Status Judge(const absl::StatusOr<Reply>& waited) const;

  EventLoop& loop_;
  const bool to_disk_;
  const uint32_t replicas_;
  const HostPort server_;
  const std::function<void(const absl::Status&)> on_unfit_;
  std::string wait_;
  std::shared_ptr<RedisConnection> connection_;
  std::vector<Write> next_;
  bool busy_ = false;
};

bool MissedDurability(const absl::Status& status);

}  // namespace arbiter::store

#endif  // ARBITER_SERVICES_STORE_DURABLE_WRITER_H_
