#pragma once

#include "bindings/json.h"
#include "check/report/findings.h"

namespace tensorspec::bindings {

// A list of results. In a project, which has a root, each result and each span names its file.
Json json_findings(std::span<const check::FileFindings> files, std::string_view root);

}  // namespace tensorspec::bindings
