#include "engine/rules/abilities/montages.h"

#include <optional>
#include <string_view>

namespace arbiter::engine {

void AnnounceMontage(Transaction& txn, const Entity& owner, const Run& run,
                     const Run::Branch& branch, MontagePhase phase) {
  if (branch.rate != 0)
    txn.Emit(&owner, MontagePlayed{run.StepOf(branch).as<PlayStep>()->montage, phase, branch.rate,
                                   run.key});
}

Wakes InterruptMontages(Transaction& txn, Entity& owner, std::optional<std::string_view> slot) {
  txn.budget.Spend(owner.ScanCost());
  Wakes wakes;
  for (const Run& run : owner.runs()) {
    for (const Run::Branch& branch : run.branches) {
      if (branch.rate == 0 ||
          (slot && run.pack->montages[run.StepOf(branch).as<PlayStep>()->montage].slot != slot))
        continue;
      AnnounceMontage(txn, owner, run, branch, MontagePhase::kInterrupted);
      wakes.push_back({&owner, run.key, branch.step, Wake::Exit::kElse});
    }
  }
  for (const Wake& wake : wakes) {
    txn.state.Edit<Run>(owner, wake.run, [&](Run& row) {
      Run::Branch& branch = *row.BranchAt(wake.step);
      branch = {.step = branch.step, .since = branch.since};
    });
  }
  return wakes;
}

Time NextMoment(const Montage& montage, const Run::Branch& branch) {
  const Time at = branch.notified < montage.notifies.size() ? montage.notifies[branch.notified].at
                                                            : montage.length;
  return branch.since + FromSeconds(ToSeconds(at) / branch.rate).value_or(kLongestTime);
}

}  // namespace arbiter::engine
