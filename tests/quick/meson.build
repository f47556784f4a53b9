suites += {'name': 'quick', 'uses': balmer,
  'sources': files('../statistical/rendering.cpp', 'course.cpp', 'raster.cpp', 'whitted.cpp')}

executable('compare-raster', 'compare_raster.cpp', dependencies: balmer, build_by_default: false)
