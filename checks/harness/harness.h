// Everything that a chapter's check.cpp needs.
#pragma once

#include <doctest/doctest.h>
#include <fmt/format.h>

#include "expect.h"
#include "hazards.h"
#include "inputs.h"
#include "objects.h"
#include "provenance.h"
#include "reference.h"
