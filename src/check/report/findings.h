#pragma once

#include "check/report/coverage.h"

namespace tensorspec::check {

// What users are told of one file.
struct FileFindings {
  const python::File* file = nullptr;
  std::vector<TypedValue> values;
  std::vector<TypedValue> expressions;
  // Those of both kinds that have no known dtype.
  std::vector<TypedValue> shapes;
  std::vector<Broadcast> broadcasts;
  std::vector<Diagnostic> diagnostics;
  // The same faults, as other calls lead to them.
  std::vector<Diagnostic> repeats;
  // Each tree of calls stands under the file of its outermost call.
  std::vector<LayerCall> layers;
  // The most costly first.
  std::vector<Loss> notes;
  std::optional<WeightsFit> fit;
  std::vector<IdleCode> idle_code;
  // Only for a file that was watched.
  Sightings sightings;
  size_t tensor_lines = 0;
  std::vector<Span> untyped;
  bool is_complete = false;
};

// The sum of several runs, which says each thing once.
class Findings {
 public:
  void add_entry(const python::File& file);
  void add(Report report);

  [[nodiscard]] bool has(const Diagnostic& diagnostic) const;
  // Its `outcomes`, `fed` and `tried` are those of all the runs.
  [[nodiscard]] const Report& so_far() const { return all_; }
  // The entries in order, and then the other files that they reached. It borrows from this.
  [[nodiscard]] std::vector<FileFindings> by_file() const;

 private:
  FileFindings& of(const python::File* file);
  void add_layers(std::vector<LayerCall> calls);
  void add_losses(const Report& report);
  void add_sightings(Sightings sightings);

  std::vector<const python::File*> entries_;
  std::deque<FileFindings> files_;
  std::map<const python::File*, FileFindings*> places_;
  // For each file, why a run gave up, if every run that reached it did.
  std::map<const python::File*, const Loss*> stops_;
  std::unordered_multimap<Span, DiagnosticCode, Span::Hash> diagnosed_;
  std::deque<SizeTable> sizes_;
  // Those of the sightings, most of which are no notes.
  std::deque<Loss> causes_;
  // Its lists of types and diagnostics are not used.
  Report all_;
};

}  // namespace tensorspec::check
