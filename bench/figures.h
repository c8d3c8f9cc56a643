// What has been measured: a few samples under each key.

#ifndef ARBITER_BENCH_FIGURES_H_
#define ARBITER_BENCH_FIGURES_H_

#include <map>
#include <string>
#include <vector>

namespace arbiter::bench {

double MedianOf(std::vector<double> samples);

class Figures {
 public:
  // It says so on standard error, as a sign of progress.
  void Add(const std::string& key, double sample);
  bool Has(const std::string& key) const { return samples_.contains(key); }
  double Median(const std::string& key) const;

  // Each key's median, with its spread.
  std::string AsText() const;
  // One object of the medians, with the samples under `raw`.
  std::string AsJson() const;

 private:
  std::map<std::string, std::vector<double>> samples_;
};

}  // namespace arbiter::bench

#endif  // ARBITER_BENCH_FIGURES_H_
