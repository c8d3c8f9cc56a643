// The numbers that stand for enumerators and steps in a record. They stay the same however the
// enums are ordered, and however the compiler lays out a program.

#ifndef ARBITER_ENGINE_STORAGE_STORED_NUMBERS_H_
#define ARBITER_ENGINE_STORAGE_STORED_NUMBERS_H_

#include <array>
#include <cstdint>
#include <optional>

#include "engine/model/pack.h"
#include "engine/model/program.h"

namespace arbiter::engine {

// Each enumerator is stored as its index here.
template <typename Enum>
inline constexpr auto kStoredOrder = nullptr;
template <>
inline constexpr std::array kStoredOrder<Visibility> = {Visibility::kEveryone, Visibility::kOwner,
                                                        Visibility::kServer};
template <>
inline constexpr std::array kStoredOrder<Replication> = {Replication::kFull, Replication::kMixed,
                                                         Replication::kMinimal};
template <>
inline constexpr std::array kStoredOrder<GrantRemoval> = {
    GrantRemoval::kCancel, GrantRemoval::kFinish, GrantRemoval::kKeep};
template <>
inline constexpr std::array kStoredOrder<Group> = {Group::kIndependent, Group::kReplaceable,
                                                   Group::kBlocking};

template <typename Enum>
uint32_t ToStored(Enum value) {
  return std::ranges::find(kStoredOrder<Enum>, value) - kStoredOrder<Enum>.begin();
}

template <typename Enum>
std::optional<Enum> FromStored(uint32_t number) {
  return number < kStoredOrder<Enum>.size() ? std::optional(kStoredOrder<Enum>[number])
                                            : std::nullopt;
}

// Counts a program's waits and montages from 1, up to the one at `step`.
uint32_t WaitNumberOf(const Program& program, StepIndex step);
// kNoStep if the program has no such wait.
StepIndex StepOfWait(const Program& program, uint32_t number);

}  // namespace arbiter::engine

#endif  // ARBITER_ENGINE_STORAGE_STORED_NUMBERS_H_
