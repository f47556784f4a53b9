#pragma once

// Every kernel, for whoever has defined BALMER_KERNEL(name, registers, function).

#include "camera_walker.hpp"
#include "light_walker.hpp"
#include "photon_sorting.hpp"
#include "stages.hpp"

BALMER_KERNEL(find_hits, 80, find_hit)

BALMER_KERNEL(camera_start, 168, start_path<CameraWalker>)
BALMER_KERNEL(camera_arrive, 168, arrive<CameraWalker>)
BALMER_KERNEL(camera_scatter, 168, scatter<CameraWalker>)
BALMER_KERNEL(camera_test_shadows, 80, test_shadow<CameraWalker>)
BALMER_KERNEL(camera_dim_shadows, 168, dim_shadow<CameraWalker>)

BALMER_KERNEL(light_start, 168, start_path<LightWalker>)
BALMER_KERNEL(light_arrive, 168, arrive<LightWalker>)
BALMER_KERNEL(light_scatter, 168, scatter<LightWalker>)
BALMER_KERNEL(light_test_shadows, 80, test_shadow<LightWalker>)
BALMER_KERNEL(light_dim_shadows, 168, dim_shadow<LightWalker>)

BALMER_KERNEL(collect_pixels, 80, collect_pixel)

BALMER_KERNEL(count_distances, 80, count_distance)
BALMER_KERNEL(count_photons, 80, count_photon)
BALMER_KERNEL(count_shelves, 80, count_shelf)
BALMER_KERNEL(start_shelves, 80, start_shelf)
BALMER_KERNEL(file_photons, 80, file_photon)
