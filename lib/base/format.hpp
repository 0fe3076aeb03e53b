#pragma once

// Which of these declares `fmt::format` and `fmt::join` differs between releases.
#include <fmt/format.h>
#include <fmt/ranges.h>
