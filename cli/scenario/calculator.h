// Computes a scenario's formulas on a stage, and collects what goes wrong in a case.

#ifndef ARBITER_CLI_SCENARIO_CALCULATOR_H_
#define ARBITER_CLI_SCENARIO_CALCULATOR_H_

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "absl/types/span.h"
#include "cli/scenario/scenario.h"
#include "cli/scenario/stage.h"
#include "engine/formula/formula.h"
#include "engine/values/time.h"

namespace arbiter::cli {

class Calculator {
 public:
  Calculator(const Scenario& scenario, Stage& stage)
      : scenario_(scenario), stage_(stage), pack_(scenario.pack.pack) {}

  // Each takes a string of the scenario, which gives a failure its place.
  std::optional<v1::Value> Evaluate(const std::string& text,
                                    std::optional<engine::Type> wanted = std::nullopt,
                                    bool is_time = false);
  // These give a stand-in after a failure.
  double Number(const std::string& text);
  uint32_t Count(const std::string& text);
  engine::Time Time(const std::string& text);
  v1::Position Point(const google::protobuf::RepeatedPtrField<std::string>& coordinates);
  v1::Position Point(absl::Span<const std::string* const> coordinates);

  // Whether the key was written, even as an empty list.
  bool HasKey(const google::protobuf::Message& part, int field) const {
    return scenario_.places.HasKey(&part, field);
  }

  template <typename Part>
  void Fail(const Part& part, std::string_view message) {
    failures_.Error(scenario_.places.Of(part), std::string(message));
  }
  const engine::Diagnostics& failures() const { return failures_; }
  const engine::Catalog& catalog() const { return pack_->catalog; }
  // The stage's world has another pack from now on.
  void UsePack(std::shared_ptr<const engine::Pack> pack) { pack_ = std::move(pack); }

 private:
  const Scenario& scenario_;
  Stage& stage_;
  std::shared_ptr<const engine::Pack> pack_;
  engine::Diagnostics failures_;
};

}  // namespace arbiter::cli

#endif  // ARBITER_CLI_SCENARIO_CALCULATOR_H_
