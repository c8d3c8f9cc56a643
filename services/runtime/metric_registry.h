// Where metrics are kept. These classes keep nothing, which suits a process that nobody scrapes. A
// service has a PrometheusRegistry. All of them are thread-safe.

#ifndef ARBITER_SERVICES_RUNTIME_METRIC_REGISTRY_H_
#define ARBITER_SERVICES_RUNTIME_METRIC_REGISTRY_H_

#include <map>
#include <string>
#include <vector>

namespace arbiter::metrics {

using Labels = std::map<std::string, std::string>;

class Counter {
 public:
  virtual ~Counter() = default;
  void Increment(double by = 1) { Add(by); }
  virtual double Value() const { return 0; }

 private:
  virtual void Add(double) {}
};

class Gauge {
 public:
  virtual ~Gauge() = default;
  virtual void Set(double) {}
  virtual void Add(double) {}
  virtual double Value() const { return 0; }
};

class Histogram {
 public:
  virtual ~Histogram() = default;
  virtual void Observe(double) {}
};

struct Series {
  std::string name;
  std::string help;
  Labels labels;
};

// Adding a series again, as two services in one process may, gives the same one.
class Registry {
 public:
  virtual ~Registry() = default;
  virtual Counter& AddCounter(const Series&) { return counter_; }
  virtual Gauge& AddGauge(const Series&) { return gauge_; }
  virtual Histogram& AddHistogram(const Series&, const std::vector<double>& /*bounds*/) {
    return histogram_;
  }

 private:
  Counter counter_;
  Gauge gauge_;
  Histogram histogram_;
};

}  // namespace arbiter::metrics

#endif  // ARBITER_SERVICES_RUNTIME_METRIC_REGISTRY_H_
