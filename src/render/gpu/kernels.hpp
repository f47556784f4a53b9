#pragma once

// Every kernel, for whoever has defined BALMER_KERNEL(name, registers, function).

#include "camera_walker.hpp"
#include "light_walker.hpp"
#include "photon_sorting.hpp"
#include "stages.hpp"

BALMER_KERNEL(find_hits, 64, find_hit)

BALMER_KERNEL(camera_start, 128, start_path<CameraWalker>)
BALMER_KERNEL(camera_arrive, 128, arrive<CameraWalker>)
BALMER_KERNEL(camera_scatter, 128, scatter<CameraWalker>)
BALMER_KERNEL(camera_test_shadows, 64, test_shadow<CameraWalker>)
BALMER_KERNEL(camera_dim_shadows, 128, dim_shadow<CameraWalker>)

BALMER_KERNEL(light_start, 128, start_path<LightWalker>)
BALMER_KERNEL(light_arrive, 128, arrive<LightWalker>)
BALMER_KERNEL(light_scatter, 128, scatter<LightWalker>)
BALMER_KERNEL(light_test_shadows, 64, test_shadow<LightWalker>)
BALMER_KERNEL(light_dim_shadows, 128, dim_shadow<LightWalker>)

BALMER_KERNEL(collect_pixels, 64, collect_pixel)

BALMER_KERNEL(count_distances, 64, count_distance)
BALMER_KERNEL(count_photons, 64, count_photon)
BALMER_KERNEL(count_shelves, 64, count_shelf)
BALMER_KERNEL(start_shelves, 64, start_buckets)
BALMER_KERNEL(file_photons, 64, file_photon)
