// The starter that a learner was given. An editor's "replace in all files" reaches
// checks/NN-name/starter too, so what lies there now may hold the learner's own fix.
#pragma once

#include <optional>

#include "chapter.h"
#include "sources.h"

namespace workbook {

// A student edition keeps its sources once more, in a form that no search and replace matches.
std::string sealed(const Sources& sources);
std::optional<Sources> unsealed(const fs::path& copy, const std::string& name);

// Whether the GPU record of any copy of the workbook has this starter. Nothing if there is no
// record.
std::optional<bool> is_recorded_starter(const fs::path& copy, const std::string& id,
                                        const Sources& starter);

// Whether the seal or the record speaks against it. This builds and runs nothing.
bool starter_looks_changed(const Chapter& chapter);

// By the seal, the record or git's last commit. Nothing where those cannot tell.
std::optional<Sources> published_starter(const fs::path& copy, const std::string& id);

// The published starter, or else the present one if it shows its symptom, or else an Error.
Sources true_starter(const Chapter& chapter);

}  // namespace workbook
