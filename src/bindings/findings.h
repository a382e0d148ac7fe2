#pragma once

#include "bindings/json.h"
#include "check/report/findings.h"

namespace tensorspec::bindings {

// An editor is told more: web/editor/types.ts has what.
enum class Reader : uint8_t { kAnyone, kEditor };

// A list of results. In a project, which has a root, each result and each span names its file.
Json json_findings(std::span<const check::FileFindings> files, std::string_view root,
                   Reader reader);

}  // namespace tensorspec::bindings
