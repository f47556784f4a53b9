suites += {'name': 'gltf', 'uses': [balmer, nlohmann_json],
  'sources': files('animation.cpp', 'appearance.cpp', 'errors.cpp', 'geometry.cpp')}
