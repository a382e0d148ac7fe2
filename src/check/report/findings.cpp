#include "check/report/findings.h"

#include <algorithm>

#include "base/text.h"
#include "check/report/coverage.h"
#include "check/report/ignores.h"

namespace tensorspec::check {
namespace {

constexpr size_t kMostNotes = 1000;

void rank_notes(FileFindings& file, std::span<const Loss* const> losses,
                std::map<const Loss*, size_t>& costs, Ignores& ignores) {
  std::multimap<std::pair<int64_t, size_t>, const Loss*> ranked;
  for (const Loss* loss : losses) {
    file.is_complete = file.is_complete && loss->kind == Loss::kAssumption;
    const auto cost = loss->kind == Loss::kAssumption ? -1 : static_cast<int64_t>(costs[loss]);
    if (!ignores.covers(loss->span, name_of(loss->kind)))
      ranked.emplace(std::pair(-cost, loss->span.start()), loss);
  }
  // A place has one note of each kind, but may assume several things.
  Repeats repeats;
  for (const auto& [rank, loss] : ranked) {
    const std::string_view what =
        loss->kind == Loss::kAssumption ? loss->message : name_of(loss->kind);
    if (file.notes.size() < kMostNotes && repeats.is_new(loss->span, what))
      file.notes.push_back(*loss);
  }
}

// Where the program itself gives a type or an input, a type from a guess would only mislead.
void drop_needless_guesses(FileFindings& file, const std::set<const python::Node*>& fed) {
  std::vector<Span> functions;
  for (const python::Node* each : fed) {
    if (each->span.file() == file.file) functions.push_back(each->span);
  }
  for (auto* list : {&file.values, &file.expressions, &file.shapes}) {
    std::unordered_set<Span, Span::Hash> real;
    for (const TypedValue& each : *list) {
      if (!each.is_guessed && each.shape) real.insert(each.span);
    }
    std::erase_if(*list, [&](const TypedValue& each) {
      const auto holds_it = [&](Span function) { return function.holds(each.span); };
      return each.is_guessed &&
             (real.contains(each.span) || std::ranges::any_of(functions, holds_it));
    });
  }
}

void set_repeats_aside(FileFindings& file) {
  Repeats repeats;
  for (Diagnostic& each : std::exchange(file.diagnostics, {}))
    (repeats.is_new(each.span, name_of(each.code)) ? file.diagnostics : file.repeats)
        .push_back(std::move(each));
}

}  // namespace

FileFindings& Findings::of(const python::File* file) {
  FileFindings*& place = places_[file];
  if (place == nullptr) place = &files_.emplace_back(file);
  return *place;
}

void Findings::add_entry(const python::File& file) {
  of(&file);
  if (!std::ranges::contains(entries_, &file)) entries_.push_back(&file);
}

bool Findings::has(const Diagnostic& diagnostic) const {
  const auto [first, last] = diagnosed_.equal_range(diagnostic.span);
  return std::any_of(first, last, [&](const auto& each) { return each.second == diagnostic.code; });
}

// A module's own calls are made again by each script that imports it.
void Findings::add_layers(std::vector<LayerCall> calls) {
  std::map<std::pair<const char*, std::string>, size_t> counts;
  FileFindings* owner = nullptr;
  for (LayerCall& call : calls) {
    if (call.depth == 0) {
      std::string what = cat(call.kind, call.totals.parameters.value_or(-1));
      for (const TensorSpec& input : call.inputs) what += to_string(input.shape);
      const size_t repeat = counts[{call.span.text().data(), what}]++;
      const bool is_new =
          call.span.is_in_project() && all_.is_new(call.span, cat(what, " ", repeat));
      owner = is_new ? &of(call.span.file()) : nullptr;
    }
    if (owner != nullptr) owner->layers.push_back(std::move(call));
  }
}

void Findings::add_losses(const Report& report) {
  const auto kept = [&](const Loss* loss) -> const Loss* {
    if (loss == nullptr) return nullptr;
    const Loss* own = all_.lose(*loss);
    if (report.has_note(*loss)) all_.notes.insert(own);
    return own;
  };
  for (const Loss& loss : report.losses) {
    if (report.has_note(loss)) kept(&loss);
  }
  for (const auto& [statement, outcome] : report.outcomes)
    all_.outcomes[statement].add({outcome.is_typed, kept(outcome.loss)});
  for (const python::File* file : report.files) {
    of(file);
    const Loss*& stop = stops_.try_emplace(file, kept(report.stop)).first->second;
    if (report.stop == nullptr) stop = nullptr;
  }
  for (const python::Node* each : report.fed) all_.fed.insert(each);
  for (const python::Node* each : report.tried) all_.tried.insert(each);
}

void Findings::add_sightings(Sightings sightings) {
  for (auto& [span, seen] : sightings.by_span) {
    for (Sighting& each : seen) {
      if (each.cause != nullptr) each.cause = &causes_.emplace_back(*each.cause);
      of(span.file()).sightings.add(span, std::move(each));
    }
  }
}

void Findings::add(Report report) {
  add_losses(report);
  for (const auto& [from, to] : {std::pair(&report.values, &FileFindings::values),
                                 std::pair(&report.expressions, &FileFindings::expressions)}) {
    for (TypedValue& value : *from) {
      const std::string what = cat(value.dtype ? name_of(*value.dtype) : "", value.is_guessed);
      if (all_.is_new(value.span, what, {&value.shape, 1}))
        (of(value.span.file()).*(value.dtype ? to : &FileFindings::shapes))
            .push_back(std::move(value));
    }
  }
  for (Broadcast& broadcast : report.broadcasts) {
    if (all_.is_new(broadcast.span, "broadcast", broadcast.operands))
      of(broadcast.span.file()).broadcasts.push_back(std::move(broadcast));
  }
  std::ranges::move(report.repeats, std::back_inserter(report.diagnostics));
  for (Diagnostic& diagnostic : report.diagnostics) {
    if (!all_.has_new_caller(diagnostic) && has(diagnostic)) continue;
    diagnosed_.emplace(diagnostic.span, diagnostic.code);
    of(diagnostic.span.file()).diagnostics.push_back(std::move(diagnostic));
  }
  add_layers(std::move(report.layers));
  add_sightings(std::move(report.sightings));
  if (report.fit) of(report.fit->span.file()).fit = std::move(report.fit);
  sizes_.push_back(std::move(report.sizes));
}

std::vector<FileFindings> Findings::by_file() const {
  std::map<const python::File*, std::vector<const Loss*>> losses;
  std::map<const python::File*, Gaps> gaps;
  for (const auto& [file, stop] : stops_) gaps[file].stop = stop;
  for (const Loss& loss : all_.losses) {
    const bool is_now_an_error = loss.kind == Loss::kMayFail && diagnosed_.contains(loss.span);
    if (!all_.has_note(loss) || is_now_an_error || all_.fed.contains(loss.model)) continue;
    losses[loss.span.file()].push_back(&loss);
    if (loss.kind == Loss::kNeedsInput) gaps[loss.span.file()].idle_models.push_back(&loss);
  }

  std::vector<FileFindings> files;
  files.reserve(files_.size());
  for (const python::File* entry : entries_) files.push_back(*places_.at(entry));
  const std::set<const python::File*> entries(entries_.begin(), entries_.end());
  for (const FileFindings& file : files_) {
    if (!entries.contains(file.file)) files.push_back(file);
  }

  std::deque<Coverage> coverages;
  std::map<const Loss*, size_t> costs;
  for (FileFindings& file : files) {
    const Coverage& coverage =
        coverages.emplace_back(measure_coverage(*file.file, all_.outcomes, gaps[file.file]));
    for (const auto& [loss, lines] : coverage.costs) costs[loss] += lines;
    for (const Loss& loss : coverage.unreached) losses[file.file].push_back(&loss);
    file.idle_code = coverage.idle_code;
    file.tensor_lines = coverage.lines;
    file.untyped = coverage.untyped;
    file.is_complete = coverage.untyped.empty() && file.file->errors().empty();
  }

  Ignores ignores;
  for (FileFindings& file : files) {
    drop_needless_guesses(file, all_.fed);
    file.sightings.drop_needless_guesses();
    rank_notes(file, losses[file.file], costs, ignores);
    std::erase_if(file.diagnostics, [&](const Diagnostic& each) {
      const auto is_ignored = [&](Span span) { return ignores.covers(span, name_of(each.code)); };
      return all_.fed.contains(each.model) || is_ignored(each.span) ||
             std::ranges::any_of(each.calls, is_ignored);
    });
    set_repeats_aside(file);
  }
  return files;
}

}  // namespace tensorspec::check
