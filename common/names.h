// Checking names, and showing them safely in messages.

#ifndef ARBITER_COMMON_NAMES_H_
#define ARBITER_COMMON_NAMES_H_

#include <cstddef>
#include <string>
#include <string_view>

#include "absl/status/status.h"

namespace arbiter {

inline constexpr size_t kMaxIdBytes = 128;

// `text` in double quotes, with control characters escaped and a long tail cut off.
std::string Quoted(std::string_view text);

// Counts the characters in UTF-8 text.
int CountCharacters(std::string_view text);

// Whether `c` can be part of a word in a formula. Every byte of a non-ASCII character can.
bool IsWordByte(char c);

// Whether `text` is one word that does not start with a digit.
bool IsIdentifier(std::string_view text);

// Checks an ID that a caller chose. The error names `field`.
absl::Status CheckId(std::string_view field, std::string_view id);

}  // namespace arbiter

#endif  // ARBITER_COMMON_NAMES_H_
