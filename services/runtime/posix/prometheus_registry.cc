#include "services/runtime/posix/prometheus_registry.h"

#include <map>
#include <tuple>

#include "absl/synchronization/mutex.h"
#include "prometheus/counter.h"
#include "prometheus/gauge.h"
#include "prometheus/histogram.h"
#include "prometheus/registry.h"
#include "prometheus/text_serializer.h"

namespace arbiter {
namespace {

class KeptCounter final : public metrics::Counter {
 public:
  explicit KeptCounter(prometheus::Counter& kept) : kept_(kept) {}
  double Value() const override { return kept_.Value(); }

 private:
  void Add(double by) override { kept_.Increment(by); }

  prometheus::Counter& kept_;
};

class KeptGauge final : public metrics::Gauge {
 public:
  explicit KeptGauge(prometheus::Gauge& kept) : kept_(kept) {}
  void Set(double value) override { kept_.Set(value); }
  void Add(double by) override { kept_.Increment(by); }
  double Value() const override { return kept_.Value(); }

 private:
  prometheus::Gauge& kept_;
};

class KeptHistogram final : public metrics::Histogram {
 public:
  explicit KeptHistogram(prometheus::Histogram& kept) : kept_(kept) {}
  void Observe(double value) override { kept_.Observe(value); }

 private:
  prometheus::Histogram& kept_;
};

// Wrappers, by the address of what they wrap.
template <typename Wrapper>
using Wrappers = std::map<const void*, Wrapper>;

}  // namespace

struct PrometheusRegistry::State {
  template <typename Wrapper, typename... More>
  Wrapper& Add(auto builder, const metrics::Series& series, const More&... more) {
    auto& kept =
        builder.Name(series.name).Help(series.help).Register(registry).Add(series.labels, more...);
    const absl::MutexLock lock(mutex);
    return std::get<Wrappers<Wrapper>>(wrappers).try_emplace(&kept, kept).first->second;
  }

  prometheus::Registry registry;
  absl::Mutex mutex;
  std::tuple<Wrappers<KeptCounter>, Wrappers<KeptGauge>, Wrappers<KeptHistogram>> wrappers;
};

PrometheusRegistry::PrometheusRegistry() : state_(std::make_unique<State>()) {}
PrometheusRegistry::~PrometheusRegistry() = default;

metrics::Counter& PrometheusRegistry::AddCounter(const metrics::Series& series) {
  return state_->Add<KeptCounter>(prometheus::BuildCounter(), series);
}

metrics::Gauge& PrometheusRegistry::AddGauge(const metrics::Series& series) {
  return state_->Add<KeptGauge>(prometheus::BuildGauge(), series);
}

metrics::Histogram& PrometheusRegistry::AddHistogram(const metrics::Series& series,
                                                     const std::vector<double>& bounds) {
  return state_->Add<KeptHistogram>(prometheus::BuildHistogram(), series, bounds);
}

std::string PrometheusRegistry::Scrape() const {
  return prometheus::TextSerializer().Serialize(state_->registry.Collect());
}

}  // namespace arbiter
