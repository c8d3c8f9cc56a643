// The bytes of a save.

#ifndef ARBITER_EMBED_SAVE_FILE_H_
#define ARBITER_EMBED_SAVE_FILE_H_

#include <string>
#include <string_view>

#include "absl/status/statusor.h"
#include "arbiter/internal/save.pb.h"
#include "common/micros.h"

namespace arbiter::embed {

// Whether worlds can run at this time.
bool IsUsableTime(Micros time);

absl::StatusOr<std::string> WriteSave(const internal::SavedStore& store);
// It checks the file and its times, but not the records within. An error is INVALID_ARGUMENT.
absl::StatusOr<internal::SavedStore> ReadSave(std::string_view bytes);

}  // namespace arbiter::embed

#endif  // ARBITER_EMBED_SAVE_FILE_H_
