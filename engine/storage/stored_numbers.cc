#include "engine/storage/stored_numbers.h"

#include <algorithm>

namespace arbiter::engine {
namespace {

bool Waits(const Step& step) {
  return step.as<WaitStep>() != nullptr || step.as<PlayStep>() != nullptr;
}

}  // namespace

uint32_t WaitNumberOf(const Program& program, StepIndex step) {
  return std::count_if(program.steps.begin(), program.steps.begin() + step + 1, Waits);
}

StepIndex StepOfWait(const Program& program, uint32_t number) {
  for (StepIndex step = 0; step < program.steps.size(); ++step) {
    if (Waits(program.steps[step]) && --number == 0) return step;
  }
  return kNoStep;
}

}  // namespace arbiter::engine
