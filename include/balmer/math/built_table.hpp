#pragma once

/// Declares a table that the build computes. A GPU has its own, which the host fills.
#ifdef __CUDA__
#define BALMER_BUILT_TABLE __attribute__((device))
#else
#define BALMER_BUILT_TABLE extern const
#endif
