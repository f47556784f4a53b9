suites += {'name': 'statistical', 'uses': balmer,
  'sources': files('camera.cpp', 'closed_scenes.cpp', 'colour.cpp', 'invariance.cpp', 'lights.cpp',
    'materials.cpp', 'rendering.cpp', 'textures.cpp', 'daylight.cpp')}
